// Which layouts the accesses of a tile allow. A layout keeps the meaning of a program if it is applied to
// every access, and the elements of each stay side by side: within one unit for a swizzle, and within one row
// for padding.
#include "ir/graph/slots/vector.h"
#include "ir/match/integer_rules.h"
#include "ir/passes/swizzle_plan.h"

// Rows and columns.

IR_LOCAL void split_offset(Unit *u, const Tile *tile, Sum offset, Placement *placement) {
  int64_t columns = tile->columns;
  for (uint32_t i = 0; i < offset.count; i++) {
    Summand row = offset.at[i], column = row;
    bool is_divisible = !(row.value | row.map_result) || row.factor % columns == 0;
    row.factor = is_divisible ? row.factor / columns : 0;
    column.factor -= row.factor * columns;
    add_summand(u, &placement->row, row);
    add_summand(u, &placement->column, column);
  }
}

IR_LOCAL void place_use(SwizzlePlanner *p, Tile *tile, LdsUse *use, Placement *placement) {
  Unit *u = p->unit;
  Value memref = operand(u, use->op, use->memref);
  MemrefWindow window = placement->role == ROLE_ACCESS ? accessed_window(u, use) : window_of(u, memref);
  if (!window.base) object(&tile->to_any, OBSTACLE_SPANS_ROWS, use->op);
  placement->base = window.base;
  placement->is_direct =
      window.base == memref && type_of(u, memref) == tile->type && rank_of(u->pool, tile->type) > 1;
  split_offset(u, tile, window.offset, placement);
  tile->carries_rows |= placement->role == ROLE_JOIN && window.offset.count;
  if (placement->role != ROLE_ACCESS) return;
  use->column = sum_formula(&p->formulas, use, placement->column);
  uint32_t first = use->memref + 1, end = first + rank_of(u->pool, type_of(u, memref));
  if (use->style == MASKED_ACCESS) placement->mask = formula_of(&p->formulas, operand(u, use->op, end));
  for (uint32_t i = first; use->style == TRANSFER_ACCESS && i < end; i++)
    formula_of(&p->formulas, operand(u, use->op, i));
}

// One index can stand for a window of whole rows, if there is one buffer and every user of the index can see
// it.
IR_LOCAL void judge_carried_window(Unit *u, Tile *tile, const LdsUse *use, const Placement *placement) {
  Node owner = owner_of(u, tile->memref), join = owner_of(u, joined_result(u, use->op, use->memref));
  if (tile->buffer_count > 1 || placement->column.count ||
      !is_inside(u, join, is_op(u, owner) ? parent_of(u, owner) : owner))
    object(&tile->to_any, OBSTACLE_ESCAPES, join);
}

// Accesses.

// A transfer that may be out of bounds is cut off at the sizes of its memref, so those have to stay.
IR_LOCAL bool may_be_clipped(const SwizzlePlanner *p, const LdsUse *use, uint32_t vector_dimension) {
  Unit *u = p->unit;
  uint32_t dimension = (uint32_t)use->dimensions.at[vector_dimension];
  if (use->style != TRANSFER_ACCESS || term_child(u->pool, attribute(u, use->op, TRANSFER_IN_BOUNDS),
                                                  vector_dimension) == bool_attribute(u->pool, true))
    return false;
  uint32_t most = p->facts[p->formulas.of_value[operand(u, use->op, use->memref + 1 + dimension)]].most;
  return most == UNBOUNDED || most + use->extents.at[vector_dimension] >
                                  shape_of(u->pool, operand_type(u, use->op, use->memref)).at[dimension];
}

// Gives whether it may be cut off at the end of its row.
IR_LOCAL bool judge_vector_shape(SwizzlePlanner *p, Tile *tile, const LdsUse *use, bool is_proved_inside) {
  Integers strides = ZEROED;
  static_strides(p->unit, operand_type(p->unit, use->op, use->memref), &strides);
  bool is_clipped = false;
  for (uint32_t i = 0; i < use->extents.count; i++) {
    if (use->dimensions.at[i] == PROJECTS_ZERO || !strides.count) continue;
    uint32_t depth = strides.count - (uint32_t)use->dimensions.at[i];
    tile->flat_rank =
        MAXIMUM(tile->flat_rank, MAXIMUM(depth, use->style == TRANSFER_ACCESS ? 0 : use->extents.count));
    if (depth > 1 && use->extents.at[i] > 1 && (depth > 2 || strides.at[strides.count - 2] != tile->columns))
      object(&tile->to_flattening, OBSTACLE_SPANS_ROWS, use->op);
    if ((depth == 1 && is_proved_inside) || !may_be_clipped(p, use, i)) continue;
    object(&tile->to_flattening, OBSTACLE_OTHER_ACCESS, use->op);
    is_clipped |= depth == 1;
  }
  return is_clipped;
}

// Trying all threads is worth its time only if known bits fail, or if a shorter row would help.
IR_LOCAL uint32_t proved_reach(SwizzlePlanner *p, const Tile *tile, const LdsUse *use, Formula mask) {
  uint32_t most = p->facts[use->column].most, reach = most == UNBOUNDED ? most : most + use->width;
  if (reach <= tile->reach ||
      (reach <= tile->columns && p->options[SWIZZLE_MODE] == MODE_XOR && is_single_bit(tile->columns)))
    return reach;
  if (!p->reach.steps) begin_reach_search(&p->reach, &p->formulas);
  uint32_t tried = reach_of_access(&p->reach, use->column, mask, use->width, tile->reach);
  return MINIMUM(reach, tried);
}

IR_LOCAL Obstacle obstacle_in_alignment(const SwizzlePlanner *p, const LdsUse *use) {
  Facts column = p->facts[use->column];
  uint32_t low_bits = (1U << bits_to_count(use->width)) - 1;
  if (use->pieces > 1) return OBSTACLE_SPANS_ROWS;
  if (column.ones & low_bits) return OBSTACLE_MISALIGNED;
  return ~column.zeros & low_bits && !p->options[SWIZZLE_ASSUMES_ALIGNMENT] ? OBSTACLE_UNPROVED : NO_OBSTACLE;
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
  uint32_t last = use->memref + rank_of(u->pool, operand_type(u, use->op, use->memref));
  Value column = operand(u, use->op, last), row = operand(u, use->op, last - 1);
  Node mixing = defined_by(u, column, OP_ARITH_XORI);
  if (!mixing) return is_row_term(u, column, row);
  return is_row_term(u, right_of(u, mixing), row) || is_row_term(u, left_of(u, mixing), row);
}

// A column that is past the end of its row before a swizzle is so afterwards, which is all that clipping
// needs.
IR_LOCAL void judge_access(SwizzlePlanner *p, Tile *tile, LdsUse *use, Placement *placement) {
  Unit *u = p->unit;
  if (use->width > tile->columns) object(&tile->to_any, OBSTACLE_SPANS_ROWS, use->op);
  uint32_t reach = proved_reach(p, tile, use, placement->mask);
  Obstacle alignment = obstacle_in_alignment(p, use);
  bool is_in_one_row = !alignment && tile->columns % (1U << bits_to_count(use->width)) == 0;
  bool is_clipped = judge_vector_shape(p, tile, use, placement->is_direct && reach <= tile->columns);
  bool is_promised = use->style == SCALAR_ACCESS || use->style == TRANSFER_ACCESS ||
                     (p->options[SWIZZLE_ASSUMES_ALIGNMENT] && is_in_one_row);
  placement->wraps = reach > tile->columns && !(is_promised && (placement->is_direct || !tile->is_reshaped));
  object(&tile->to_xor, alignment, use->op);
  if (is_clipped) object(&tile->to_padding, OBSTACLE_FIXED_SHAPE, use->op);
  if (placement->wraps && !is_in_one_row) object(&tile->to_padding, OBSTACLE_UNBOUNDED_COLUMN, use->op);
  if (placement->wraps || is_clipped) use->columns = NULL;
  tile->reach = MAXIMUM(tile->reach, MINIMUM(reach, tile->columns));
  tile->widest = MAXIMUM(tile->widest, use->width);
  tile->wraps |= placement->wraps;
  tile->has_tall_accesses |= use->pieces > 1;
  tile->needs_flattening |= !placement->is_direct || (placement->wraps && rank_of(u->pool, tile->type) > 2);
  tile->looks_swizzled |= placement->is_direct && !is_affine_access(u, use->op) && looks_swizzled(u, use);
}

IR_LOCAL void judge_tile(SwizzlePlanner *p, Tile *tile) {
  tile->flat_rank = 2;
  tile->needs_flattening = tile->carries_rows;
  for (uint32_t i = 0; i < tile->uses.count && !tile->to_any.obstacle; i++) {
    LdsUse *use = &p->uses.at[tile->uses.at[i]];
    Placement *placement = &p->placements[tile->uses.at[i]];
    if (placement->role == ROLE_ACCESS) judge_access(p, tile, use, placement);
    if (placement->role == ROLE_JOIN && tile->carries_rows)
      judge_carried_window(p->unit, tile, use, placement);
    if (placement->role != ROLE_QUERY) continue;
    object(placement->is_direct ? &tile->to_padding : &tile->to_any, OBSTACLE_FIXED_SHAPE, use->op);
    object(&tile->to_flattening, OBSTACLE_FIXED_SHAPE, use->op);
  }
  if (tile->needs_flattening)
    object(&tile->to_any, tile->to_flattening.obstacle, tile->to_flattening.culprit);
  if (!tile->widest) object(&tile->to_any, OBSTACLE_UNUSED, NONE);
}

// Facts are proved of all formulas at once, so those come first.
IR_FUNCTION void judge_accesses(SwizzlePlanner *planner) {
  SwizzlePlanner *p = planner;
  begin_formulas(&p->formulas, p->unit, chipset_wave_size(p->chipset));
  for (Tile *tile = p->tiles; tile < p->tiles + p->tile_count; tile++)
    for (uint32_t i = 0; i < tile->uses.count && !tile->to_any.obstacle; i++)
      place_use(p, tile, &p->uses.at[tile->uses.at[i]], &p->placements[tile->uses.at[i]]);
  if (p->chipset) locate_lanes(&p->formulas, p->uses);
  p->facts = prove_facts(&p->formulas);
  for (Tile *tile = p->tiles; tile < p->tiles + p->tile_count; tile++) judge_tile(p, tile);
}
