// Building and taking apart the builtin attributes. A type is an attribute as it stands.
#pragma once

#include "ir/terms/types.h"

IR_INLINE int64_t sign_extend(uint64_t bits, uint32_t width) {
  if (width >= 64 || !width) return width ? (int64_t)bits : 0;
  return (int64_t)(bits << (64 - width)) >> (64 - width);
}

IR_INLINE uint64_t zero_extend(int64_t value, uint32_t width) {
  return width >= 64 ? (uint64_t)value : (uint64_t)value & ((1ULL << width) - 1);
}

// The 64-bit words that an integer or float attribute of this width has.
IR_INLINE uint32_t words_for_width(uint32_t width) { return width <= 64 ? 1 : (width + 63) / 64; }

// `value`, wrapped or sign-extended to the type. Scratch is used only past 64 bits.
IR_FUNCTION Term integer_attribute(Pool *pool, Arena *scratch, Term type, int64_t value);

IR_INLINE Term index_attribute(Pool *pool, int64_t value) {
  return integer_attribute(pool, NULL, pool->index_type, value);
}
IR_INLINE Term i64_attribute(Pool *pool, int64_t value) {
  return integer_attribute(pool, NULL, pool->i64_type, value);
}
IR_INLINE Term i32_attribute(Pool *pool, int64_t value) {
  return integer_attribute(pool, NULL, pool->i32_type, value);
}
IR_INLINE Term bool_attribute(Pool *pool, bool value) {
  return integer_attribute(pool, NULL, pool->i1_type, value);
}

// The low 64 bits, sign-extended, so `true` is -1. An absent attribute is 0.
IR_INLINE int64_t integer_value(const Pool *pool, Term attribute) {
  return attribute ? term_integers(pool, attribute).at[0] : 0;
}

// Whether this is an integer attribute whose signed value fits 64 bits.
IR_INLINE bool small_integer(const Pool *pool, Term attribute, int64_t *value) {
  if (kind_of(pool, attribute) != ATTRIBUTE_INTEGER) return false;
  Integers words = term_integers(pool, attribute);
  for (uint32_t i = 1; i < words.count; i++)
    if (words.at[i] != words.at[0] >> 63) return false;
  *value = words.at[0];
  return true;
}

// An op's slot holds an enumeration as an i64 attribute, and so a set of flags, except that none is absence.
IR_INLINE Term flags_attribute(Pool *pool, int64_t value) {
  return value ? i64_attribute(pool, value) : NONE;
}

// The type of an integer, float or dense attribute; otherwise NONE.
IR_FUNCTION Term attribute_type(const Pool *pool, Term attribute);

IR_INLINE Term string_attribute(Pool *pool, Text text) {
  return intern(pool, ATTRIBUTE_STRING, 0, span(NULL, 0), text.at, text.length);
}

IR_INLINE Term array_attribute(Pool *pool, Span elements) {
  return intern(pool, ATTRIBUTE_ARRAY, 0, elements, NULL, 0);
}

// `array<element: ...>`, which term_integers reads back.
IR_INLINE Term integers_attribute(Pool *pool, Term element, Integers values) {
  return intern(pool, ATTRIBUTE_INTEGERS, 0, span(&element, 1), values.at, (size_t)values.count * 8);
}

IR_FUNCTION Term strided_attribute(Pool *pool, Arena *scratch, int64_t offset, Integers strides);

// NONE if the dictionary, which may itself be NONE, has no such entry.
IR_FUNCTION Term dictionary_entry(const Pool *pool, Term dictionary, const char *name);

// The order of names in a dictionary.
IR_FUNCTION int compare_text(Text a, Text b);
