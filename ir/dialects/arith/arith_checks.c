#include "ir/terms/dense.h"
#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_float_conversion(Pool *pool, Arena *scratch, const Form *form) {
  Span operands = form_operand_types(form);
  Term from = operands.at[0], to = form_result_types(form).at[0], scale = operands.at[operands.count - 1];
  if (!has_same_sizes(pool, from, to) || !may_have_same_shape(pool, from, to))
    return "requires the same shape for its operand and result";
  return is_shaped(pool, scale) && !may_have_same_shape(pool, scale, to)
             ? "requires a scalar scale, or one of the shape of its result"
             : NULL;
}

IR_LOCAL int added_width(const Pool *pool, const Form *form) {
  return (int)bit_width(pool, element_type(pool, form_result_types(form).at[0])) -
         (int)bit_width(pool, element_type(pool, form_operand_types(form).at[0]));
}

IR_LOCAL const char *check_float_extension(Pool *pool, Arena *scratch, const Form *form) {
  return added_width(pool, form) <= 0 ? "result type must be wider than operand type"
                                      : check_float_conversion(pool, scratch, form);
}

IR_LOCAL const char *check_float_truncation(Pool *pool, Arena *scratch, const Form *form) {
  return added_width(pool, form) >= 0 ? "result type must be shorter than operand type"
                                      : check_float_conversion(pool, scratch, form);
}

IR_LOCAL const char *check_arith_constant(Pool *pool, Arena *scratch, const Form *form) {
  Term type = form_result_types(form).at[0];
  if (!may_be_same_type(pool, type, type_of_constant(pool, form_attribute(form, 0))))
    return "has a value of another type than its result";
  if (scalable_dimensions(pool, type) && kind_of(pool, form_attribute(form, 0)) == ATTRIBUTE_DENSE &&
      !is_splat(pool, form_attribute(form, 0)))
    return "needs a splat as the value of a scalable vector";
  return signedness_of(pool, type) != SIGNLESS ? "integer return type must be signless" : NULL;
}

IR_LOCAL bool casts_between(const Pool *pool, Opcode opcode, Term from, Term to) {
  if (signedness_of(pool, from) != SIGNLESS || signedness_of(pool, to) != SIGNLESS) return false;
  uint32_t from_width = bit_width(pool, from), to_width = bit_width(pool, to);
  switch (opcode) {
  case OP_ARITH_EXTUI:
  case OP_ARITH_EXTSI: return from_width < to_width;
  case OP_ARITH_TRUNCI: return from_width > to_width;
  case OP_ARITH_BITCAST:
    return (is_integer(pool, from) || is_float(pool, from)) && (is_integer(pool, to) || is_float(pool, to)) &&
           from_width == to_width;
  default: return are_index_and_integer(pool, from, to);
  }
}

IR_LOCAL const char *check_arith_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = form_operand_types(form).at[0], to = form_result_types(form).at[0];
  if ((is_tensor(pool, from) && !has_same_sizes(pool, from, to)) || !may_have_same_shape(pool, from, to))
    return "requires the same shape for its operand and result";
  return casts_between(pool, (Opcode)form->opcode, element_type(pool, from), element_type(pool, to))
             ? NULL
             : "has operand and result types that are cast incompatible";
}

IR_LOCAL const char *check_arith_select(Pool *pool, Arena *scratch, const Form *form) {
  Term condition = form_operand_types(form).at[0], type = form_result_types(form).at[0];
  return condition == pool->i1_type ||
                 may_be_same_type(pool, condition, with_element(pool, type, pool->i1_type))
             ? NULL
             : "expects a condition of i1, or of the shape of its result";
}

IR_FUNCTION const char *check_arith_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_ARITH_UITOFP:
  case OP_ARITH_SITOFP:
  case OP_ARITH_FPTOUI:
  case OP_ARITH_FPTOSI: return check_float_conversion(pool, scratch, form);
  case OP_ARITH_EXTF:
  case OP_ARITH_SCALING_EXTF: return check_float_extension(pool, scratch, form);
  case OP_ARITH_TRUNCF:
  case OP_ARITH_SCALING_TRUNCF: return check_float_truncation(pool, scratch, form);
  case OP_ARITH_EXTUI:
  case OP_ARITH_EXTSI:
  case OP_ARITH_TRUNCI:
  case OP_ARITH_INDEX_CAST:
  case OP_ARITH_INDEX_CASTUI:
  case OP_ARITH_BITCAST: return check_arith_cast(pool, scratch, form);
  case OP_ARITH_SELECT: return check_arith_select(pool, scratch, form);
  case OP_ARITH_CONSTANT: return check_arith_constant(pool, scratch, form);
  default: return NULL;
  }
}
