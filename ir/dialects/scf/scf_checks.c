#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_scf_index_cases(Pool *pool, Arena *scratch, const Form *form) {
  Integers cases = term_integers(pool, form_attribute(form, 0));
  if (cases.count + 1 != form->region_count) return "needs a region for each case";
  uint32_t size = 2 * cases.count + 1, *table = NEW_ZEROED(scratch, uint32_t, size);
  for (uint32_t i = 0; i < cases.count; i++) {
    uint32_t place = (uint32_t)((uint64_t)cases.at[i] * 0x9E3779B97F4A7C15ULL >> 32) % size;
    for (; table[place]; place = (place + 1) % size)
      if (cases.at[table[place] - 1] == cases.at[i]) return "has a duplicate case value";
    table[place] = i + 1;
  }
  return NULL;
}

IR_LOCAL const char *check_scf_reduce(Pool *pool, Arena *scratch, const Form *form) {
  return form->region_count == form->operand_count ? NULL : "needs a region for each operand";
}

IR_FUNCTION const char *check_scf_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_SCF_INDEX_SWITCH: return check_scf_index_cases(pool, scratch, form);
  case OP_SCF_REDUCE: return check_scf_reduce(pool, scratch, form);
  default: return NULL;
  }
}
