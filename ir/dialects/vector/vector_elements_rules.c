// vector.to_elements and vector.from_elements.
#include "ir/dialects/vector/values.h"

// to_elements (from_elements xs) -> xs
NATIVE(elements_of_from_elements) {
  Node source = defined_by(u, operand(u, op, 0), OP_VECTOR_FROM_ELEMENTS);
  return source ? replace_with_operands(u, op, source) : no_match();
}

// to_elements (broadcast scalar) -> scalar, scalar...
NATIVE(elements_of_splat) {
  Value scalar = broadcast_scalar(u, operand(u, op, 0));
  if (!scalar) return no_match();
  TAKE_TURN(u);
  for (uint32_t i = 0; i < result_count(u, op); i++) replace_value(u, result(u, op, i), scalar);
  erase_node(u, op);
  return rewritten();
}

// to_elements (broadcast v) -> the results of to_elements v, repeated
NATIVE(elements_of_broadcast) {
  Node broadcast = defined_by(u, operand(u, op, 0), OP_VECTOR_BROADCAST);
  if (!broadcast || !is_vector(u->pool, operand_type(u, broadcast, 0)) ||
      scalable_dimensions(u->pool, operand_type(u, op, 0)))
    return no_match();
  TAKE_TURN(u);
  Term source = operand_type(u, broadcast, 0);
  Integers from = shape_of(u->pool, source), to = last_extents(operand_extents(u, op, 0), from.count);
  int64_t *strides = copy_of_integers(u, lane_strides(u, source));
  for (uint32_t i = 0; i < from.count; i++)
    if (from.at[i] == 1) strides[i] = 0;
  Node elements = create_to_elements(u, operand(u, broadcast, 0));
  for (uint32_t i = 0; i < result_count(u, op); i++)
    replace_value(u, result(u, op, i),
                  result(u, elements, (uint32_t)restride_lane(i, to, integers(strides, from.count))));
  erase_node(u, op);
  return rewritten();
}

// from_elements (to_elements v) -> v
NATIVE(vector_from_its_elements) {
  Node source = defined_by(u, operand(u, op, 0), OP_VECTOR_TO_ELEMENTS);
  if (!source || operand_type(u, source, 0) != result_type(u, op, 0)) return no_match();
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    if (operand(u, op, i) != result(u, source, i)) return no_match();
  return to_value(operand(u, source, 0));
}

// from_elements constants -> constant
NATIVE(vector_from_constants) {
  Span elements = operands_of(u, op);
  for (uint32_t i = elements.count; i--;)
    if (attribute_type(u->pool, constant_of(u, elements.at[i])) != operand_type(u, op, i)) return no_match();
  Term *constants = NEW_ARRAY(&u->scratch, Term, elements.count);
  for (uint32_t i = 0; i < elements.count; i++) constants[i] = constant_of(u, elements.at[i]);
  return to_constant(
      u, op,
      dense_from_elements(u->pool, &u->scratch, result_type(u, op, 0), span(constants, elements.count)));
}

// from_elements x, x... -> broadcast x
NATIVE(vector_from_one_element) {
  for (uint32_t i = operand_count(u, op); --i;)
    if (operand(u, op, i) != operand(u, op, 0)) return no_match();
  return to_broadcast(u, op, operand(u, op, 0));
}

// from_elements (extract v[p, 0]), (extract v[p, 1])... -> shape_cast (extract v[p])
NATIVE(vector_from_extracts) {
  Node first = defined_by(u, operand(u, op, 0), OP_VECTOR_EXTRACT);
  uint32_t count = operand_count(u, op);
  if (!first || count == 1 || !is_plain_extract(u, first)) return no_match();
  Term type = operand_type(u, first, 0);
  if (lane_count(u, type) == DYNAMIC) return no_match();
  Integers position = integers_slot(u, first, VECTOR_POSITION), extents = extents_of(u, type);
  int64_t covered = 1, start = lane_at(u, type, position);
  while (covered < count && position.count && !position.at[position.count - 1] &&
         extents.at[position.count - 1] > 0)
    covered *= extents.at[--position.count];
  if (covered != count) return no_match();
  Term part = vector_with_extents(u->pool, &u->scratch, last_extents(extents, extents.count - position.count),
                                  element_type(u->pool, type));
  if (first_release_with_shape_cast(u->pool, part, result_type(u, op, 0)) > oldest_release(u))
    return no_match();
  for (uint32_t i = 1; i < count; i++) {
    Node next = defined_by(u, operand(u, op, i), OP_VECTOR_EXTRACT);
    if (!next || operand(u, next, 0) != operand(u, first, 0) || !is_plain_extract(u, next) ||
        lane_at(u, type, integers_slot(u, next, VECTOR_POSITION)) != start + i)
      return no_match();
  }
  TAKE_TURN(u);
  return to_shape_cast(
      u, op, position.count ? create_extract(u, operand(u, first, 0), position) : operand(u, first, 0));
}
