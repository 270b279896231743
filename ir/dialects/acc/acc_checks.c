#include "ir/graph/slots/acc.h"
#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_acc_environment(Pool *pool, Arena *scratch, const Form *form) {
  for (uint32_t slot = ASYNC_DEVICE_TYPES; slot <= WAIT_ONLY; slot++)
    if (slot != WAIT_LIST_SIZES && form_attribute(form, slot) &&
        kind_of(pool, form_attribute(form, slot)) != ATTRIBUTE_ARRAY)
      return "needs arrays as its device types and as 'hasWaitDevnum'";
  Span has_devices = term_children(pool, form_attribute(form, WAIT_HAS_DEVICE));
  for (uint32_t i = 0; i < has_devices.count; i++)
    if (kind_of(pool, has_devices.at[i]) != ATTRIBUTE_INTEGER) return "needs booleans in 'hasWaitDevnum'";
  if (!form_attribute(form, WAIT_LIST_SIZES)) return NULL;
  Integers sizes = term_integers(pool, form_attribute(form, WAIT_LIST_SIZES));
  int64_t rest = form_segment(pool, form, ENVIRONMENT_WAITS).count;
  for (uint32_t i = 0; i < sizes.count && rest >= 0; i++) rest = sizes.at[i] > 0 ? rest - sizes.at[i] : -1;
  return rest ? "has lists of waits that do not match its operands" : NULL;
}

IR_LOCAL const char *check_acc_wait(Pool *pool, Arena *scratch, const Form *form) {
  return form_attribute(form, WAIT_IS_ASYNC) && form_segment(pool, form, WAIT_ASYNC_QUEUE).count
             ? "cannot be 'async' both with and without a queue"
             : NULL;
}

IR_FUNCTION const char *check_acc_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_ACC_UPDATE:
  case OP_ACC_KERNEL_ENVIRONMENT: return check_acc_environment(pool, scratch, form);
  case OP_ACC_WAIT: return check_acc_wait(pool, scratch, form);
  default: return NULL;
  }
}
