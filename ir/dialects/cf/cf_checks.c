#include "ir/dialects/cf/checks.h"

IR_FUNCTION const char *check_cf_switch(Pool *pool, Arena *scratch, const Form *form) {
  Term flag = form_operand_types(form).at[SWITCH_FLAG], values = form_attribute(form, SWITCH_CASE_VALUES);
  Integers sizes = term_integers(pool, form_attribute(form, SWITCH_CASE_SIZES));
  if (!is_integer(pool, flag)) return "needs an integer as its flag";
  int64_t rest = form_segment(pool, form, SWITCH_CASE_OPERANDS).count;
  for (uint32_t i = 0; i < sizes.count && rest >= 0; i++) rest = sizes.at[i] < 0 ? -1 : rest - sizes.at[i];
  if (rest || sizes.count != form->successor_count - 1)
    return "has 'case_operand_segments' that do not match its cases and operands";
  if (!values) return sizes.count ? "needs a value for each case" : NULL;
  Term type = attribute_type(pool, values);
  if (kind_of(pool, values) != ATTRIBUTE_DENSE || element_type(pool, type) != flag)
    return "needs case values of the type of its flag";
  return element_count(pool, type) == sizes.count ? NULL : "needs a value for each case";
}

IR_FUNCTION const char *check_cf_weights(Pool *pool, Arena *scratch, const Form *form) {
  uint32_t count = term_integers(pool, form_attribute(form, BRANCH_WEIGHTS)).count;
  return !count || count == 2 ? NULL : "needs a branch weight for each successor";
}

IR_FUNCTION const char *check_cf_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_CF_COND_BR: return check_cf_weights(pool, scratch, form);
  case OP_CF_SWITCH: return check_cf_switch(pool, scratch, form);
  default: return NULL;
  }
}
