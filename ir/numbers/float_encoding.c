#include "ir/numbers/float_encoding.h"

// In the order of FLOAT_FORMATS.
IR_TABLE FloatLayout float_layouts[FLOAT_FORMAT_COUNT] = {
    {11, 5, 15, IEEE_SPECIALS, false},      // f16
    {8, 8, 127, IEEE_SPECIALS, false},      // bf16
    {24, 8, 127, IEEE_SPECIALS, false},     // f32
    {53, 11, 1023, IEEE_SPECIALS, false},   // f64
    {64, 15, 16383, IEEE_SPECIALS, true},   // f80
    {113, 15, 16383, IEEE_SPECIALS, false}, // f128
    {11, 8, 127, IEEE_SPECIALS, false},     // tf32
    {3, 5, 15, IEEE_SPECIALS, false},       // f8E5M2
    {4, 4, 7, IEEE_SPECIALS, false},        // f8E4M3
    {4, 4, 7, NAN_ALL_ONES, false},         // f8E4M3FN
    {3, 5, 16, NAN_NEGATIVE_ZERO, false},   // f8E5M2FNUZ
    {4, 4, 8, NAN_NEGATIVE_ZERO, false},    // f8E4M3FNUZ
    {4, 4, 11, NAN_NEGATIVE_ZERO, false},   // f8E4M3B11FNUZ
    {5, 3, 3, IEEE_SPECIALS, false},        // f8E3M4
    {1, 8, 127, NAN_ALL_ONES, false},       // f8E8M0FNU
    {4, 2, 1, NO_SPECIALS, false},          // f6E2M3FN
    {3, 3, 3, NO_SPECIALS, false},          // f6E3M2FN
    {2, 2, 1, NO_SPECIALS, false},          // f4E2M1FN
};

IR_FUNCTION FloatLayout float_layout(FloatFormat format) { return float_layouts[format]; }

IR_LOCAL Bits128 ones_128(int32_t count) { return ((Bits128)1 << count) - 1; }

// A code is the exponent field above the fraction, with no sign or leading bit, so codes count up by value.
IR_LOCAL Bits128 all_ones_code(FloatLayout layout) {
  return ones_128(layout.exponent_bits + layout.precision - 1);
}
IR_LOCAL Bits128 infinity_code(FloatLayout layout) {
  return ones_128(layout.exponent_bits) << (layout.precision - 1);
}
IR_LOCAL Bits128 largest_code(FloatLayout layout) {
  if (layout.specials == IEEE_SPECIALS) return infinity_code(layout) - 1;
  return all_ones_code(layout) - (layout.specials == NAN_ALL_ONES);
}

IR_LOCAL Bits128 bits_of_code(FloatLayout layout, bool negative, Bits128 code) {
  int32_t fraction_bits = layout.precision - 1;
  Bits128 field = code >> fraction_bits;
  Bits128 head = (Bits128)(negative && fraction_bits) << layout.exponent_bits | field;
  if (layout.stores_leading_bit) head = head << 1 | (field != 0);
  return head << fraction_bits | (code & ones_128(fraction_bits));
}

IR_FUNCTION Real decode_float(FloatFormat format, Bits128 bits) {
  FloatLayout layout = float_layouts[format];
  int32_t fraction_bits = layout.precision - 1, top_field = (1 << layout.exponent_bits) - 1;
  Bits128 fraction = bits & ones_128(fraction_bits);
  int32_t head = (int32_t)(bits >> fraction_bits >> layout.stores_leading_bit), field = head & top_field;
  bool negative = head > top_field;
  bool leading = layout.stores_leading_bit ? bits >> fraction_bits & 1 : field || !fraction_bits;

  if (layout.specials == NAN_NEGATIVE_ZERO && negative && !field && !fraction) return real_nan();
  Bits128 code = (Bits128)field << fraction_bits | fraction;
  if (code <= largest_code(layout) && (leading || !field))
    return make_real(negative, (Bits128)leading << fraction_bits | fraction,
                     MAXIMUM(field - layout.bias, least_exponent(layout)) - fraction_bits);
  if (code == infinity_code(layout) && leading && fraction_bits) return special_real(REAL_INFINITE, negative);
  Real nan = special_real(REAL_NAN, negative);
  if (fraction) nan.significand = fraction << (128 - fraction_bits);
  return nan;
}

IR_FUNCTION Real largest_float(FloatFormat format) {
  FloatLayout layout = float_layouts[format];
  return decode_float(format, bits_of_code(layout, false, largest_code(layout)));
}

IR_LOCAL EncodedFloat encoded_code(FloatLayout layout, bool negative, Bits128 code, EncodingStatus status) {
  EncodedFloat encoded = {bits_of_code(layout, negative, code), status};
  return encoded;
}

// `status` is that of the result in a format that has one NaN of each sign, or just one.
IR_LOCAL EncodedFloat encode_sole_nan(FloatLayout layout, bool negative, EncodingStatus status) {
  if (layout.specials == NO_SPECIALS) return encoded_code(layout, negative, 0, ENCODED_MEANINGLESS);
  if (layout.specials == NAN_NEGATIVE_ZERO) return encoded_code(layout, true, 0, status);
  return encoded_code(layout, negative, all_ones_code(layout), status);
}

IR_LOCAL EncodedFloat encode_nan(FloatLayout layout, Real x) {
  if (layout.specials != IEEE_SPECIALS) return encode_sole_nan(layout, x.negative, ENCODED_ROUNDED);
  bool loses_payload = x.significand << (layout.precision - 1);
  Bits128 payload = (loses_payload ? quieted(x) : x).significand >> (129 - layout.precision);
  return encoded_code(layout, x.negative, infinity_code(layout) | payload,
                      loses_payload ? ENCODED_ROUNDED : ENCODED_EXACTLY);
}

IR_LOCAL EncodedFloat encode_overflow(FloatLayout layout, bool negative, Rounding rounding) {
  bool saturates = rounding == TOWARD_ZERO || rounding == (negative ? UPWARD : DOWNWARD);
  if (saturates || layout.specials == NO_SPECIALS)
    return encoded_code(layout, negative, largest_code(layout), ENCODED_ROUNDED);
  if (layout.specials != IEEE_SPECIALS) return encode_sole_nan(layout, negative, ENCODED_ROUNDED);
  return encoded_code(layout, negative, infinity_code(layout), ENCODED_ROUNDED);
}

IR_LOCAL EncodedFloat encode_finite(FloatLayout layout, Real x, Rounding rounding) {
  int32_t least = least_exponent(layout), fraction_bits = layout.precision - 1;
  int32_t exponent = x.kind == REAL_ZERO ? least : MAXIMUM(x.exponent, least),
          unit = exponent - fraction_bits;
  if ((exponent + layout.bias) >> layout.exponent_bits) return encode_overflow(layout, x.negative, rounding);
  Bits128 units = count_units(x, unit, rounding);
  // The leading bit, and a carry out of it, add to the exponent field.
  Bits128 code = ((Bits128)(exponent - least) << fraction_bits) + units - (units && !fraction_bits);
  if (code > largest_code(layout)) return encode_overflow(layout, x.negative, rounding);
  bool negative = x.negative && (code || layout.specials != NAN_NEGATIVE_ZERO);
  bool is_exact = real_compare(make_real(negative, units, unit), x) == REAL_EQUAL && negative == x.negative;
  return encoded_code(layout, negative, code, is_exact ? ENCODED_EXACTLY : ENCODED_ROUNDED);
}

IR_FUNCTION EncodedFloat encode_float(FloatFormat format, Real x, Rounding rounding) {
  FloatLayout layout = float_layouts[format];
  if (x.kind == REAL_NAN) return encode_nan(layout, x);
  EncodedFloat encoded = is_finite_real(x) ? encode_finite(layout, x, rounding)
                         : layout.specials == IEEE_SPECIALS
                             ? encoded_code(layout, x.negative, infinity_code(layout), ENCODED_EXACTLY)
                             : encode_sole_nan(layout, x.negative, ENCODED_ROUNDED);
  if (layout.precision == 1 && x.negative && x.kind != REAL_ZERO) encoded.status = ENCODED_MEANINGLESS;
  return encoded;
}

IR_FUNCTION Real real_of_integer_words(const int64_t *words, bool is_signed, uint32_t width) {
  uint32_t top = words_for_width(width) - 1;
  bool negative = is_signed && words[top] < 0, carry = negative;
  Real sum = real_of(0);
  for (uint32_t i = 0; i <= top; i++) {
    uint64_t word = negative ? ~(uint64_t)words[i] + carry : (uint64_t)words[i];
    carry = carry && !word;
    if (i == top) word = zero_extend((int64_t)word, width - top * 64);
    // The words do not overlap, so only the lowest bit of the sum is ever inexact.
    sum = real_add(sum, make_real(false, word, (int32_t)i * 64));
  }
  return with_sign(sum, negative);
}

IR_FUNCTION bool real_to_integer_words(Real x, bool is_signed, uint32_t width, int64_t *words) {
  if (!width) return false;
  x = real_to_integral(x, TOWARD_ZERO);
  Real limit = make_real(false, 1, (int32_t)width - is_signed);
  if (real_compare(x, limit) != REAL_LESS ||
      real_compare(x, is_signed ? real_negate(limit) : real_of(0)) == REAL_LESS)
    return false;
  uint32_t top = words_for_width(width) - 1;
  bool carry = x.negative;
  for (uint32_t i = 0; i <= top; i++) {
    int32_t shift = (int32_t)i * 64 - (x.exponent - 127);
    uint64_t word = shift <= -64 || shift >= 128 ? 0
                    : shift < 0                  ? (uint64_t)x.significand << -shift
                                                 : (uint64_t)(x.significand >> shift);
    words[i] = (int64_t)(x.negative ? ~word + carry : word);
    carry = carry && !word;
  }
  words[top] = sign_extend((uint64_t)words[top], width - top * 64);
  return true;
}
