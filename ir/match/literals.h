// The numbers, types and attributes that rules spell out. A number stands for a scalar or a splat of any type
// that can hold it, as a signed or as an unsigned number, so in an i1 both 1 and -1 are true.
#pragma once

#include "ir/match/rule.h"

// The words of an integer attribute or of a splat of one, or NULL.
IR_FUNCTION const int64_t *uniform_words(Unit *u, Term constant);

IR_FUNCTION bool equals_wide_integer(Unit *u, Term constant, int64_t integer);

IR_INLINE bool equals_integer(Unit *u, Term constant, int64_t integer) {
  // Only a negative word can stand for another number, when that is read as unsigned.
  if (kind_of(u->pool, constant) == ATTRIBUTE_INTEGER && term_size(u->pool, constant) == 8) {
    int64_t word = integer_value(u->pool, constant);
    if (word == integer || word >= 0 || integer <= 0) return word == integer;
  }
  return equals_wide_integer(u, constant, integer);
}

// `bits` are an f64's. The sign of a zero counts, and any NaN equals any other.
IR_FUNCTION bool equals_float(Unit *u, Term constant, int64_t bits);

// Each gives NONE if the type has no such constant.
IR_FUNCTION Term number_of_type(Unit *u, int64_t number, Term type);
IR_FUNCTION Term float_of_type(Unit *u, int64_t bits, Term type);

// The number in an attribute, or DYNAMIC. An i1 counts as 0 or 1, and a unit attribute as 1.
IR_INLINE int64_t number_in_slot(const Pool *pool, Term attribute) {
  int64_t number = 1;
  if (attribute != pool->unit_attribute && !small_integer(pool, attribute, &number)) return DYNAMIC;
  Term type = term_child(pool, attribute, 0);
  if (number >= 0 || (type != pool->i1_type && signedness_of(pool, type) != UNSIGNED)) return number;
  return bit_width(pool, type) < 64 ? (int64_t)zero_extend(number, bit_width(pool, type)) : DYNAMIC;
}

// One term in a list in which children come before their parent. It is followed by its data, in whole words.
// A kind of TERM_ABSENT stands for NONE.
typedef struct {
  uint32_t kind, detail, child_count, size;
} ListedTerm;

IR_FUNCTION Term intern_listed(Pool *pool, Arena *scratch, Span words);
