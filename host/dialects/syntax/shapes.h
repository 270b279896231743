// What the checks of several dialects ask about types. Those named `check` give NULL, or what is wrong.
#pragma once

#include "ir/terms/form.h"
#include "ir/terms/types.h"

static inline Term operand_type_at(const Form *form, uint32_t index) {
  return form_operand_types(form).at[index];
}
static inline Term first_result_type(const Form *form) {
  return form->result_count ? form_result_types(form).at[0] : NONE;
}

// Both are scalars, or the same kind of shaped type with sizes that may be equal.
bool may_have_same_shape(const Pool *pool, Term a, Term b);

bool are_memrefs_of_same_element(const Pool *pool, Term a, Term b);

// One is an index and the other an integer.
bool are_index_and_integer(const Pool *pool, Term a, Term b);

// For an op that makes a memref from so many sizes.
const char *check_dynamic_sizes(const Pool *pool, const Form *form, uint32_t sizes);

// For an op that copies between its last two operands.
const char *check_memref_copy(Pool *pool, Arena *scratch, const Form *form);
