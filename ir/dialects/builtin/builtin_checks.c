#include "ir/terms/form_checks.h"

enum { MODULE_VISIBILITY = 1 };

IR_FUNCTION const char *check_builtin_form(Pool *pool, Arena *scratch, const Form *form) {
  if (form->opcode == OP_BUILTIN_CAST) return form->result_count ? NULL : "needs at least one result";
  if (form->opcode != OP_BUILTIN_MODULE) return NULL;
  if (!has_only_dialect_names(pool, form->extra)) return "has an attribute whose name lacks a dialect prefix";
  return check_visibility(pool, form_attribute(form, MODULE_VISIBILITY));
}
