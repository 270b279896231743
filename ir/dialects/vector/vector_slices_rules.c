// vector.extract_strided_slice and vector.insert_strided_slice, whose strides are all 1.
#include "ir/dialects/vector/values.h"

IR_INLINE Integers slice_offsets(Unit *u, Node op) {
  return array_integers(u->pool, &u->scratch, attribute(u, op, SLICE_OFFSETS));
}

// insert_strided_slice (extract_strided_slice v, offsets), v, offsets -> v
NATIVE(slice_put_back) {
  Node slice = defined_by(u, operand(u, op, INSERTED_VALUE), OP_VECTOR_EXTRACT_STRIDED_SLICE);
  Value whole = operand(u, op, INSERT_DESTINATION);
  return slice && operand(u, slice, 0) == whole &&
                 attribute(u, slice, SLICE_OFFSETS) == attribute(u, op, SLICE_OFFSETS)
             ? to_value(whole)
             : no_match();
}

// insert_strided_slice constant, constant -> constant
NATIVE(slice_into_constant) {
  Value whole = operand(u, op, INSERT_DESTINATION);
  if (!constant_of(u, operand(u, op, INSERTED_VALUE)) || !constant_of(u, whole) ||
      (lane_count(u, result_type(u, op, 0)) > MOST_SHARED_LANES && !has_one_use(u, whole)))
    return no_match();
  return to_overwritten_constant(u, op, slice_offsets(u, op));
}

// extract_strided_slice (insert_strided_slice x, v) -> extract_strided_slice x, past slices that it misses
NATIVE(slice_of_inserted_slices) {
  Node insert = defined_by(u, operand(u, op, 0), OP_VECTOR_INSERT_STRIDED_SLICE);
  if (!insert) return no_match();
  Integers offsets = slice_offsets(u, op), sizes = shape_of(u->pool, result_type(u, op, 0));
  int64_t *relative = NEW_ARRAY(&u->scratch, int64_t, sizes.count);
  for (uint32_t steps = 0; insert && steps < LONGEST_VECTOR_CHAIN; steps++) {
    Integers part = shape_of(u->pool, operand_type(u, insert, INSERTED_VALUE));
    if (part.count != sizes.count) break;
    Span starts = term_children(u->pool, attribute(u, insert, SLICE_OFFSETS));
    bool inside = true, misses = false;
    for (uint32_t i = 0; i < sizes.count; i++) {
      relative[i] = (i < offsets.count ? offsets.at[i] : 0) - integer_value(u->pool, starts.at[i]);
      inside &= relative[i] >= 0 && relative[i] + sizes.at[i] <= part.at[i];
      misses |= relative[i] >= part.at[i] || relative[i] + sizes.at[i] <= 0;
    }
    if (inside) {
      Draft draft = draft_of(u, op);
      draft.operands.at[0] = operand(u, insert, INSERTED_VALUE);
      draft.parts.attributes[SLICE_OFFSETS] =
          i64_array_attribute(u->pool, &u->scratch, integers(relative, offsets.count));
      return to_draft(u, &draft);
    }
    insert =
        misses ? defined_by(u, operand(u, insert, INSERT_DESTINATION), OP_VECTOR_INSERT_STRIDED_SLICE) : NONE;
  }
  return no_match();
}

// extract_strided_slice constant -> constant
NATIVE(slice_of_constant) {
  ConstantLanes lanes = ZEROED;
  if (!constant_lanes(u, operand(u, op, 0), &lanes)) return no_match();
  if (!lanes.step) return to_constant_lanes(u, op, &lanes, 0);
  Term whole = operand_type(u, op, 0), part = result_type(u, op, 0);
  Integers shape = shape_of(u->pool, part), strides = lane_strides(u, whole);
  int64_t first = lane_at(u, whole, slice_offsets(u, op)), count = lane_count(u, part);
  uint8_t *bytes = NEW_ARRAY(&u->scratch, uint8_t, (size_t)count *lanes.size);
  for (int64_t lane = 0; lane < count; lane++)
    copy_lane(bytes, lane, &lanes, first + restride_lane(lane, shape, strides));
  return to_constant(u, op, dense_from_bytes(u->pool, part, bytes, (size_t)count));
}

// An edit. A bound is first raised to 0 if the subtraction might wrap around, which would set every lane.
IR_LOCAL Value shift_mask_bound(Unit *u, Value bound, int64_t offset) {
  Term index = u->pool->index_type;
  int64_t known = 0;
  if (!offset) return bound;
  if (!constant_integer(u, bound, &known) || known < INT64_MIN + offset)
    bound = create_value(u, OP_ARITH_MAXSI, index, NONE, bound, create_integer(u, index, 0), NONE);
  return create_value(u, OP_ARITH_SUBI, index, NONE, bound, create_integer(u, index, offset), NONE);
}

// extract_strided_slice (create_mask bounds), offsets -> create_mask (bounds - offsets)
NATIVE(slice_of_create_mask) {
  Node mask = defined_by(u, operand(u, op, 0), OP_VECTOR_CREATE_MASK);
  if (!mask) return no_match();
  TAKE_TURN(u);
  Integers offsets = slice_offsets(u, op);
  List bounds = list_copy(&u->scratch, operands_of(u, mask));
  for (uint32_t i = 0; i < offsets.count; i++)
    bounds.at[i] = shift_mask_bound(u, bounds.at[i], offsets.at[i]);
  return to_vector_op(u, op, OP_VECTOR_CREATE_MASK, list_span(bounds));
}

// extract_strided_slice (constant_mask sizes), offsets -> constant_mask (sizes - offsets)
NATIVE(slice_of_constant_mask) {
  Node mask = defined_by(u, operand(u, op, 0), OP_VECTOR_CONSTANT_MASK);
  if (!mask) return no_match();
  Integers offsets = slice_offsets(u, op), old = integers_slot(u, mask, MASK_SIZES);
  int64_t *sizes = copy_of_integers(u, old);
  for (uint32_t i = 0; i < offsets.count; i++) sizes[i] -= offsets.at[i];
  return to_constant_mask(u, op, integers(sizes, old.count));
}

// extract_strided_slice (broadcast v) -> broadcast v, or broadcast (extract_strided_slice v)
NATIVE(slice_of_broadcast) {
  Node broadcast = defined_by(u, operand(u, op, 0), OP_VECTOR_BROADCAST);
  if (!broadcast) return no_match();
  Value source = operand(u, broadcast, 0);
  if (is_broadcastable(u->pool, &u->scratch, type_of(u, source), result_type(u, op, 0)))
    return to_broadcast(u, op, source);
  TAKE_TURN(u);
  Integers have = operand_extents(u, broadcast, 0), want = result_extents(u, op), old = slice_offsets(u, op);
  uint32_t sliced = old.count - (want.count - have.count);
  int64_t *offsets = copy_of_integers(u, last_extents(old, sliced)),
          *extents = copy_of_integers(u, last_extents(want, have.count));
  for (uint32_t i = 0; i < have.count; i++) {
    if (have.at[i] != 1) continue;
    extents[i] = 1;
    if (i < sliced) offsets[i] = 0;
  }
  Term type = vector_with_extents(u->pool, &u->scratch, integers(extents, have.count),
                                  element_type(u->pool, type_of(u, source)));
  Draft slice = new_draft(OP_VECTOR_EXTRACT_STRIDED_SLICE);
  slice.parts.style = form_of(u, op)->header.detail;
  slice.parts.attributes[SLICE_OFFSETS] =
      i64_array_attribute(u->pool, &u->scratch, integers(offsets, sliced));
  slice.parts.attributes[SLICE_SIZES] =
      i64_array_attribute(u->pool, &u->scratch, first_extents(shape_of(u->pool, type), sliced));
  slice.parts.attributes[SLICE_STRIDES] =
      array_attribute(u->pool, subspan(term_children(u->pool, attribute(u, op, SLICE_STRIDES)), 0, sliced));
  add_operand(u, &slice, source);
  add_result(u, &slice, type);
  return to_broadcast(u, op, result(u, create_op(u, &slice), 0));
}

// extract_strided_slice v, sizes [1, 1, all] -> shape_cast (extract v[offsets])
NATIVE(contiguous_slice_as_extract) {
  Term type = operand_type(u, op, 0);
  Integers whole = shape_of(u->pool, type), part = shape_of(u->pool, result_type(u, op, 0));
  uint32_t indices = whole.count;
  while (indices && part.at[indices - 1] == whole.at[indices - 1]) indices--;
  if (!indices || indices == whole.count || scalable_dimensions(u->pool, type) ||
      lane_count(u, type) == DYNAMIC)
    return no_match_for_form();
  for (uint32_t i = 0; i < indices; i++)
    if (part.at[i] != 1) return no_match();
  TAKE_TURN(u);
  Integers offsets = slice_offsets(u, op);
  while (indices + 1 < offsets.count && part.at[indices] == 1) indices++;
  return to_shape_cast(u, op, create_extract(u, operand(u, op, 0), first_extents(offsets, indices)));
}
