// vector.broadcast, shape_cast, transpose, bitcast and shuffle.
#include "ir/dialects/vector/values.h"

// op poison -> poison;  op splat -> splat; and any constant if the op keeps the order of the lanes
NATIVE(reshape_constant) {
  bool keeps_order = opcode_of(u, op) == OP_VECTOR_SHAPE_CAST;
  ConstantLanes lanes = ZEROED;
  if (is_poison(u, operand(u, op, 0))) return to_poison(u, op);
  return constant_lanes(u, operand(u, op, 0), &lanes) && (keeps_order || !lanes.step)
             ? to_constant_lanes(u, op, &lanes, 0)
             : no_match();
}

// broadcast (shape_cast v) -> broadcast v, if the cast only adds or drops leading dimensions of 1
NATIVE(broadcast_of_shape_cast) {
  Value source = operand_behind(u, op, OP_VECTOR_SHAPE_CAST);
  if (!source || !is_broadcastable(u->pool, &u->scratch, type_of(u, source), result_type(u, op, 0)))
    return no_match();
  Integers before = extents_of(u, type_of(u, source)), after = operand_extents(u, op, 0);
  uint32_t common = MINIMUM(before.count, after.count);
  return same_integers(last_extents(before, common), last_extents(after, common))
             ? with_operand(u, op, 0, source)
             : no_match();
}

// Whether a transpose moves only dimensions of 1.
PRIMITIVE(bool, keeps_lane_order, Node, transpose) {
  if (opcode_of(u, transpose) != OP_VECTOR_TRANSPOSE) return false;
  Integers order = integers_slot(u, transpose, TRANSPOSE_PERMUTATION),
           extents = operand_extents(u, transpose, 0);
  int64_t latest = 0;
  for (uint32_t i = 0; i < order.count; i++) {
    if (extents.at[order.at[i]] == 1) continue;
    if (order.at[i] < latest) return false;
    latest = order.at[i];
  }
  return same_lane_count(u, operand_type(u, transpose, 0), result_type(u, transpose, 0));
}

// Whether two broadcasts of `source`, with as many lanes, step through each of its dimensions equally fast.
IR_LOCAL bool broadcasts_agree(Integers source, Integers a, Integers b) {
  if (source.count > a.count || source.count > b.count) return false;
  int64_t a_stride = 1, b_stride = 1;
  int scalable_excess = 0;
  for (uint32_t back = 1; back <= source.count; back++) {
    if (source.at[source.count - back] != 1 && (a_stride != b_stride || scalable_excess)) return false;
    a_stride *= extent_size(a.at[a.count - back]);
    b_stride *= extent_size(b.at[b.count - back]);
    scalable_excess += (a.at[a.count - back] < 0) - (b.at[b.count - back] < 0);
  }
  return true;
}

// shape_cast (broadcast v) -> shape_cast v, or broadcast v
NATIVE(shape_cast_of_broadcast) {
  Value source = operand_behind(u, op, OP_VECTOR_BROADCAST);
  if (!source || lane_count(u, result_type(u, op, 0)) == DYNAMIC) return no_match();
  Outcome cast = to_shape_cast(u, op, source);
  if (cast.kind != NO_MATCH) return cast;
  return broadcasts_agree(extents_of(u, type_of(u, source)), operand_extents(u, op, 0), result_extents(u, op))
             ? to_broadcast(u, op, source)
             : no_match();
}

// transpose (transpose v, p), q -> transpose v, p[q]
NATIVE(transpose_of_transpose) {
  Node inner = defined_by(u, operand(u, op, 0), OP_VECTOR_TRANSPOSE);
  if (!inner) return no_match();
  TAKE_TURN(u);
  Term order = integers_attribute(u->pool, u->pool->i64_type,
                                  transposed_integers(u, op, integers_slot(u, inner, TRANSPOSE_PERMUTATION)));
  return to_value(
      create_value(u, OP_VECTOR_TRANSPOSE, result_type(u, op, 0), order, operand(u, inner, 0), NONE, NONE));
}

// transpose (from_elements xs) -> from_elements of xs in another order
NATIVE(transpose_of_elements) {
  Node source = defined_by(u, operand(u, op, 0), OP_VECTOR_FROM_ELEMENTS);
  if (!source || scalable_dimensions(u->pool, result_type(u, op, 0))) return no_match();
  Integers shape = result_extents(u, op),
           strides = transposed_integers(u, op, lane_strides(u, operand_type(u, op, 0)));
  List elements = list_copy(&u->scratch, operands_of(u, source));
  for (uint32_t i = 0; i < elements.count; i++)
    elements.at[i] = operand(u, source, (uint32_t)restride_lane(i, shape, strides));
  return to_vector_op(u, op, OP_VECTOR_FROM_ELEMENTS, list_span(elements));
}

// transpose (broadcast v) -> broadcast v, if only neighbours among the stretched dimensions change places
NATIVE(transpose_of_broadcast) {
  Value source = operand_behind(u, op, OP_VECTOR_BROADCAST);
  if (!source) return no_match();
  Integers order = integers_slot(u, op, TRANSPOSE_PERMUTATION), extents = extents_of(u, type_of(u, source));
  uint32_t added = order.count - extents.count;
  int64_t highest = 0;
  for (uint32_t i = 0; i < order.count; i++) {
    highest = MAXIMUM(highest, order.at[i]);
    if (i >= added && extents.at[i - added] != 1 && (order.at[i] != i || highest != i)) return no_match();
  }
  return to_broadcast(u, op, source);
}

// bitcast splat -> splat, from f16 to f32 or from an integer to a multiple of its width
NATIVE(bitcast_of_splat) {
  Pool *pool = u->pool;
  ConstantLanes narrow = ZEROED;
  if (!constant_lanes(u, operand(u, op, 0), &narrow) || narrow.step) return no_match();
  Term from = element_type(pool, operand_type(u, op, 0)), to = element_type(pool, result_type(u, op, 0));
  uint32_t from_width = bit_width(pool, from), to_width = bit_width(pool, to);
  if (is_integer(pool, from) && is_integer(pool, to)
          ? !from_width || to_width <= from_width || to_width % from_width
          : from != float_type(pool, FLOAT_F16) || to != float_type(pool, FLOAT_F32))
    return no_match();
  uint8_t *bytes = NEW_ZEROED(&u->scratch, uint8_t, dense_element_size(pool, to));
  for (uint32_t bit = 0; bit < to_width; bit++)
    bytes[bit / 8] |= (uint8_t)((narrow.bytes[bit % from_width / 8] >> bit % from_width % 8 & 1) << bit % 8);
  return to_constant(u, op, dense_from_bytes(pool, result_type(u, op, 0), bytes, 1));
}

// shuffle a, b, [0, 1...] -> a, and the same for b
NATIVE(shuffle_selects_operand) {
  Integers mask = integers_slot(u, op, SHUFFLE_MASK), first = operand_extents(u, op, 0);
  for (uint32_t i = 1; i < mask.count; i++)
    if (mask.at[i] < 0 || mask.at[i] - i != mask.at[0]) return no_match();
  if (!first.count || (mask.at[0] && mask.at[0] != first.at[0])) return no_match();
  uint32_t chosen = mask.at[0] != 0;
  return operand_type(u, op, chosen) == result_type(u, op, 0) ? to_value(operand(u, op, chosen)) : no_match();
}

// shuffle constant, constant -> constant. A poison lane gets the first lane that is not poison.
NATIVE(shuffle_of_constants) {
  ConstantLanes sources[2] = ZEROED;
  bool poison[2] = {is_poison(u, operand(u, op, 0)), is_poison(u, operand(u, op, 1))};
  uint32_t rank = rank_of(u->pool, operand_type(u, op, 0));
  if (rank && poison[0] && poison[1]) return to_poison(u, op);
  for (uint32_t i = 0; i < 2; i++)
    if (rank != 1 || (!poison[i] && !constant_lanes(u, operand(u, op, i), &sources[i]))) return no_match();
  Integers mask = integers_slot(u, op, SHUFFLE_MASK);
  const ConstantLanes *filler = &sources[poison[0]];
  int64_t first_count = lane_count(u, operand_type(u, op, 0));
  uint8_t *bytes = NEW_ARRAY(&u->scratch, uint8_t, mask.count * filler->size);
  for (uint32_t i = 0; i < mask.count; i++) {
    bool is_second = mask.at[i] >= first_count;
    if (mask.at[i] == POISON_LANE || poison[is_second])
      copy_lane(bytes, i, filler, 0);
    else
      copy_lane(bytes, i, &sources[is_second], mask.at[i] - (is_second ? first_count : 0));
  }
  return to_constant(u, op, dense_from_bytes(u->pool, result_type(u, op, 0), bytes, mask.count));
}

// shuffle a, b, [0, n, 1, n + 1...] -> interleave a, b
NATIVE(shuffle_as_interleave) {
  Integers mask = integers_slot(u, op, SHUFFLE_MASK);
  Term source = operand_type(u, op, 0);
  if (source != operand_type(u, op, 1) || rank_of(u->pool, source) > 1 || mask.count % 2 ||
      lane_count(u, source) != mask.count / 2)
    return no_match();
  for (uint32_t i = 0; i < mask.count; i++)
    if (mask.at[i] != i / 2 + i % 2 * (mask.count / 2)) return no_match();
  return to_vector_op(u, op, OP_VECTOR_INTERLEAVE, operands_of(u, op));
}

// shuffle a, b, [i] -> broadcast a or b, if they have no dimensions
NATIVE(shuffle_as_broadcast) {
  Integers mask = integers_slot(u, op, SHUFFLE_MASK);
  return mask.count == 1 && !rank_of(u->pool, operand_type(u, op, 0))
             ? to_broadcast(u, op, operand(u, op, mask.at[0] != 0))
             : no_match();
}

PRIMITIVE(bool, is_broadcastable, TypeTerm, from, TypeTerm, to) {
  return is_broadcastable(u->pool, &u->scratch, from, to);
}

PRIMITIVE(bool, same_lane_count, TypeTerm, a, TypeTerm, b) {
  return is_vector(u->pool, a) && is_vector(u->pool, b) && same_lane_count(u, a, b);
}
