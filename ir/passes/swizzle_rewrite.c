// Gives the tiles their new layouts. The windows of a tile go, since each access now indexes the tile itself.
#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/vector.h"
#include "ir/passes/swizzle_plan.h"

// Indices.

// A constant stands beside its use, as the op's own, until canonicalization gathers it.
IR_LOCAL Value new_index_constant(Unit *u, int64_t constant) {
  return create_value(u, OP_ARITH_CONSTANT, u->pool->index_type, index_attribute(u->pool, constant), NONE,
                      NONE, NONE);
}

IR_LOCAL Value new_index_op(Unit *u, Opcode opcode, Value left, Value right) {
  return create_value(u, opcode, u->pool->index_type, NONE, left, right, NONE);
}

IR_LOCAL Value with_index_constant(Unit *u, Opcode opcode, Value value, int64_t constant) {
  return new_index_op(u, opcode, value, new_index_constant(u, constant));
}

// For an affine access, a result of its map; and otherwise the operand.
IR_LOCAL Value index_of_access(Unit *u, const LdsUse *use, uint32_t dimension) {
  if (!is_affine_access(u, use->op)) return operand(u, use->op, use->memref + 1 + dimension);
  AffineMap map = open_map(u->pool, &u->scratch, attribute(u, use->op, AFFINE_MAP_SLOT));
  map.results += dimension;
  map.result_count = 1;
  Draft draft = new_draft(OP_AFFINE_APPLY);
  draft.parts.attributes[AFFINE_MAP_SLOT] = intern_map(u->pool, &u->scratch, &map);
  add_operands(u, &draft, span_from(operands_of(u, use->op), use->memref + 1));
  add_result(u, &draft, u->pool->index_type);
  return result(u, create_op(u, &draft), 0);
}

IR_LOCAL Value emit_sum(Unit *u, const LdsUse *use, Sum sum) {
  Value total = NONE;
  for (const Summand *summand = sum.at; summand < sum.at + sum.count; summand++) {
    Value term = summand->map_result ? index_of_access(u, use, summand->map_result - 1) : summand->value;
    if (!term)
      term = new_index_constant(u, summand->factor);
    else if (summand->factor != 1)
      term = with_index_constant(u, OP_ARITH_MULI, term, summand->factor);
    total = total ? new_index_op(u, OP_ARITH_ADDI, total, term) : term;
  }
  return total ? total : new_index_constant(u, 0);
}

IR_LOCAL Value emit_row(Unit *u, const Tile *tile, const LdsUse *use, Placement *placement) {
  Summand carried = {placement->base, 0, 1};
  if (tile->carries_rows && placement->base != tile->memref) add_summand(u, &placement->row, carried);
  return emit_sum(u, use, placement->row);
}

// The rows that a column passes over.
IR_LOCAL Value emit_carry(Unit *u, const Tile *tile, Value column) {
  return is_single_bit(tile->columns)
             ? with_index_constant(u, OP_ARITH_SHRSI, column, bits_to_count(tile->columns))
             : with_index_constant(u, OP_ARITH_FLOORDIVSI, column, tile->columns);
}

IR_LOCAL Value emit_swizzle(Unit *u, TileLayout layout, Value row, Value column) {
  if (!layout.mask) return column;
  Value bits = with_index_constant(u, OP_ARITH_ANDI, row, layout.mask);
  if (layout.shift > 0) bits = with_index_constant(u, OP_ARITH_SHLI, bits, layout.shift);
  if (layout.shift < 0) bits = with_index_constant(u, OP_ARITH_SHRUI, bits, -layout.shift);
  return new_index_op(u, OP_ARITH_XORI, column, bits);
}

IR_LOCAL Span emit_direct_indices(Unit *u, const Tile *tile, const LdsUse *use, const Placement *placement) {
  uint32_t rank = rank_of(u->pool, tile->type);
  Value *indices = NEW_ARRAY(&u->scratch, Value, rank);
  for (uint32_t i = 0; i < rank; i++) indices[i] = index_of_access(u, use, i);
  Value row = indices[rank - 2], column = indices[rank - 1];
  if (placement->wraps) row = new_index_op(u, OP_ARITH_ADDI, row, emit_carry(u, tile, column));
  indices[rank - 1] = emit_swizzle(u, tile->layout, row, column);
  return span(indices, rank);
}

IR_LOCAL Span emit_flat_indices(Unit *u, const Tile *tile, const LdsUse *use, Placement *placement) {
  TileLayout layout = tile->layout;
  Value row = emit_row(u, tile, use, placement), column = emit_sum(u, use, placement->column);
  if (placement->wraps) {
    Value carry = emit_carry(u, tile, column);
    row = new_index_op(u, OP_ARITH_ADDI, row, carry);
    column = is_single_bit(tile->columns)
                 ? with_index_constant(u, OP_ARITH_ANDI, column, tile->columns - 1)
                 : new_index_op(u, OP_ARITH_SUBI, column,
                                with_index_constant(u, OP_ARITH_MULI, carry, tile->columns));
  }
  column = emit_swizzle(u, layout, row, column);
  if (layout.group_bits) {
    Value in_group = with_index_constant(u, OP_ARITH_ANDI, row, (1 << layout.group_bits) - 1);
    column =
        new_index_op(u, OP_ARITH_ADDI, with_index_constant(u, OP_ARITH_MULI, in_group, layout.pitch), column);
    row = with_index_constant(u, OP_ARITH_SHRSI, row, layout.group_bits);
  }
  List indices = ZEROED;
  while (indices.count + 2 < tile->flat_rank) list_add(&u->scratch, &indices, new_index_constant(u, 0));
  list_add(&u->scratch, &indices, row);
  list_add(&u->scratch, &indices, column);
  return list_span(indices);
}

// Accesses.

// An address moves by a multiple of the unit or the padding, so it can promise no more alignment than that.
IR_LOCAL void limit_alignment(Unit *u, const LdsUse *use, TileLayout layout) {
  uint32_t moves =
      shifted_by(layout.mask, layout.shift) | (layout.pitch - layout.columns) | layout.group_padding;
  int64_t bytes = MAXIMUM((int64_t)(moves & (0U - moves)) * use->element_bits / 8, (int64_t)1);
  if (integer_slot(u, use->op, use->alignment_slot) > bytes)
    set_attribute(u, use->op, use->alignment_slot, i64_attribute(u->pool, bytes));
}

// An xor is no affine expression.
IR_LOCAL void replace_affine_access(Unit *u, const LdsUse *use, Value memref, Span indices) {
  bool is_scalar = use->style == SCALAR_ACCESS;
  Draft draft = new_draft(use->writes ? (is_scalar ? OP_MEMREF_STORE : OP_VECTOR_STORE)
                                      : (is_scalar ? OP_MEMREF_LOAD : OP_VECTOR_LOAD));
  draft.parts.extra = form_of(u, use->op)->extra;
  if (use->writes)
    add_operand(u, &draft, operand(u, use->op, 0));
  else
    add_result(u, &draft, result_type(u, use->op, 0));
  add_operand(u, &draft, memref);
  add_operands(u, &draft, indices);
  update_op(u, use->op, &draft);
}

IR_LOCAL void redirect_access(Unit *u, const LdsUse *use, Value memref, Span indices) {
  uint32_t rank = rank_of(u->pool, operand_type(u, use->op, use->memref));
  Draft draft = draft_of(u, use->op);
  if (use->style == TRANSFER_ACCESS && rank != indices.count) {
    int64_t *dimensions = NEW_ARRAY(&u->scratch, int64_t, use->dimensions.count);
    for (uint32_t i = 0; i < use->dimensions.count; i++)
      dimensions[i] =
          use->dimensions.at[i] < 0 ? use->dimensions.at[i] : use->dimensions.at[i] + indices.count - rank;
    draft.parts.attributes[TRANSFER_MAP] =
        projection_map(u->pool, &u->scratch, indices.count, integers(dimensions, use->dimensions.count));
    set_draft_group(u, &draft, use->memref + 1, indices);
  }
  draft.operands = list_copy(&u->scratch, subspan(operands_of(u, use->op), 0, use->memref));
  add_operand(u, &draft, memref);
  add_operands(u, &draft, indices);
  add_operands(u, &draft, span_from(operands_of(u, use->op), use->memref + 1 + rank));
  update_op(u, use->op, &draft);
}

IR_LOCAL void rewrite_access(Unit *u, const Tile *tile, const LdsUse *use, Placement *placement,
                             Value memref) {
  bool is_flat = is_flattened(tile, tile->layout);
  limit_alignment(u, use, tile->layout);
  if (!is_flat && !tile->layout.mask) return;
  Span indices =
      is_flat ? emit_flat_indices(u, tile, use, placement) : emit_direct_indices(u, tile, use, placement);
  if (is_affine_access(u, use->op))
    replace_affine_access(u, use, memref, indices);
  else
    redirect_access(u, use, memref, indices);
}

// Types. The forms of the users follow at the end.

IR_LOCAL void retype_value(Unit *u, Value value, Term type) {
  if (!value || type_of(u, value) == type) return;
  Node owner = owner_of(u, value);
  FormParts parts = parts_of_form(u->pool, u->form[owner]);
  List types = list_copy(&u->scratch, parts.result_types);
  types.at[result_index(u, value)] = u->value_type[value] = type;
  parts.result_types = list_span(types);
  u->form[owner] = intern_form(u->pool, &u->scratch, &parts);
  u->state[owner] &= ~(uint32_t)NODE_SETTLED;
  u->is_edited = true;
}

IR_LOCAL Term laid_out_type(Unit *u, const Tile *tile) {
  IntegerList shape = ZEROED;
  if (is_flattened(tile, tile->layout)) {
    while (shape.count < tile->flat_rank) integers_add(&u->scratch, &shape, 1);
    shape.at[shape.count - 2] = group_count(tile, tile->layout);
  } else {
    integers_extend(&u->scratch, &shape, shape_of(u->pool, tile->type));
  }
  shape.at[shape.count - 1] = group_pitch(tile->layout);
  return with_memref_shape(u->pool, tile->type, integers_of(shape));
}

IR_LOCAL void rewrite_tile(SwizzlePlanner *p, const Tile *tile) {
  Unit *u = p->unit;
  Term join_type = tile->carries_rows ? u->pool->index_type : laid_out_type(u, tile);
  for (const uint32_t *place = tile->uses.at; place < tile->uses.at + tile->uses.count; place++) {
    if (p->placements[*place].role != ROLE_JOIN) continue;
    Value joined = joined_result(u, p->uses.at[*place].op, p->uses.at[*place].memref);
    retype_value(u, joined, join_type);
    retype_value(u, carried_argument(u, joined), join_type);
  }
  for (const uint32_t *place = tile->uses.at; place < tile->uses.at + tile->uses.count; place++) {
    const LdsUse *use = &p->uses.at[*place];
    Placement *placement = &p->placements[*place];
    Value memref = tile->carries_rows ? tile->memref : placement->base;
    Node parent = enclosing_op(u, use->op);
    insert_before(u, opcode_of(u, parent) == OP_VECTOR_MASK ? parent : use->op);
    if (placement->role == ROLE_JOIN && tile->carries_rows) memref = emit_row(u, tile, use, placement);
    if (placement->role == ROLE_ACCESS)
      rewrite_access(u, tile, use, placement, memref);
    else if (placement->role != ROLE_WINDOW)
      set_operand(u, use->op, use->memref, memref);
  }
  for (uint32_t i = tile->uses.count; i--;)
    if (p->placements[tile->uses.at[i]].role == ROLE_WINDOW) erase_node(u, p->uses.at[tile->uses.at[i]].op);
}

// The bytes by which the views of a storage grow before an offset.
IR_LOCAL int64_t growth_before(const SwizzlePlanner *p, Value storage, int64_t offset) {
  int64_t growth = 0;
  for (const LdsBuffer *view = p->buffers; view < p->buffers + p->buffer_count; view++) {
    const Tile *tile = &p->tiles[view->tile];
    if (view->storage == storage && !view->is_twin && !tile->to_any.obstacle && view->offset < offset)
      growth += tile_growth(tile, tile->layout);
  }
  return growth;
}

// The views of a storage are neighbours among the buffers.
IR_LOCAL void move_view(SwizzlePlanner *p, const LdsBuffer *view) {
  Unit *u = p->unit;
  Node op = owner_of(u, view->memref);
  int64_t distance = growth_before(p, view->storage, view->offset);
  insert_before(u, op);
  if (distance) set_operand(u, op, VIEW_SHIFT, new_index_constant(u, view->offset + distance));
  int64_t growth =
      view > p->buffers && view[-1].storage == view->storage ? 0 : growth_before(p, view->storage, INT64_MAX);
  if (!growth) return;
  Term type = type_of(u, view->storage);
  int64_t bytes = static_sum(element_count(u->pool, type), growth);
  retype_value(u, view->storage, with_memref_shape(u->pool, type, integers(&bytes, 1)));
}

IR_FUNCTION void apply_layouts(SwizzlePlanner *planner) {
  SwizzlePlanner *p = planner;
  Unit *u = p->unit;
  for (const LdsBuffer *buffer = p->buffers; buffer < p->buffers + p->buffer_count; buffer++) {
    if (!p->tiles[buffer->tile].to_any.obstacle)
      retype_value(u, buffer->memref, laid_out_type(u, &p->tiles[buffer->tile]));
    if (buffer->storage) move_view(p, buffer);
  }
  for (const Tile *tile = p->tiles; tile < p->tiles + p->tile_count; tile++)
    if (!tile->to_any.obstacle) rewrite_tile(p, tile);
  for (const LdsUse *use = p->uses.at; use < p->uses.at + p->uses.count; use++) {
    if (is_erased(u, use->op)) continue;
    Value memref = operand(u, use->op, use->memref);
    if (!may_be_same_type(u->pool, type_of(u, memref), operand_type(u, use->op, use->memref)))
      set_operand(u, use->op, use->memref, memref);
  }
}
