#include "ir/match/literals.h"

#include "ir/numbers/float_encoding.h"
#include "ir/numbers/wide_integer.h"

IR_FUNCTION const int64_t *uniform_words(Unit *u, Term constant) {
  if (kind_of(u->pool, constant) == ATTRIBUTE_INTEGER) return term_integers(u->pool, constant).at;
  if (!is_splat(u->pool, constant)) return NULL;
  Term element = element_type(u->pool, attribute_type(u->pool, constant));
  if (!is_integer(u->pool, element) && element != u->pool->index_type) return NULL;
  int64_t *words = NEW_ARRAY(&u->scratch, int64_t, words_for_width(bit_width(u->pool, element)));
  load_scalar(u->pool, element, (const uint8_t *)term_data(u->pool, constant), words);
  return words;
}

IR_INLINE bool fits_width(int64_t number, uint32_t width) {
  return sign_extend((uint64_t)number, width) == number || zero_extend(number, width) == (uint64_t)number;
}

IR_FUNCTION bool equals_wide_integer(Unit *u, Term constant, int64_t integer) {
  const int64_t *words = uniform_words(u, constant);
  uint32_t width = bit_width(u->pool, element_type(u->pool, attribute_type(u->pool, constant)));
  return words && fits_width(integer, width) && integer_equals(width, words, integer);
}

IR_FUNCTION bool equals_float(Unit *u, Term constant, int64_t bits) {
  Term scalar = scalar_or_splat(u->pool, &u->scratch, constant);
  if (kind_of(u->pool, scalar) != ATTRIBUTE_FLOAT) return false;
  // Most constants are a normal f32, whose bits widen exactly.
  uint64_t word = (uint64_t)integer_value(u->pool, scalar), exponent = word >> 23 & 255;
  if (float_format_of(u->pool, attribute_type(u->pool, scalar)) == FLOAT_F32 && exponent && exponent != 255)
    return (uint64_t)bits ==
           ((word >> 31 & 1) << 63 | (exponent + 1023 - 127) << 52 | (word & 0x7FFFFF) << 29);
  Real x = float_of_words(u->pool, attribute_type(u->pool, scalar), term_integers(u->pool, scalar).at),
       y = decode_float(FLOAT_F64, (uint64_t)bits);
  return y.kind == REAL_NAN ? x.kind == REAL_NAN
                            : x.negative == y.negative && real_compare(x, y) == REAL_EQUAL;
}

IR_INLINE bool has_constants(const Pool *pool, Term type) {
  return !is_memref(pool, type) && element_count(pool, type) != DYNAMIC;
}

IR_LOCAL Term real_of_type(Unit *u, Real x, Term type) {
  Term element = element_type(u->pool, type);
  if (!is_float(u->pool, element) || !has_constants(u->pool, type)) return NONE;
  EncodedFloat encoded = encode_float(float_format_of(u->pool, element), x, TO_NEAREST_EVEN);
  if (encoded.status == ENCODED_MEANINGLESS) return NONE;
  int64_t words[2];
  store_float_words(u->pool, element, encoded.bits, words);
  return splat_attribute(u->pool, &u->scratch, type, scalar_attribute(u->pool, element, words));
}

IR_FUNCTION Term number_of_type(Unit *u, int64_t number, Term type) {
  Term element = element_type(u->pool, type);
  if (number == DYNAMIC) return NONE;
  if (!is_integer(u->pool, element) && element != u->pool->index_type)
    return real_of_type(u, real_of(number), type);
  if (!has_constants(u->pool, type) || !fits_width(number, bit_width(u->pool, element))) return NONE;
  return integer_or_splat(u, type, number);
}

IR_FUNCTION Term float_of_type(Unit *u, int64_t bits, Term type) {
  return real_of_type(u, decode_float(FLOAT_F64, (uint64_t)bits), type);
}

IR_FUNCTION Term intern_listed(Pool *pool, Arena *scratch, Span words) {
  List stack = ZEROED;
  for (uint32_t at = 0; at < words.count;) {
    const ListedTerm *listed = (const ListedTerm *)(words.at + at);
    stack.count -= listed->child_count;
    Span children = span(listed->child_count ? stack.at + stack.count : NULL, listed->child_count);
    list_add(scratch, &stack,
             listed->kind
                 ? intern(pool, (TermKind)listed->kind, listed->detail, children, listed + 1, listed->size)
                 : NONE);
    at += (uint32_t)sizeof *listed / 4 + (listed->size + 3) / 4;
  }
  return stack.at[0];
}
