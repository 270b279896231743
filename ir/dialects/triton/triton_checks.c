#include "ir/terms/form_checks.h"

IR_LOCAL bool is_static_tensor(const Pool *pool, Term type) {
  return is_tensor(pool, type) && element_count(pool, type) != DYNAMIC;
}

IR_LOCAL const char *check_triton_elements(const Pool *pool, Term element, Term result) {
  if (!is_static_tensor(pool, result)) return "needs a tensor of known shape as its result";
  return may_be_same_type(pool, element, element_type(pool, result)) ? NULL : "must keep the element type";
}

IR_LOCAL const char *check_triton_splat(Pool *pool, Arena *scratch, const Form *form) {
  return check_triton_elements(pool, form_operand_types(form).at[0], form_result_types(form).at[0]);
}

IR_LOCAL const char *check_triton_broadcast(Pool *pool, Arena *scratch, const Form *form) {
  Term source = form_operand_types(form).at[0], result = form_result_types(form).at[0];
  Integers from = shape_of(pool, source), to = shape_of(pool, result);
  if (!is_static_tensor(pool, source) || from.count != to.count) return "needs a tensor of its result's rank";
  for (uint32_t i = 0; i < from.count; i++)
    if (from.at[i] != 1 && from.at[i] != to.at[i]) return "can only repeat dimensions of size 1";
  return check_triton_elements(pool, element_type(pool, source), result);
}

IR_LOCAL const char *check_triton_expand_dims(Pool *pool, Arena *scratch, const Form *form) {
  Term source = form_operand_types(form).at[0], result = form_result_types(form).at[0];
  Integers from = shape_of(pool, source), to = shape_of(pool, result);
  int64_t axis = integer_value(pool, form_attribute(form, 0));
  bool fits = is_static_tensor(pool, source) && to.count == from.count + 1 && axis >= 0 && axis < to.count;
  for (uint32_t i = 0; fits && i < to.count; i++)
    fits = to.at[i] == (i == axis ? 1 : from.at[i - (i > axis)]);
  return fits ? check_triton_elements(pool, element_type(pool, source), result)
              : "must add a dimension of size 1 at its axis";
}

IR_LOCAL const char *check_triton_trans(Pool *pool, Arena *scratch, const Form *form) {
  Integers from = shape_of(pool, operand_type_at(form, 0)), to = shape_of(pool, first_result_type(form));
  Integers order = term_integers(pool, form_attribute(form, 0));
  bool fits = from.count == to.count && order.count == to.count,
       *is_taken = NEW_ZEROED(scratch, bool, to.count);
  for (uint32_t i = 0; fits && i < to.count; i++) {
    int64_t source = order.at[i];
    fits = source >= 0 && source < to.count && !is_taken[source] && from.at[source] == to.at[i];
    if (fits) is_taken[source] = true;
  }
  return fits ? NULL : "must permute its operand's dimensions as its order says";
}

IR_FUNCTION const char *check_triton_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_TT_SPLAT: return check_triton_splat(pool, scratch, form);
  case OP_TT_BROADCAST: return check_triton_broadcast(pool, scratch, form);
  case OP_TT_EXPAND_DIMS: return check_triton_expand_dims(pool, scratch, form);
  case OP_TT_TRANS: return check_triton_trans(pool, scratch, form);
  default: return NULL;
  }
}
