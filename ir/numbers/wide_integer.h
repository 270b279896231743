// Two's-complement arithmetic at any width, on the words of integer attributes: lowest first, and
// sign-extended from the width. A result never shares memory with an operand.
#pragma once

#include "ir/terms/attributes.h"

typedef enum {
  INTEGER_ADD,
  INTEGER_SUBTRACT,
  INTEGER_MULTIPLY,
  INTEGER_MULTIPLY_HIGH_SIGNED,
  INTEGER_MULTIPLY_HIGH_UNSIGNED,
  INTEGER_AND,
  INTEGER_OR,
  INTEGER_XOR,
  INTEGER_MAXIMUM_SIGNED,
  INTEGER_MAXIMUM_UNSIGNED,
  INTEGER_MINIMUM_SIGNED,
  INTEGER_MINIMUM_UNSIGNED,
  INTEGER_SHIFT_LEFT,
  INTEGER_SHIFT_RIGHT_SIGNED,
  INTEGER_SHIFT_RIGHT_UNSIGNED,
  INTEGER_DIVIDE_SIGNED,
  INTEGER_CEIL_DIVIDE_SIGNED,
  INTEGER_FLOOR_DIVIDE_SIGNED,
  INTEGER_REMAINDER_SIGNED,
  INTEGER_DIVIDE_UNSIGNED,
  INTEGER_CEIL_DIVIDE_UNSIGNED,
  INTEGER_REMAINDER_UNSIGNED,
} IntegerOperation;

// As arith.cmpi and index.cmp number them.
typedef enum {
  PREDICATE_EQ,
  PREDICATE_NE,
  PREDICATE_SLT,
  PREDICATE_SLE,
  PREDICATE_SGT,
  PREDICATE_SGE,
  PREDICATE_ULT,
  PREDICATE_ULE,
  PREDICATE_UGT,
  PREDICATE_UGE,
} IntegerPredicate;

IR_INLINE bool wide_is_negative(const int64_t *words, uint32_t width) {
  return words[words_for_width(width) - 1] < 0;
}

// Wraps on overflow. False for a division by zero, for a shift by the width or more, and for a product or
// quotient of two numbers that are both beyond some 65,000 bits, whose cost is quadratic.
IR_FUNCTION bool compute_integer(Arena *scratch, IntegerOperation operation, uint32_t width, const int64_t *a,
                                 const int64_t *b, int64_t *result);

// Whether a sum, difference or product wraps, or is too large to tell.
IR_FUNCTION bool integer_overflows(Arena *scratch, IntegerOperation operation, bool is_signed, uint32_t width,
                                   const int64_t *a, const int64_t *b);

IR_FUNCTION bool compare_integers(IntegerPredicate predicate, uint32_t width, const int64_t *a,
                                  const int64_t *b);

// Extends or truncates.
IR_FUNCTION void resize_integer(const int64_t *from, uint32_t from_width, bool is_signed, int64_t *to,
                                uint32_t to_width);

// Whether this is `value`, wrapped or sign-extended to the width.
IR_FUNCTION bool integer_equals(uint32_t width, const int64_t *words, int64_t value);

// Whether this is the greatest signed number of its width, or the least.
IR_FUNCTION bool is_signed_limit(uint32_t width, const int64_t *words, bool greatest);

// a P b is not (a inverted(P) b), and is b mirrored(P) a.
IR_FUNCTION IntegerPredicate inverted_predicate(IntegerPredicate predicate);
IR_FUNCTION IntegerPredicate mirrored_predicate(IntegerPredicate predicate);

IR_FUNCTION bool holds_for_equals(IntegerPredicate predicate);
