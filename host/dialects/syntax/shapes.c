#include "host/dialects/syntax/shapes.h"

#include "ir/dialects/memref/casts.h"

bool may_have_same_shape(const Pool *pool, Term a, Term b) {
  if (!is_shaped(pool, a) && !is_shaped(pool, b)) return true;
  return kind_of(pool, a) == kind_of(pool, b) &&
         scalable_dimensions(pool, a) == scalable_dimensions(pool, b) && shapes_may_match(pool, a, b);
}

bool are_memrefs_of_same_element(const Pool *pool, Term a, Term b) {
  return is_memref(pool, a) && is_memref(pool, b) &&
         may_be_same_type(pool, element_type(pool, a), element_type(pool, b));
}

bool are_index_and_integer(const Pool *pool, Term a, Term b) {
  return a == pool->index_type ? is_integer(pool, b) : b == pool->index_type && is_integer(pool, a);
}

const char *check_dynamic_sizes(const Pool *pool, const Form *form, uint32_t sizes) {
  if (!is_memref(pool, first_result_type(form))) return "must give a memref";
  return dynamic_count(shape_of(pool, first_result_type(form))) == sizes
             ? NULL
             : "needs an operand for each dynamic size";
}

const char *check_memref_copy(Pool *pool, Arena *scratch, const Form *form) {
  const Term *types = form_operand_types(form).at + form->operand_count - 2;
  return are_memrefs_of_same_element(pool, types[0], types[1]) && shapes_may_match(pool, types[0], types[1])
             ? NULL
             : "needs memrefs of the same shape and element type";
}
