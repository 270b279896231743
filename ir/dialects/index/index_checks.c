#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_index_cast(Pool *pool, Arena *scratch, const Form *form) {
  return are_index_and_integer(pool, operand_type_at(form, 0), first_result_type(form))
             ? NULL
             : "must cast between an integer and an index";
}

IR_FUNCTION const char *check_index_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_INDEX_CASTS:
  case OP_INDEX_CASTU: return check_index_cast(pool, scratch, form);
  default: return NULL;
  }
}
