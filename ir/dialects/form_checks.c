#include "ir/terms/form_checks.h"

#define CHECK_FILE(set) IR_FUNCTION const char *check_##set##_form(Pool *, Arena *, const Form *);
#include "check_files.def"
#undef CHECK_FILE

IR_FUNCTION const char *check_op_form(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = NULL;
#define CHECK_FILE(set) \
  if (!problem) problem = check_##set##_form(pool, scratch, form);
#include "check_files.def"
#undef CHECK_FILE
  return problem;
}

IR_FUNCTION bool may_have_same_shape(const Pool *pool, Term a, Term b) {
  if (!is_shaped(pool, a) && !is_shaped(pool, b)) return true;
  return kind_of(pool, a) == kind_of(pool, b) &&
         scalable_dimensions(pool, a) == scalable_dimensions(pool, b) && shapes_may_match(pool, a, b);
}

IR_FUNCTION bool are_memrefs_of_same_element(const Pool *pool, Term a, Term b) {
  return is_memref(pool, a) && is_memref(pool, b) &&
         may_be_same_type(pool, element_type(pool, a), element_type(pool, b));
}

IR_FUNCTION bool are_index_and_integer(const Pool *pool, Term a, Term b) {
  return a == pool->index_type ? is_integer(pool, b) : b == pool->index_type && is_integer(pool, a);
}

IR_FUNCTION const char *check_dynamic_sizes(const Pool *pool, const Form *form, uint32_t sizes) {
  if (!is_memref(pool, first_result_type(form))) return "must give a memref";
  return dynamic_count(shape_of(pool, first_result_type(form))) == sizes
             ? NULL
             : "needs an operand for each dynamic size";
}

IR_FUNCTION const char *check_memref_copy(Pool *pool, Arena *scratch, const Form *form) {
  const Term *types = form_operand_types(form).at + form->operand_count - 2;
  return are_memrefs_of_same_element(pool, types[0], types[1]) && shapes_may_match(pool, types[0], types[1])
             ? NULL
             : "needs memrefs of the same shape and element type";
}

IR_FUNCTION bool is_array_of_integers(const Pool *pool, Term array, Term type) {
  Span elements = term_children(pool, array);
  for (uint32_t i = 0; i < elements.count; i++)
    if (kind_of(pool, elements.at[i]) != ATTRIBUTE_INTEGER || attribute_type(pool, elements.at[i]) != type)
      return false;
  return kind_of(pool, array) == ATTRIBUTE_ARRAY;
}
