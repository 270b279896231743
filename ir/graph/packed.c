#include "ir/graph/packed.h"

#include "ir/graph/links.h"

enum {
  PACKED_NODE_COLUMNS = 5,
  NODE_COLUMNS = 12,
  VALUE_COLUMNS = 5,
  USE_COLUMNS = 4,
  SPARE_ROWS = 32,
  FORMS_AHEAD = 24
};

IR_FUNCTION size_t packed_words(UnitSize size) {
  size_t columns = PACKED_NODE_COLUMNS + !!(size.flags & UNIT_HAS_LOCATIONS);
  return columns * size.node_count + size.use_count;
}

IR_LOCAL uint32_t *take_column(uint32_t **words, size_t rows) {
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

IR_LOCAL void copy_column(uint32_t *to, const uint32_t *from, uint32_t rows) {
#if IR_ON_DEVICE // A copy of unknown alignment goes byte by byte there.
  for (uint32_t i = 0; i < rows; i++) to[i] = from[i];
#else
  copy_bytes(to, from, (size_t)rows * 4);
#endif
}

IR_FUNCTION void copy_packed_columns(Unit *to, const Unit *from) {
  copy_column(to->form, from->form, from->node_count);
  copy_column(to->first_operand, from->first_operand, from->node_count);
  copy_column(to->first_result, from->first_result, from->node_count);
  copy_column(to->next, from->next, from->node_count);
  copy_column(to->first_child, from->first_child, from->node_count);
  copy_column(to->used_value, from->used_value, from->use_count);
  if (to->location) copy_column(to->location, from->location, from->node_count);
}

IR_LOCAL uint32_t grown_capacity(uint32_t count, uint32_t growth) {
  return (uint32_t)MINIMUM(((uint64_t)count + SPARE_ROWS) * growth, 1U << 30);
}

IR_LOCAL uint32_t table_capacity(uint32_t node_capacity) {
  uint32_t capacity = 64;
  while (capacity <= node_capacity) capacity *= 2;
  return capacity;
}

IR_FUNCTION size_t workspace_words(UnitSize size, uint32_t growth) {
  size_t nodes = grown_capacity(size.node_count, growth);
  return nodes * NODE_COLUMNS + (nodes + 1) / 2 + table_capacity((uint32_t)nodes) +
         (size_t)grown_capacity(size.value_count, growth) * VALUE_COLUMNS +
         (size_t)grown_capacity(size.use_count, growth) * USE_COLUMNS;
}

IR_LOCAL void lay_out_workspace(Unit *u, uint32_t *words, UnitSize size, uint32_t growth) {
  uint32_t nodes = u->node_capacity = grown_capacity(size.node_count, growth);
  uint32_t values = u->value_capacity = grown_capacity(size.value_count, growth);
  uint32_t uses = u->use_capacity = grown_capacity(size.use_count, growth);
  words = lay_out_packed_columns(u, words, size, nodes, uses);
  u->parent = take_column(&words, nodes);
  u->previous = take_column(&words, nodes);
  u->state = (uint16_t *)take_column(&words, (nodes + 1) / 2);
  u->mark = take_column(&words, nodes);
  u->link = take_column(&words, nodes);
  u->order = take_column(&words, nodes);
  u->revisits = take_column(&words, nodes);
  u->definer = take_column(&words, values);
  u->value_type = take_column(&words, values);
  u->value_constant = take_column(&words, values);
  u->first_use = take_column(&words, values);
  u->new_value = take_column(&words, values);
  u->user = take_column(&words, uses);
  u->next_use = take_column(&words, uses);
  u->previous_use = take_column(&words, uses);
  u->table = words;
  u->table_mask = table_capacity(nodes) - 1;
}

IR_LOCAL void link_children(Unit *u, Node node) {
  Node last = NONE;
  for (Node child = u->first_child[node]; child; child = u->next[child]) {
    u->parent[child] = node;
    u->previous[child] = last;
    last = child;
  }
  u->previous[u->first_child[node]] = last;
  if (last != u->first_child[node] && u->form[node] == u->pool->region_form) u->last_branching_region = node;
}

// What only the uses of a value tell: its type, and whether it may feed itself. Every cycle has a use that
// comes before its definition. In a region of several blocks only unreachable ones can hold a cycle.
IR_LOCAL void learn_from_uses(Unit *u) {
  for (Node op = ROOT; op < u->node_count; op++)
    for (uint32_t i = 0; i < operand_count(u, op); i++) {
      Value value = operand(u, op, i);
      if (!u->value_type[value]) u->value_type[value] = operand_type(u, op, i);
      Node definer = u->definer[value];
      if (u->flags & UNIT_HAS_EARLY_USES && is_op(u, definer) &&
          (definer >= op || is_inside(u, op, definer)) && is_inside(u, op, u->parent[definer]))
        u->state[definer] |= NODE_CYCLIC;
    }
}

IR_FUNCTION void unpack_unit(Unit *u, uint32_t *workspace, const PackedUnit *packed, uint32_t growth) {
  Unit view;
  view_packed(&view, packed);
  lay_out_workspace(u, workspace, packed->size, growth);
  copy_packed_columns(u, &view);
  clear_bytes(u->form + u->node_count, FORMS_AHEAD * sizeof *u->form); // In the spare rows.
  u->state[NONE] = 0;
  clear_bytes(u->first_use, (size_t)u->value_count * 4);
  u->parent[NONE] = u->previous[NONE] = u->parent[ROOT] = u->previous[ROOT] = NONE;
  u->definer[NONE] = u->value_type[NONE] = u->value_constant[NONE] = u->user[NONE] = NONE;
  u->order_count = u->revisit_count = 0;
  u->visited = u->insertion_block = u->insertion_before = NONE;
  u->constants_need_hoisting = u->has_dead_ops = true;
  u->probing = u->edited_elsewhere = false;
  u->first_fresh_node = u->last_branching_region = NONE;

  for (Node node = ROOT, end = u->node_count; node < end; node++) {
    const Form *form = form_of(u, node);
    prefetch_form(u->pool, u->form[node + FORMS_AHEAD]);
    u->state[node] = first_state(form);
    describe_results(u, node, form);
    for (Use use = u->first_operand[node], last = use + form->operand_count + form->successor_count;
         use < last; use++) {
      u->user[use] = node;
      link_use(u, use, u->used_value[use]);
    }
    if (u->first_child[node]) link_children(u, node);
  }
  if (u->flags & (UNIT_HAS_EARLY_USES | UNIT_HAS_UNTYPED_VALUES)) learn_from_uses(u);
}

// Leaves the nodes in `order`, each node's new row in `mark`, its new first result in `link`, and each
// value's new number in `new_value`.
IR_FUNCTION UnitSize measure_unit(Unit *u) {
  UnitSize size = {1, 1, 1, u->flags, 0};
  u->mark[NONE] = NONE;
  clear_bytes(u->new_value, (size_t)u->value_count * 4);
  for (Node node = ROOT; node; node = walk_next(u, node, ROOT)) {
    const Form *form = form_of(u, node);
    u->order[size.node_count] = node;
    u->mark[node] = size.node_count++;
    Value value = u->first_result[node];
    if (UNLIKELY(form->opcode < OP_UNIT)) {
      size.op_count--;
      if (form->opcode == OP_BLOCK) u->new_value[value - 1] = size.value_count++;
    }
    u->link[node] = size.value_count;
    for (Value end = value + form->result_count; value < end; value++)
      u->new_value[value] = size.value_count++;
    size.use_count += form->operand_count + form->successor_count;
  }
  size.op_count += size.node_count - (ROOT + 1);
  return size;
}

IR_FUNCTION void pack_unit(Unit *u, const PackedUnit *packed) {
  Unit to;
  view_packed(&to, packed);
  to.form[NONE] = to.first_operand[NONE] = to.first_result[NONE] = to.next[NONE] = to.first_child[NONE] =
      NONE;
  to.used_value[NONE] = NONE;
  if (to.location) to.location[NONE] = NONE;
  Use use = 1;
  for (Node row = ROOT; row < packed->size.node_count; row++) {
    Node node = u->order[row];
    const Form *form = form_of(u, node);
    to.form[row] = u->form[node];
    to.first_operand[row] = use;
    to.first_result[row] = u->link[node];
    to.next[row] = u->mark[u->next[node]];
    to.first_child[row] = u->mark[u->first_child[node]];
    if (to.location) to.location[row] = u->location[node];
    const Value *values = u->used_value + u->first_operand[node];
    for (Use end = use + form->operand_count + form->successor_count; use < end; use++) {
      bool is_defined = (to.used_value[use] = u->new_value[*values++]);
      REQUIRE(is_defined);
    }
  }
}
