#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_math_integer_power(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  return may_have_same_shape(pool, types.at[0], types.at[1]) ? NULL
                                                             : "requires the same shape for both operands";
}

IR_FUNCTION const char *check_math_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_MATH_FPOWI: return check_math_integer_power(pool, scratch, form);
  default: return NULL;
  }
}
