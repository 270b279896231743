#include "ir/match/elementwise.h"

IR_INLINE int64_t *new_scalar_words(Unit *u, Term type) {
  return NEW_ARRAY(&u->scratch, int64_t, words_for_width(bit_width(u->pool, type)));
}

IR_INLINE bool is_of_class(const Pool *pool, Term type, uint32_t element_class) {
  if (is_float(pool, type)) return element_class != INTEGERS;
  return element_class != FLOATS && (is_integer(pool, type) || type == pool->index_type);
}

IR_INLINE Term map_scalars(Elements *e, uint32_t evaluator, const Term *attributes) {
  Pool *pool = e->u->pool;
  for (uint32_t i = 0; i < 2; i++) e->operands[i] = term_integers(pool, attributes[i]).at;
  if (!call_evaluator(evaluator, e)) return NONE;
  uint32_t width = bit_width(pool, e->result_type), top = words_for_width(width) - 1;
  int64_t *word = &e->result[top];
  *word = is_float(pool, e->result_type) ? (int64_t)zero_extend(*word, width - top * 64)
                                         : sign_extend((uint64_t)*word, width - top * 64);
  return scalar_attribute(pool, e->result_type, e->result);
}

IR_LOCAL Term map_dense(Elements *e, uint32_t evaluator, const Term *attributes, Term type) {
  Unit *u = e->u;
  int64_t *words[2];
  size_t strides[2], count = 1;
  for (uint32_t i = 0; i < 2; i++) {
    e->operands[i] = words[i] = new_scalar_words(u, e->operand_type);
    strides[i] = is_splat(u->pool, attributes[i]) ? 0 : dense_element_size(u->pool, e->operand_type);
    if (strides[i]) count = term_size(u->pool, attributes[i]) / strides[i];
  }
  size_t size = dense_element_size(u->pool, e->result_type);
  uint32_t width = bit_width(u->pool, e->result_type);
  uint8_t *bytes = NEW_ARRAY(&u->scratch, uint8_t, (count * size));
  for (size_t index = 0; index < count; index++) {
    for (uint32_t i = 0; i < 2; i++)
      load_scalar(u->pool, e->operand_type,
                  (const uint8_t *)term_data(u->pool, attributes[i]) + index * strides[i], words[i]);
    if (!call_evaluator(evaluator, e)) return NONE;
    store_scalar(bytes + index * size, width, e->result);
  }
  return dense_from_bytes(u->pool, type, bytes, count);
}

IR_INLINE bool can_convert_to(const Pool *pool, Term from, Term to, uint32_t element_class) {
  if (!is_of_class(pool, element_type(pool, to), element_class)) return false;
  if (!is_shaped(pool, from)) return !is_shaped(pool, to);
  return is_ranked(pool, to) && !is_memref(pool, to) &&
         same_integers(shape_of(pool, from), shape_of(pool, to));
}

IR_FUNCTION Term evaluate_constants(Unit *u, uint32_t evaluator, Term a, Term b, Term type) {
  Pool *pool = u->pool;
  EvaluatorShape shape = evaluator_shape(evaluator);
  Term attributes[] = {a, shape.arity == 2 ? b : a}, own = attribute_type(pool, a);
  Elements e = {u, {NULL, NULL}, element_type(pool, own), NONE, NULL};
  if (!is_of_class(pool, e.operand_type, shape.operand_class) || attribute_type(pool, attributes[1]) != own)
    return NONE;
  if (shape.result_class == SAME_AS_OPERANDS)
    type = own;
  else if (shape.result_class == BOOLEANS)
    type = with_element(pool, own, pool->i1_type);
  else if (!can_convert_to(pool, own, type, shape.result_class))
    return NONE;
  e.result_type = element_type(pool, type);
  e.result = new_scalar_words(u, e.result_type);
  return is_shaped(pool, type) ? map_dense(&e, evaluator, attributes, type)
                               : map_scalars(&e, evaluator, attributes);
}

IR_LOCAL Term narrow_index(Pool *pool, Term constant) {
  return attribute_type(pool, constant) == pool->index_type
             ? i32_attribute(pool, integer_value(pool, constant))
             : constant;
}

IR_FUNCTION Term evaluate_indices(Unit *u, uint32_t evaluator, Term a, Term b) {
  if (evaluator_shape(evaluator).arity == 1) b = a;
  Term wide = evaluate_constants(u, evaluator, a, b, NONE);
  if (attribute_type(u->pool, a) != u->pool->index_type || !wide) return NONE;
  Term narrow = evaluate_constants(u, evaluator, narrow_index(u->pool, a), narrow_index(u->pool, b), NONE);
  return narrow == narrow_index(u->pool, wide) ? wide : NONE;
}
