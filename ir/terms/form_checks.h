// What makes a form valid beyond its op's row. Each ir/dialects/NAME/SET_checks.c defines `check_SET_form`,
// and the build finds it. A function named `check` gives NULL, or the rest of "'dialect.op' op ...".
#pragma once

#include "ir/terms/form.h"
#include "ir/terms/memref_types.h"

// The form must already fit its row: the number and classes of its types, and the kinds of its attributes.
IR_FUNCTION const char *check_op_form(Pool *pool, Arena *scratch, const Form *form);

IR_INLINE Term operand_type_at(const Form *form, uint32_t index) {
  return form_operand_types(form).at[index];
}
IR_INLINE Term first_result_type(const Form *form) {
  return form->result_count ? form_result_types(form).at[0] : NONE;
}

// Both are scalars, or the same kind of shaped type with sizes that may be equal.
IR_FUNCTION bool may_have_same_shape(const Pool *pool, Term a, Term b);

IR_FUNCTION bool are_memrefs_of_same_element(const Pool *pool, Term a, Term b);

// One is an index and the other an integer.
IR_FUNCTION bool are_index_and_integer(const Pool *pool, Term a, Term b);

// For an op that makes a memref from so many sizes.
IR_FUNCTION const char *check_dynamic_sizes(const Pool *pool, const Form *form, uint32_t sizes);

// For an op that copies between its last two operands.
IR_FUNCTION const char *check_memref_copy(Pool *pool, Arena *scratch, const Form *form);

// Whether a list of integers has one DYNAMIC for each of these operands.
IR_INLINE bool has_dynamic_count(const Pool *pool, Term integers, uint32_t operands) {
  return dynamic_count(term_integers(pool, integers)) == operands;
}

// Whether this is an array attribute whose elements are all integers of the type.
IR_FUNCTION bool is_array_of_integers(const Pool *pool, Term array, Term type);

// An attribute that is kept as text has its type as its last child.
IR_INLINE Term type_of_constant(const Pool *pool, Term value) {
  Span children = term_children(pool, value);
  bool is_typed_text = kind_of(pool, value) == ATTRIBUTE_OPAQUE && children.count &&
                       is_type(pool, children.at[children.count - 1]);
  return is_typed_text ? children.at[children.count - 1] : attribute_type(pool, value);
}
