// Between reals and the bits of each float format, or of an integer.
#pragma once

#include "ir/numbers/real.h"
#include "ir/terms/attributes.h"

typedef enum {
  IEEE_SPECIALS,     // The top exponent holds the infinities and NaNs.
  NAN_ALL_ONES,      // No infinity.
  NAN_NEGATIVE_ZERO, // No infinity, and one zero.
  NO_SPECIALS,
} FloatSpecials;

typedef struct {
  int32_t precision; // With the leading bit. A format of precision 1 has no sign and no zero.
  int32_t exponent_bits, bias;
  FloatSpecials specials;
  bool stores_leading_bit;
} FloatLayout;

IR_FUNCTION FloatLayout float_layout(FloatFormat format);

// Of the least normal value.
IR_INLINE int32_t least_exponent(FloatLayout layout) { return (layout.precision > 1) - layout.bias; }

IR_FUNCTION Real largest_float(FloatFormat format);

typedef enum {
  ENCODED_EXACTLY,
  ENCODED_ROUNDED,     // Or overflowed, or lost the sign of a zero or the payload of a NaN.
  ENCODED_MEANINGLESS, // The format has no such thing as this infinity, NaN or negative number.
} EncodingStatus;

typedef struct {
  Bits128 bits;
  EncodingStatus status;
} EncodedFloat;

IR_FUNCTION Real decode_float(FloatFormat format, Bits128 bits);

// Without an infinity, overflow gives NaN, and without that the largest value. Without a zero,
// the least value stands for it.
IR_FUNCTION EncodedFloat encode_float(FloatFormat format, Real x, Rounding rounding);

// From the one or two words of an attribute of this float type.
IR_INLINE Bits128 float_bits_of_words(const Pool *pool, Term type, const int64_t *words) {
  return (Bits128)(bit_width(pool, type) > 64 ? (uint64_t)words[1] : 0) << 64 | (uint64_t)words[0];
}

IR_INLINE Real float_of_words(const Pool *pool, Term type, const int64_t *words) {
  return decode_float(float_format_of(pool, type), float_bits_of_words(pool, type, words));
}

IR_INLINE void store_float_words(const Pool *pool, Term type, Bits128 bits, int64_t *words) {
  words[0] = (int64_t)(uint64_t)bits;
  if (bit_width(pool, type) > 64) words[1] = (int64_t)(uint64_t)(bits >> 64);
}

// From and to the words of an integer attribute. The fraction is cut off; false if the rest is out of range.
IR_FUNCTION Real real_of_integer_words(const int64_t *words, bool is_signed, uint32_t width);
IR_FUNCTION bool real_to_integer_words(Real x, bool is_signed, uint32_t width, int64_t *words);
