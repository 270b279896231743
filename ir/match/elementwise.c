#include "ir/match/elementwise.h"

IR_LOCAL int64_t *new_scalar_words(Unit *u, Term type) {
  return NEW_ARRAY(&u->scratch, int64_t, words_for_width(bit_width(u->pool, type)));
}

IR_LOCAL bool is_number_type(const Pool *pool, Term type) {
  return kind_of(pool, type) >= TYPE_INTEGER && kind_of(pool, type) <= TYPE_FLOAT;
}

IR_LOCAL Term map_scalars(Elements *elements, Span attributes, ElementFunction *function) {
  Pool *pool = elements->u->pool;
  for (uint32_t i = 0; i < attributes.count; i++)
    elements->operands[i] = term_integers(pool, attributes.at[i]).at;
  if (!function(elements)) return NONE;
  uint32_t width = bit_width(pool, elements->result_type), top = words_for_width(width) - 1;
  int64_t *word = &elements->result[top];
  *word = is_float(pool, elements->result_type) ? (int64_t)zero_extend(*word, width - top * 64)
                                                : sign_extend((uint64_t)*word, width - top * 64);
  return scalar_attribute(pool, elements->result_type, elements->result);
}

IR_LOCAL Term map_dense(Elements *elements, Span attributes, Term type, ElementFunction *function) {
  Unit *u = elements->u;
  int64_t *words[MAX_ELEMENTWISE_OPERANDS];
  size_t strides[MAX_ELEMENTWISE_OPERANDS], count = 1;
  for (uint32_t i = 0; i < attributes.count; i++) {
    elements->operands[i] = words[i] = new_scalar_words(u, elements->operand_types[i]);
    strides[i] =
        is_splat(u->pool, attributes.at[i]) ? 0 : dense_element_size(u->pool, elements->operand_types[i]);
    if (strides[i]) count = term_size(u->pool, attributes.at[i]) / strides[i];
  }
  size_t size = dense_element_size(u->pool, elements->result_type);
  uint32_t width = bit_width(u->pool, elements->result_type);
  uint8_t *bytes = NEW_ARRAY(&u->scratch, uint8_t, (count * size));
  for (size_t index = 0; index < count; index++) {
    for (uint32_t i = 0; i < attributes.count; i++)
      load_scalar(u->pool, elements->operand_types[i],
                  (const uint8_t *)term_data(u->pool, attributes.at[i]) + index * strides[i], words[i]);
    if (!function(elements)) return NONE;
    store_scalar(bytes + index * size, width, elements->result);
  }
  return dense_from_bytes(u->pool, type, bytes, count);
}

IR_FUNCTION Term map_elements(Unit *u, Node op, Span attributes, Term type, ElementFunction *function,
                              uint32_t choice) {
  REQUIRE(attributes.count <= MAX_ELEMENTWISE_OPERANDS);
  const Pool *pool = u->pool;
  Elements elements = ZEROED;
  bool shaped = is_shaped(pool, type);
  for (uint32_t i = 0; i < attributes.count; i++) {
    Term own = attribute_type(pool, attributes.at[i]);
    elements.operand_types[i] = element_type(pool, own);
    if (!is_number_type(pool, elements.operand_types[i]) || is_shaped(pool, own) != shaped) return NONE;
    if (shaped && !(is_ranked(pool, type) && same_integers(shape_of(pool, own), shape_of(pool, type))))
      return NONE;
  }
  elements.u = u;
  elements.op = op;
  elements.choice = choice;
  elements.result_type = element_type(pool, type);
  if (!is_number_type(pool, elements.result_type)) return NONE;
  elements.result = new_scalar_words(u, elements.result_type);
  return shaped ? map_dense(&elements, attributes, type, function)
                : map_scalars(&elements, attributes, function);
}

IR_FUNCTION Outcome fold_defined_elements(Unit *u, Node op, ElementFunction *function, uint32_t choice) {
  Span operands = operands_of(u, op);
  REQUIRE(operands.count <= MAX_ELEMENTWISE_OPERANDS);
  Term attributes[MAX_ELEMENTWISE_OPERANDS];
  for (uint32_t i = 0; i < operands.count; i++)
    if (!(attributes[i] = constant_of(u, operands.at[i]))) return no_match();
  return to_constant(
      u, op, map_elements(u, op, span(attributes, operands.count), result_type(u, op, 0), function, choice));
}
