#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_func_indirect_call(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  bool fits = may_be_same_types(pool, function_inputs(pool, types.at[0]), span_from(types, 1)) &&
              may_be_same_types(pool, function_results(pool, types.at[0]), form_result_types(form));
  return fits ? NULL : "has operands or results that do not match the type of its callee";
}

IR_LOCAL const char *check_function_constant(Pool *pool, Arena *scratch, const Form *form) {
  return kind_of(pool, first_result_type(form)) == TYPE_FUNCTION ? check_flat_symbol(pool, form)
                                                                 : "needs a function type";
}

IR_LOCAL const char *check_func_definition(const Pool *pool, const Form *form) {
  const char *problem = check_function_slots(pool, form);
  return problem ? problem : check_visibility(pool, form_attribute(form, FUNCTION_VISIBILITY));
}

IR_FUNCTION const char *check_func_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_FUNC_CONSTANT: return check_function_constant(pool, scratch, form);
  case OP_FUNC_CALL_INDIRECT: return check_func_indirect_call(pool, scratch, form);
  case OP_FUNC_FUNC: return check_func_definition(pool, form);
  case OP_FUNC_CALL: return check_flat_symbol(pool, form);
  default: return NULL;
  }
}
