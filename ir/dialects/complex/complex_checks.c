#include "ir/terms/form_checks.h"

// NONE for a type that is not complex.
IR_INLINE Term complex_part_type(const Pool *pool, Term type) {
  return kind_of(pool, type) == TYPE_COMPLEX ? term_child(pool, type, 0) : NONE;
}

IR_LOCAL const char *check_complex_constant(const Pool *pool, const Form *form) {
  Span parts = term_children(pool, form_attribute(form, 0));
  Term type = complex_part_type(pool, first_result_type(form));
  return parts.count == 2 && attribute_type(pool, parts.at[0]) == type &&
                 attribute_type(pool, parts.at[1]) == type
             ? NULL
             : "needs two numbers of the type of its parts";
}

IR_LOCAL const char *check_complex_bitcast(const Pool *pool, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (from == to) return NULL;
  Term part = complex_part_type(pool, from) ? complex_part_type(pool, from) : complex_part_type(pool, to);
  Term whole = complex_part_type(pool, from) ? to : from;
  if (!part || !(is_integer(pool, whole) || is_float(pool, whole)))
    return "must cast between a complex number and an integer or a float";
  return 2 * bit_width(pool, part) == bit_width(pool, whole) ? NULL : "must keep the number of bits";
}

IR_FUNCTION const char *check_complex_form(Pool *pool, Arena *scratch, const Form *form) {
  Text name = text_of(opcode_name((Opcode)form->opcode));
  if (!text_is(text_span(name.at, MINIMUM(name.length, sizeof "complex." - 1)), "complex.")) return NULL;
  if (form->opcode == OP_COMPLEX_CONSTANT) return check_complex_constant(pool, form);
  if (form->opcode == OP_COMPLEX_BITCAST) return check_complex_bitcast(pool, form);
  Term number = form->opcode == OP_COMPLEX_CREATE ? first_result_type(form) : operand_type_at(form, 0);
  return is_float(pool, complex_part_type(pool, number)) ? NULL
                                                         : "needs complex numbers whose parts are floats";
}
