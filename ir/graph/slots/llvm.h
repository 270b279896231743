// Where the ops of llvm keep their parts, and what the text of its types shows at a glance.
#pragma once

#include "ir/terms/form_checks.h"

enum { AGGREGATE_POSITION };
enum { GEP_INDICES, GEP_ELEMENT_TYPE };

// Stands for an operand among the indices of llvm.getelementptr. The others have at most so many bits.
#define GEP_DYNAMIC INT32_MIN
enum { GEP_CONSTANT_BITS = 29 };

// llvm.call and llvm.invoke.
enum {
  CALL_CALLEE = SEGMENT_SIZES + 1,
  CALL_VARIADIC_TYPE,
  CALL_ARGUMENT_ATTRIBUTES,
  CALL_RESULT_ATTRIBUTES
};

// After the slots that all functions have.
enum {
  LLVM_FUNCTION_LINKAGE = FUNCTION_RESULT_ATTRIBUTES + 1,
  LLVM_FUNCTION_COMDAT,
  LLVM_FUNCTION_PERSONALITY
};

// Whether a type is that of a dialect, and its text starts so.
IR_INLINE bool is_spelled_from(const Pool *pool, Term type, const char *start) {
  Text text = term_text(pool, type);
  text.length = MINIMUM(text.length, text_of(start).length);
  return kind_of(pool, type) == TYPE_OPAQUE && text_is(text, start);
}

IR_INLINE bool is_llvm_pointer(const Pool *pool, Term type) {
  return is_spelled_from(pool, type, "!llvm.ptr");
}

// Up to LLVM 20 a vector of pointers is a type of the dialect.
IR_INLINE bool is_llvm_vector(const Pool *pool, Term type) {
  return is_spelled_from(pool, type, "!llvm.vec<");
}

// Any dialect's type may be one, and so may the type of an unknown op's result.
IR_INLINE bool may_be_llvm_type(const Pool *pool, Term type) {
  if (is_vector(pool, type) && rank_of(pool, type) == 1) type = element_type(pool, type);
  return !type || is_float(pool, type) || kind_of(pool, type) == TYPE_OPAQUE ||
         (is_integer(pool, type) && signedness_of(pool, type) == SIGNLESS);
}

// Of a pointer or a vector of them; otherwise -1.
IR_INLINE int64_t llvm_address_space(const Pool *pool, Term type) {
  type = element_type(pool, type);
  if (!is_llvm_pointer(pool, type) && !is_llvm_vector(pool, type)) return -1;
  Text text = term_text(pool, type);
  uint32_t at = 0, space = 0;
  while (at + 3 <= text.length && !text_is(text_span(text.at + at, 3), "ptr")) at++;
  if (at + 3 > text.length) return -1;
  for (; at < text.length; at++)
    if (text.at[at] >= '0' && text.at[at] <= '9') space = space * 10 + (uint32_t)(text.at[at] - '0');
  return space;
}
