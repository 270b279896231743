// A swizzle permutes the units of each row. So it keeps the meaning of a program if it is applied to every
// access, and each access lies within one unit. That covers masks, and transfers that may be out of bounds:
// a column is in its row after the swizzle exactly if it was before.
#include "ir/passes/swizzle_plan.h"

#include "ir/match/integer_rules.h"
#include "ir/passes/measure.h"

enum { LARGEST_SWIZZLED_BYTES = 1 << 24 };

IR_LOCAL bool is_single_bit(uint64_t number) { return number && !(number & (number - 1)); }

// The least n for which 2^n is no less than the number.
IR_LOCAL uint32_t bits_to_count(uint64_t number) {
  return number > 1 ? 64 - (uint32_t)__builtin_clzll(number - 1) : 0;
}

IR_LOCAL int64_t row_length(const Pool *pool, Term memref) {
  return shape_of(pool, memref).at[rank_of(pool, memref) - 1];
}

IR_LOCAL bool has_column(const Unit *u, const LdsUse *use) {
  return use->can_be_swizzled && column_operand(u, use) > use->memref;
}

IR_FUNCTION void begin_planning(SwizzlePlanner *planner, Unit *u, const int32_t *options, LdsUses uses) {
  planner->unit = u;
  planner->options = options;
  planner->chipset = (Chipset)options[SWIZZLE_CHIPSET];
  planner->uses = uses;
  begin_formulas(&planner->formulas, u, chipset_wave_size(planner->chipset));
  if (planner->chipset) locate_lanes(&planner->formulas, uses);
  for (const LdsUse *use = uses.at; use < uses.at + uses.count; use++)
    if (has_column(u, use)) formula_of(&planner->formulas, operand(u, use->op, column_operand(u, use)));
  planner->facts = prove_facts(&planner->formulas);
}

// What forbids a swizzle.

IR_LOCAL Facts column_facts(const SwizzlePlanner *planner, const LdsUse *use) {
  const Unit *u = planner->unit;
  return planner->facts[planner->formulas.of_value[operand(u, use->op, column_operand(u, use))]];
}

// Any other access that leaves its row is undefined, or is padded.
IR_FUNCTION bool may_pass_row_end(const SwizzlePlanner *planner, const LdsUse *use) {
  const Unit *u = planner->unit;
  return (opcode_of(u, use->op) == OP_VECTOR_LOAD || opcode_of(u, use->op) == OP_VECTOR_STORE) &&
         !planner->options[SWIZZLE_ASSUMES_ALIGNMENT] &&
         column_facts(planner, use).most >= row_length(u->pool, operand_type(u, use->op, use->memref));
}

IR_LOCAL Obstacle obstacle_in_type(Pool *pool, Term type) {
  Integers shape = shape_of(pool, type);
  for (uint32_t i = 0; i < shape.count; i++)
    if (shape.at[i] == DYNAMIC) return OBSTACLE_DYNAMIC_SHAPE;
  if (shape.count < 2) return OBSTACLE_NO_ROWS;
  if (!is_single_bit((uint64_t)row_length(pool, type))) return OBSTACLE_ROW_LENGTH;
  if (!is_single_bit(memref_element_bits(pool, type))) return OBSTACLE_ELEMENT_SIZE;
  if (layout_of(pool, type)) return OBSTACLE_LAYOUT;
  if (!element_count(pool, type)) return OBSTACLE_NO_ROWS;
  return static_memref_bytes(pool, type) > LARGEST_SWIZZLED_BYTES ? OBSTACLE_TOO_LARGE : NO_OBSTACLE;
}

IR_LOCAL Obstacle obstacle_in_other_use(const Unit *u, const LdsUse *use) {
  Opcode opcode = opcode_of(u, use->op);
  if (opcode == OP_MEMREF_DEALLOC || opcode == OP_MEMREF_DIM || opcode == OP_MEMREF_RANK) return NO_OBSTACLE;
  Traits effects = form_of(u, use->op)->traits & (ANY_EFFECT | EFFECTS_OF_BODY);
  bool is_stored = (opcode == OP_MEMREF_STORE || opcode == OP_AFFINE_STORE) && !use->memref;
  if (effects && !(effects & ~(Traits)(READS | WRITES)) && !is_stored) return OBSTACLE_OTHER_ACCESS;
  bool gives_memref = result_count(u, use->op) && is_memref(u->pool, result_type(u, use->op, 0));
  return !effects && gives_memref ? OBSTACLE_ALIASED : OBSTACLE_ESCAPES;
}

IR_LOCAL Obstacle obstacle_in_use(const SwizzlePlanner *planner, const LdsUse *use) {
  const Unit *u = planner->unit;
  if (!use->can_be_swizzled) return obstacle_in_other_use(u, use);
  if (!use->width) return OBSTACLE_OTHER_ACCESS;
  Term type = operand_type(u, use->op, use->memref);
  if (use->pieces > 1 || use->width > row_length(u->pool, type)) return OBSTACLE_SPANS_ROWS;
  Facts column = column_facts(planner, use);
  uint32_t low_bits = (1U << bits_to_count(use->width)) - 1;
  if (column.ones & low_bits) return OBSTACLE_MISALIGNED;
  if (~column.zeros & low_bits && !planner->options[SWIZZLE_ASSUMES_ALIGNMENT]) return OBSTACLE_UNPROVED;
  return rank_of(u->pool, type) > 2 && may_pass_row_end(planner, use) ? OBSTACLE_UNBOUNDED_COLUMN
                                                                      : NO_OBSTACLE;
}

// Whether a value is `(row & constant) << constant`, give or take the shift and a carry into the row.
IR_LOCAL bool is_row_term(const Unit *u, Value value, Value row) {
  Node shift = defined_by(u, value, OP_ARITH_SHLI);
  if (!shift) shift = defined_by(u, value, OP_ARITH_SHRUI);
  Node masking = defined_by(u, shift ? left_of(u, shift) : value, OP_ARITH_ANDI);
  if (!masking || !constant_of(u, right_of(u, masking))) return false;
  return left_of(u, masking) == row ||
         operand_beside(u, defined_by(u, left_of(u, masking), OP_ARITH_ADDI), row);
}

// A second swizzle like the first would undo it.
IR_LOCAL bool looks_swizzled(const Unit *u, const LdsUse *use) {
  Value column = operand(u, use->op, column_operand(u, use)),
        row = operand(u, use->op, column_operand(u, use) - 1);
  Node mixing = defined_by(u, column, OP_ARITH_XORI);
  if (!mixing) return is_row_term(u, column, row);
  return is_row_term(u, right_of(u, mixing), row) || is_row_term(u, left_of(u, mixing), row);
}

// The choice of a swizzle.

IR_LOCAL const LdsUse *use_of_buffer(const SwizzlePlanner *planner, const LdsBuffer *buffer, uint32_t index) {
  return &planner->uses.at[buffer->uses.at[index]];
}

// Stops counting at `enough`.
IR_LOCAL uint64_t buffer_conflicts(const SwizzlePlanner *planner, const LdsBuffer *buffer, Swizzle swizzle,
                                   uint64_t enough) {
  uint64_t cycles = 0;
  for (uint32_t i = 0; i < buffer->uses.count && cycles < enough; i++) {
    const LdsUse *use = use_of_buffer(planner, buffer, i);
    if (use->positions) cycles += access_conflicts(planner->chipset, use, swizzle);
  }
  return cycles;
}

IR_LOCAL void consider_swizzle(const SwizzlePlanner *planner, LdsBuffer *buffer, Swizzle swizzle) {
  uint64_t cycles = buffer_conflicts(planner, buffer, swizzle, buffer->cycles_after);
  if (cycles >= buffer->cycles_after) return;
  buffer->swizzle = swizzle;
  buffer->cycles_after = cycles;
}

// The logarithms of a buffer's sizes: of an element in bits, and of the rest in elements or rows.
typedef struct {
  uint32_t element, columns, rows, widest_access;
  uint32_t row_count;
} TileBits;

IR_LOCAL Swizzle tile_swizzle(TileBits tile, uint32_t mask, int32_t shift) {
  Swizzle swizzle = {mask, shift, tile.columns, tile.row_count};
  return swizzle;
}

// The logarithm of the elements in a unit of at least so many bits.
IR_LOCAL uint32_t unit_bits(TileBits tile, uint32_t least) {
  return MAXIMUM(tile.widest_access + tile.element, bits_to_count(least)) - tile.element;
}

// Each line of rows gets the next permutation of the units.
IR_LOCAL Obstacle swizzle_by_lines(const int32_t *options, TileBits tile, Swizzle *swizzle) {
  int32_t least = options[SWIZZLE_VECTOR_BITS] ? options[SWIZZLE_VECTOR_BITS] : (int32_t)DEFAULT_VECTOR_BITS;
  uint32_t unit = unit_bits(tile, (uint32_t)least), row = tile.columns + tile.element;
  uint32_t line = bits_to_count((uint64_t)options[SWIZZLE_LINE_BYTES] * 8),
           period = line > row ? line - row : 0;
  if (unit >= tile.columns) return OBSTACLE_ONE_UNIT;
  if (period >= tile.rows) return OBSTACLE_ONE_LINE;
  *swizzle =
      tile_swizzle(tile, ((1U << (tile.columns - unit)) - 1) << period, (int32_t)unit - (int32_t)period);
  return NO_OBSTACLE;
}

// Tries every set of the column's bits that choose a bank, with every shift, from the widest unit down.
IR_LOCAL void search_swizzles(const SwizzlePlanner *planner, LdsBuffer *buffer, TileBits tile) {
  uint32_t unit =
      unit_bits(tile, (uint32_t)MAXIMUM(planner->options[SWIZZLE_VECTOR_BITS], (int32_t)BANK_BITS));
  uint32_t line = bits_to_count((uint64_t)chipset_banks(planner->chipset) * BANK_BITS);
  uint32_t end = line > tile.element ? MINIMUM(tile.columns, line - tile.element) : 0;
  for (uint32_t lowest = end; lowest-- > unit;)
    for (uint32_t pattern = 1; pattern < 1U << (end - lowest); pattern += 2)
      for (uint32_t first = 0; (uint64_t)pattern << first < 1ULL << tile.rows; first++)
        consider_swizzle(planner, buffer,
                         tile_swizzle(tile, pattern << first, (int32_t)lowest - (int32_t)first));
}

IR_LOCAL Obstacle choose_swizzle(const SwizzlePlanner *planner, LdsBuffer *buffer) {
  Unit *u = planner->unit;
  Term type = type_of(u, buffer->memref);
  Integers shape = shape_of(u->pool, type);
  TileBits tile = ZEROED;
  tile.element = bits_to_count(memref_element_bits(u->pool, type));
  tile.columns = bits_to_count((uint64_t)shape.at[shape.count - 1]);
  tile.row_count = (uint32_t)shape.at[shape.count - 2];
  tile.rows = bits_to_count(tile.row_count);
  bool is_accessed = false, is_swizzled = false;
  for (uint32_t i = 0; i < buffer->uses.count; i++) {
    const LdsUse *use = use_of_buffer(planner, buffer, i);
    if (!use->can_be_swizzled) continue;
    is_accessed = true;
    is_swizzled |= looks_swizzled(u, use);
    tile.widest_access = MAXIMUM(tile.widest_access, bits_to_count(use->width));
  }
  if (!is_accessed) return OBSTACLE_UNUSED;
  if (!buffer->modelled)
    return is_swizzled ? OBSTACLE_SWIZZLED : swizzle_by_lines(planner->options, tile, &buffer->swizzle);
  Swizzle usual = ZEROED;
  if (!swizzle_by_lines(planner->options, tile, &usual)) consider_swizzle(planner, buffer, usual);
  search_swizzles(planner, buffer, tile);
  return buffer->swizzle.mask ? NO_OBSTACLE : OBSTACLE_NO_GAIN;
}

IR_FUNCTION void plan_swizzle(const SwizzlePlanner *planner, LdsBuffer *buffer) {
  Unit *u = planner->unit;
  if (!buffer->obstacle) buffer->obstacle = obstacle_in_type(u->pool, type_of(u, buffer->memref));
  for (uint32_t i = 0; i < buffer->uses.count; i++) {
    const LdsUse *use = use_of_buffer(planner, buffer, i);
    buffer->modelled += use->positions != NULL;
    buffer->unmodelled += !use->positions && has_trait(u, use->op, READS | WRITES);
    if (buffer->obstacle) continue;
    buffer->obstacle = obstacle_in_use(planner, use);
    if (buffer->obstacle) buffer->culprit = use->op;
  }
  buffer->cycles_before = buffer->cycles_after =
      buffer_conflicts(planner, buffer, buffer->swizzle, UINT64_MAX);
  if (!buffer->obstacle) buffer->obstacle = choose_swizzle(planner, buffer);
}
