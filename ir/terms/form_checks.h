// What makes a form valid beyond its op's row. Each ir/dialects/NAME/SET_checks.c defines `check_SET_form`,
// and the build finds it. SET starts with the same letter as the names of the ops that it checks.
// A function named `check` gives NULL, or the rest of "'dialect.op' op ...".
#pragma once

#include "ir/terms/form.h"
#include "ir/terms/memref_types.h"

// The form must already fit its row: the number and classes of its types, and the kinds of its attributes.
IR_FUNCTION const char *check_op_form(Pool *pool, Arena *scratch, const Form *form);

// Ops like func.func start their slots with these.
enum { FUNCTION_NAME, FUNCTION_TYPE, FUNCTION_ARGUMENT_ATTRIBUTES, FUNCTION_RESULT_ATTRIBUTES };
enum { FUNCTION_VISIBILITY = FUNCTION_RESULT_ATTRIBUTES + 1 }; // Of func.func alone.

IR_INLINE Term operand_type_at(const Form *form, uint32_t index) {
  return form_operand_types(form).at[index];
}
IR_INLINE Term first_result_type(const Form *form) {
  return form->result_count ? form_result_types(form).at[0] : NONE;
}

IR_INLINE bool has_same_sizes(const Pool *pool, Term a, Term b) {
  return is_ranked(pool, a) == is_ranked(pool, b) && same_integers(shape_of(pool, a), shape_of(pool, b));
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

IR_INLINE bool is_power_of_two_above_zero(int64_t value) { return value > 0 && !(value & (value - 1)); }

// Older releases spell the lack of an alignment as 0.
IR_INLINE const char *check_alignment(const Pool *pool, const Form *form, uint32_t slot) {
  int64_t alignment = integer_value(pool, form_attribute(form, slot));
  return !alignment || is_power_of_two_above_zero(alignment) ? NULL : "needs a power of two as its alignment";
}

// An attribute that is kept as text can have several spellings.
IR_INLINE bool may_be_same_attribute(const Pool *pool, Term a, Term b) {
  return a == b || (has_opaque_part(pool, a) && has_opaque_part(pool, b));
}

// For an op that makes a memref, with so many operands for the symbols of its layout.
IR_FUNCTION const char *check_layout_symbols(const Pool *pool, const Form *form, uint32_t symbols);

// The attribute may be absent.
IR_FUNCTION const char *check_visibility(const Pool *pool, Term visibility);

// Whether each name in a dictionary starts with that of a dialect.
IR_FUNCTION bool has_only_dialect_names(const Pool *pool, Term dictionary);

// The type of an op like func.func, and the attributes of its arguments and results.
IR_FUNCTION const char *check_function_slots(const Pool *pool, const Form *form);

// Whether the innermost dimension of a memref surely has a stride other than 1.
IR_FUNCTION bool has_gaps_in_rows(const Pool *pool, Arena *scratch, Term memref);

// For an op whose first slot names a symbol of the nearest module.
IR_INLINE const char *check_flat_symbol(const Pool *pool, const Form *form) {
  return term_children(pool, form_attribute(form, 0)).count == 1 ? NULL : "needs a symbol without '::'";
}

// For an op whose first result shows the memory of its first operand.
IR_FUNCTION const char *check_memref_same_memory(const Pool *pool, const Form *form);

// Whether all but so many of the types are index.
IR_INLINE bool has_other_indices(const Pool *pool, Span types, uint32_t others) {
  for (uint32_t i = 0; i < types.count; i++) others += types.at[i] == pool->index_type;
  return others == types.count;
}
