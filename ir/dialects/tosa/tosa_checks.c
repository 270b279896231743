#include "ir/graph/slots/tosa.h"
#include "ir/terms/form_checks.h"

// The N of `!tosa.shape<N>`, or DYNAMIC for any other type.
IR_LOCAL int64_t tosa_shape_length(const Pool *pool, Term type) {
  Text text = term_text(pool, kind_of(pool, type) == TYPE_OPAQUE ? type : NONE);
  uint32_t at = sizeof TOSA_SHAPE_OPENING - 1;
  if (text.length < at + 2 || text.length > at + 9 || !text_is(text_span(text.at, at), TOSA_SHAPE_OPENING))
    return DYNAMIC;
  int64_t length = 0;
  for (; text.at[at] >= '0' && text.at[at] <= '9' && at + 1 < text.length; at++)
    length = length * 10 + text.at[at] - '0';
  return at + 1 == text.length ? length : DYNAMIC;
}

IR_INLINE bool tosa_sizes_may_match(int64_t a, int64_t b) { return a == b || a == DYNAMIC || b == DYNAMIC; }

// Whether the ranked ones among the first operands have the rank of the result, and of each other.
IR_LOCAL bool has_one_tosa_rank(const Pool *pool, const Form *form, uint32_t operands) {
  Term ranked = first_result_type(form);
  for (uint32_t i = 0; i < operands; i++) {
    Term type = operand_type_at(form, i);
    if (!is_ranked(pool, type)) continue;
    if (is_ranked(pool, ranked) && rank_of(pool, ranked) != rank_of(pool, type)) return false;
    ranked = type;
  }
  return true;
}

IR_LOCAL const char *check_tosa_broadcast(const Pool *pool, const Form *form, uint32_t operands) {
  if (!has_one_tosa_rank(pool, form, operands)) return "needs operands of its result's rank";
  Integers to = shape_of(pool, first_result_type(form));
  for (uint32_t i = 0; i < operands; i++) {
    Integers from = shape_of(pool, operand_type_at(form, i));
    for (uint32_t j = 0; j < MINIMUM(from.count, to.count); j++)
      if (from.at[j] != 1 && !tosa_sizes_may_match(from.at[j], to.at[j]))
        return "can only broadcast dimensions of size 1";
  }
  return NULL;
}

IR_INLINE bool keeps_tosa_element(const Pool *pool, const Form *form, uint32_t operand) {
  return may_be_same_type(pool, element_type(pool, operand_type_at(form, operand)),
                          element_type(pool, first_result_type(form)));
}

// For an op that moves or combines the elements of its first operands, and keeps their rank.
IR_LOCAL const char *check_tosa_layout(const Pool *pool, const Form *form, uint32_t operands) {
  for (uint32_t i = 0; i < operands; i++)
    if (!keeps_tosa_element(pool, form, i)) return "must keep the element type";
  return has_one_tosa_rank(pool, form, operands) ? NULL : "must keep the rank";
}

// Its other operands, up to `end`, are shapes with so many numbers for each dimension.
IR_LOCAL const char *check_tosa_window(const Pool *pool, const Form *form, uint32_t end, int64_t factor) {
  Term source = operand_type_at(form, 0);
  for (uint32_t i = 1; i < end && is_ranked(pool, source); i++)
    if (tosa_shape_length(pool, operand_type_at(form, i)) != factor * rank_of(pool, source))
      return "needs shapes whose lengths suit its input's rank";
  return check_tosa_layout(pool, form, 1);
}

IR_LOCAL const char *check_tosa_axis(const Pool *pool, const Form *form) {
  int64_t axis = integer_value(pool, form_attribute(form, TOSA_AXIS));
  if (!form->operand_count) return "needs an input";
  for (uint32_t i = 0; i < form->operand_count; i++) {
    Term type = operand_type_at(form, i);
    if (axis < 0 || (is_ranked(pool, type) && axis >= rank_of(pool, type)))
      return "has an axis past its rank";
  }
  return form->opcode == OP_TOSA_ARGMAX ? NULL : check_tosa_layout(pool, form, form->operand_count);
}

IR_LOCAL const char *check_tosa_concat(const Pool *pool, const Form *form) {
  const char *problem = check_tosa_axis(pool, form);
  Integers to = shape_of(pool, first_result_type(form));
  int64_t axis = integer_value(pool, form_attribute(form, TOSA_AXIS));
  for (uint32_t i = 0; !problem && i < form->operand_count; i++) {
    Integers from = shape_of(pool, operand_type_at(form, i));
    for (uint32_t j = 0; j < MINIMUM(from.count, to.count); j++)
      if ((j != axis || form->operand_count == 1) && !tosa_sizes_may_match(from.at[j], to.at[j]))
        return "needs inputs with its result's sizes, except along its axis";
  }
  return problem;
}

IR_LOCAL const char *check_tosa_transpose(const Pool *pool, Arena *scratch, const Form *form) {
  Integers order = term_integers(pool, form_attribute(form, TOSA_PERMUTATION));
  Integers from = shape_of(pool, operand_type_at(form, 0)), to = shape_of(pool, first_result_type(form));
  if ((from.count && from.count != order.count) || (to.count && to.count != order.count))
    return "needs a permutation as long as its rank";
  bool *is_taken = NEW_ZEROED(scratch, bool, order.count);
  for (uint32_t i = 0; i < order.count; i++) {
    if ((uint64_t)order.at[i] >= order.count || is_taken[order.at[i]]) return "needs a permutation";
    is_taken[order.at[i]] = true;
    if (from.count && to.count && !tosa_sizes_may_match(from.at[order.at[i]], to.at[i]))
      return "needs a result with the permuted sizes";
  }
  return NULL;
}

IR_LOCAL const char *check_tosa_reshape(const Pool *pool, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (is_ranked(pool, to) && tosa_shape_length(pool, operand_type_at(form, 1)) != rank_of(pool, to))
    return "needs a shape as long as its result's rank";
  return keeps_tosa_element(pool, form, 0) &&
                 tosa_sizes_may_match(element_count(pool, from), element_count(pool, to))
             ? NULL
             : "must keep the type and the number of its elements";
}

IR_LOCAL const char *check_tosa_clamp(const Pool *pool, const Form *form) {
  Term element = element_type(pool, first_result_type(form));
  Term type = attribute_type(pool, form_attribute(form, TOSA_CLAMP_LEAST));
  bool fits = (is_float(pool, type) || is_integer(pool, type)) &&
              type == attribute_type(pool, form_attribute(form, TOSA_CLAMP_GREATEST)) &&
              (type == element || kind_of(pool, element) == TYPE_OPAQUE);
  return fits ? NULL : "needs bounds of its element type";
}

IR_LOCAL const char *check_tosa_constant(const Pool *pool, const Form *form) {
  Term own = type_of_constant(pool, form_attribute(form, 0)), type = first_result_type(form);
  if (form->opcode == OP_TOSA_CONST)
    return is_tensor(pool, own) && has_same_sizes(pool, own, type) &&
                   (has_opaque_part(pool, type) || element_type(pool, own) == element_type(pool, type))
               ? NULL
               : "needs values of its result's type";
  return rank_of(pool, own) == 1 && element_type(pool, own) == pool->index_type &&
                 tosa_shape_length(pool, type) == element_count(pool, own)
             ? NULL
             : "needs an index for each dimension of its shape";
}

IR_INLINE const char *check_tosa_padding(const Pool *pool, const Form *form, uint32_t slot) {
  return term_integers(pool, form_attribute(form, slot)).count == 4 ? NULL : "needs four numbers in 'pad'";
}

IR_FUNCTION const char *check_tosa_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_TOSA_ADD:
  case OP_TOSA_BITWISE_AND:
  case OP_TOSA_BITWISE_OR:
  case OP_TOSA_BITWISE_XOR:
  case OP_TOSA_EQUAL:
  case OP_TOSA_GREATER:
  case OP_TOSA_GREATER_EQUAL:
  case OP_TOSA_INTDIV:
  case OP_TOSA_LOGICAL_AND:
  case OP_TOSA_LOGICAL_OR:
  case OP_TOSA_LOGICAL_XOR:
  case OP_TOSA_MAXIMUM:
  case OP_TOSA_MINIMUM:
  case OP_TOSA_MUL:
  case OP_TOSA_SUB: return check_tosa_broadcast(pool, form, 2);
  case OP_TOSA_SELECT:
    return keeps_tosa_element(pool, form, 1) && keeps_tosa_element(pool, form, 2)
               ? check_tosa_broadcast(pool, form, 3)
               : "needs choices of its result's element type";
  case OP_TOSA_ARGMAX:
  case OP_TOSA_REDUCE_ALL:
  case OP_TOSA_REDUCE_ANY:
  case OP_TOSA_REDUCE_MAX:
  case OP_TOSA_REDUCE_MIN:
  case OP_TOSA_REDUCE_PRODUCT:
  case OP_TOSA_REDUCE_SUM:
  case OP_TOSA_REVERSE: return check_tosa_axis(pool, form);
  case OP_TOSA_CONCAT: return check_tosa_concat(pool, form);
  case OP_TOSA_TRANSPOSE: return check_tosa_transpose(pool, scratch, form);
  case OP_TOSA_RESHAPE: return check_tosa_reshape(pool, form);
  case OP_TOSA_SLICE: return check_tosa_window(pool, form, 3, 1);
  case OP_TOSA_TILE: return check_tosa_window(pool, form, 2, 1);
  case OP_TOSA_PAD: return check_tosa_window(pool, form, 2, 2);
  case OP_TOSA_CLAMP: return check_tosa_clamp(pool, form);
  case OP_TOSA_CONST:
  case OP_TOSA_CONST_SHAPE: return check_tosa_constant(pool, form);
  case OP_TOSA_CONV2D:
  case OP_TOSA_DEPTHWISE_CONV2D: return check_tosa_padding(pool, form, TOSA_CONVOLUTION_PADDING);
  case OP_TOSA_MAX_POOL2D:
    return term_integers(pool, form_attribute(form, TOSA_POOL_KERNEL)).count == 2
               ? check_tosa_padding(pool, form, TOSA_POOL_PADDING)
               : "needs two numbers in 'kernel'";
  default: return NULL;
  }
}
