#include "ir/graph/packed.h"

enum { PACKED_NODE_COLUMNS = 5, NODE_COLUMNS = 15, VALUE_COLUMNS = 5, USE_COLUMNS = 4 };

IR_FUNCTION size_t packed_words(UnitSize size) {
  size_t columns = PACKED_NODE_COLUMNS + !!(size.flags & UNIT_HAS_LOCATIONS);
  return columns * size.node_count + size.use_count;
}

IR_INLINE uint32_t *take_column(uint32_t **words, size_t rows) {
  uint32_t *column = *words;
  *words += rows;
  return column;
}

IR_LOCAL uint32_t *lay_out_packed_columns(Unit *u, uint32_t *words, UnitSize size, uint32_t nodes,
                                          uint32_t uses) {
  u->flags = size.flags;
  u->node_count = size.node_count;
  u->value_count = size.value_count;
  u->use_count = size.use_count;
  u->form = take_column(&words, nodes);
  u->first_operand = take_column(&words, nodes);
  u->first_result = take_column(&words, nodes);
  u->next = take_column(&words, nodes);
  u->first_child = take_column(&words, nodes);
  u->used_value = take_column(&words, uses);
  u->location = size.flags & UNIT_HAS_LOCATIONS ? take_column(&words, nodes) : NULL;
  return words;
}

IR_FUNCTION void view_packed(Unit *u, const PackedUnit *packed) {
  lay_out_packed_columns(u, packed->words, packed->size, packed->size.node_count, packed->size.use_count);
}

IR_LOCAL uint32_t grown_capacity(uint32_t count, uint32_t growth) {
  return (uint32_t)MINIMUM(((uint64_t)count + SPARE_ROWS_OF_COLUMN) * growth, 1U << 30);
}

IR_LOCAL uint32_t table_capacity(uint32_t node_capacity) {
  uint32_t capacity = 64;
  while (capacity <= node_capacity) capacity *= 2;
  return capacity;
}

IR_FUNCTION size_t workspace_words(UnitSize size, uint32_t growth) {
  size_t nodes = grown_capacity(size.node_count, growth);
  return nodes * NODE_COLUMNS + table_capacity((uint32_t)nodes) +
         (size_t)grown_capacity(size.value_count, growth) * VALUE_COLUMNS +
         (size_t)grown_capacity(size.use_count, growth) * USE_COLUMNS;
}

IR_FUNCTION void lay_out_workspace(Unit *u, uint32_t *words, UnitSize size, uint32_t growth) {
  uint32_t nodes = u->node_capacity = grown_capacity(size.node_count, growth);
  uint32_t values = u->value_capacity = grown_capacity(size.value_count, growth);
  uint32_t uses = u->use_capacity = grown_capacity(size.use_count, growth);
  words = lay_out_packed_columns(u, words, size, nodes, uses);
  u->parent = take_column(&words, nodes);
  u->previous = take_column(&words, nodes);
  u->state = take_column(&words, nodes);
  u->mark = take_column(&words, nodes);
  u->link = take_column(&words, nodes);
  u->order = take_column(&words, nodes);
  u->spare_order = take_column(&words, nodes);
  u->position = take_column(&words, nodes);
  u->queue = take_column(&words, nodes);
  u->definer = take_column(&words, values);
  u->value_type = take_column(&words, values);
  u->value_constant = take_column(&words, values);
  u->first_use = take_column(&words, values);
  u->new_value = take_column(&words, values);
  u->user = take_column(&words, uses);
  u->next_use = take_column(&words, uses);
  u->previous_use = take_column(&words, uses);
  u->table = words;
  u->table_capacity = table_capacity(nodes);
  u->table_mask = u->table_capacity - 1;
}
