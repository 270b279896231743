#include "ir/match/integer_rules.h"

IR_FUNCTION const int64_t *uniform_words(Unit *u, Value value) {
  Term constant = constant_of(u, value);
  if (kind_of(u->pool, constant) == ATTRIBUTE_INTEGER) return term_integers(u->pool, constant).at;
  if (!is_splat(u->pool, constant)) return NULL;
  Term element = element_type(u->pool, attribute_type(u->pool, constant));
  if (!is_integer(u->pool, element) && element != u->pool->index_type) return NULL;
  int64_t *words = NEW_ARRAY(&u->scratch, int64_t, words_for_width(bit_width(u->pool, element)));
  load_scalar(u->pool, element, (const uint8_t *)term_data(u->pool, constant), words);
  return words;
}

IR_FUNCTION bool is_uniformly(Unit *u, Value value, int64_t integer) {
  const int64_t *words = uniform_words(u, value);
  uint32_t width = element_width(u, type_of(u, value));
  return words && (width || !integer) && integer_equals(width, words, integer);
}

IR_FUNCTION bool integer_element(const Elements *elements) {
  IntegerOperation operation = (IntegerOperation)elements->choice;
  uint32_t width = bit_width(elements->u->pool, elements->result_type);
  const int64_t *a = elements->operands[0], *b = elements->operands[1];
  if (operation >= INTEGER_DIVIDE_SIGNED && operation <= INTEGER_FLOOR_DIVIDE_SIGNED) {
    if (is_signed_limit(width, a, false) && integer_equals(width, b, -1)) return false;
    // mlir-opt rounds up by negating, which the least number does not survive, and so leaves those alone.
    if (operation == INTEGER_CEIL_DIVIDE_SIGNED && !integer_equals(width, a, 0) &&
        (is_signed_limit(width, a, false) || is_signed_limit(width, b, false)))
      return false;
  }
  return compute_integer(&elements->u->scratch, operation, width, a, b, elements->result);
}

IR_FUNCTION Outcome to_new_op(Unit *u, Node op, Opcode opcode, Term attribute, Value a, Value b, Value c) {
  TAKE_TURN(u);
  return to_value(create_value(u, opcode, result_type(u, op, 0), attribute, a, b, c));
}
