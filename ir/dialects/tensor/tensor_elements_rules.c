// Single elements of tensors, and tensors that are made of them.
#include "ir/dialects/tensor/casts.h"

IR_INLINE bool is_number_attribute(const Pool *pool, Term attribute) {
  return kind_of(pool, attribute) == ATTRIBUTE_INTEGER || kind_of(pool, attribute) == ATTRIBUTE_FLOAT;
}

NATIVE(fold_constant_elements) {
  List elements = ZEROED;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    if (!is_number_attribute(u->pool, constant_of(u, operand(u, op, i)))) return no_match();
    list_add(&u->scratch, &elements, constant_of(u, operand(u, op, i)));
  }
  Term type = result_type(u, op, 0);
  if (!dense_element_size(u->pool, element_type(u->pool, type))) return no_match();
  return to_constant(u, op, dense_from_elements(u->pool, &u->scratch, type, list_span(elements)));
}

NATIVE(fold_constant_splat) {
  Term scalar = constant_of(u, operand(u, op, 0)), type = result_type(u, op, 0);
  if (!is_number_attribute(u->pool, scalar) || element_count(u->pool, type) == DYNAMIC) return no_match();
  return to_constant(u, op, splat_attribute(u->pool, &u->scratch, type, scalar));
}

PRIMITIVE(bool, is_splat_of, AttributeTerm, splat, AttributeTerm, scalar) {
  return is_splat(u->pool, splat) && scalar_or_splat(u->pool, &u->scratch, splat) == scalar;
}

// extract(constant or from_elements)[constants] -> that element;  extract(insert(x, t)[i])[i] -> x
NATIVE(fold_extracted_element) {
  Value tensor = operand(u, op, 0);
  Term constant = constant_of(u, tensor);
  if (is_splat(u->pool, constant))
    return to_constant(u, op, dense_element(u->pool, &u->scratch, constant, 0));
  Span indices = span_from(operands_of(u, op), 1);
  Integers shape = shape_of(u->pool, operand_type(u, op, 0));
  int64_t place = 0;
  for (uint32_t i = 0; i < indices.count; i++) {
    int64_t index = 0;
    if (!constant_integer(u, indices.at[i], &index)) return no_match();
    place =
        index >= 0 && index < shape.at[i] ? static_sum(static_product(place, shape.at[i]), index) : DYNAMIC;
  }
  Node maker = defining_op(u, tensor);
  if (opcode_of(u, maker) == OP_TENSOR_INSERT && same_span(span_from(operands_of(u, maker), 2), indices))
    return to_value(operand(u, maker, 0));
  if (place == DYNAMIC || element_count(u->pool, operand_type(u, op, 0)) <= place) return no_match();
  if (opcode_of(u, maker) == OP_TENSOR_FROM_ELEMENTS) return to_value(operand(u, maker, (uint32_t)place));
  if (kind_of(u->pool, constant) != ATTRIBUTE_DENSE) return no_match();
  return to_constant(u, op, dense_element(u->pool, &u->scratch, constant, (size_t)place));
}

// Bounds the copy that each tensor.extract makes, and the search for the values in it.
enum { MOST_GENERATING_OPS = 256 };

IR_LOCAL Value copied_value(List originals, List copies, Value value) {
  for (uint32_t i = 0; i < originals.count; i++)
    if (originals.at[i] == value) return copies.at[i];
  return value;
}

// extract(generate {body})[i] -> body(i), if the body does not even read memory
NATIVE(inline_generated_element) {
  Node body = entry_block(u, owner_of(u, operand(u, op, 0)), 0), yield = last_child_of(u, body);
  uint32_t count = 0;
  FOR_CHILDREN (u, inner, body)
    if (has_trait(u, inner, ANY_EFFECT) || form_of(u, inner)->region_count || ++count > MOST_GENERATING_OPS)
      return no_match();
  if (opcode_of(u, yield) != OP_TENSOR_YIELD) return no_match();
  TAKE_TURN(u);
  List originals = list_copy(&u->scratch, results_of(u, body));
  List copies = list_copy(&u->scratch, span_from(operands_of(u, op), 1));
  for (Node inner = first_child_of(u, body); inner != yield; inner = next_of(u, inner)) {
    List operands = list_copy(&u->scratch, operands_of(u, inner));
    for (uint32_t i = 0; i < operands.count; i++)
      operands.at[i] = copied_value(originals, copies, operands.at[i]);
    list_extend(&u->scratch, &copies,
                results_of(u, create_from_form(u, u->form[inner], list_span(operands))));
    list_extend(&u->scratch, &originals, results_of(u, inner));
  }
  return to_value(copied_value(originals, copies, operand(u, yield, 0)));
}
