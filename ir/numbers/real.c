#include "ir/numbers/real.h"

// The lowest bit of the result is set if any bit was lost.
IR_LOCAL Bits128 shift_right_sticky(Bits128 bits, uint32_t count) {
  if (count >= 128) return bits != 0;
  return bits >> count | (bits >> count << count != bits);
}

IR_FUNCTION Real make_real(bool negative, Bits128 magnitude, int32_t power) {
  if (!magnitude) return special_real(REAL_ZERO, negative);
  uint64_t high = (uint64_t)(magnitude >> 64);
  int zeros = high ? __builtin_clzll(high) : 64 + __builtin_clzll((uint64_t)magnitude);
  Real real = {magnitude << zeros, power + 127 - zeros, REAL_NONZERO, negative};
  return real;
}

IR_LOCAL bool either_is_nan(Real a, Real b) { return a.kind == REAL_NAN || b.kind == REAL_NAN; }
IR_LOCAL Real first_nan(Real a, Real b) { return quieted(a.kind == REAL_NAN ? a : b); }

IR_LOCAL bool has_less_magnitude(Real a, Real b) {
  if (a.kind != REAL_NONZERO || b.kind != REAL_NONZERO) return a.kind < b.kind;
  return a.exponent != b.exponent ? a.exponent < b.exponent : a.significand < b.significand;
}

IR_FUNCTION RealOrder real_compare(Real a, Real b) {
  if (either_is_nan(a, b)) return REAL_UNORDERED;
  if (has_less_magnitude(a, b)) return b.negative ? REAL_GREATER : REAL_LESS;
  if (!has_less_magnitude(b, a) && (a.kind == REAL_ZERO || a.negative == b.negative)) return REAL_EQUAL;
  return a.negative ? REAL_LESS : REAL_GREATER;
}

IR_FUNCTION Real real_add(Real a, Real b) {
  if (either_is_nan(a, b)) return first_nan(a, b);
  bool swap = has_less_magnitude(a, b), subtracts = a.negative != b.negative;
  Real large = swap ? b : a, small = swap ? a : b;
  if (small.kind == REAL_INFINITE && subtracts) return real_nan();
  if (large.kind == REAL_ZERO) return with_sign(large, a.negative && b.negative);
  if (large.kind == REAL_INFINITE || small.kind == REAL_ZERO) return large;

  Bits128 aligned = shift_right_sticky(small.significand, (uint32_t)(large.exponent - small.exponent));
  Bits128 sum = subtracts ? large.significand - aligned : large.significand + aligned;
  if (!subtracts && sum < aligned)
    return make_real(large.negative, TOP_OF_128 | shift_right_sticky(sum, 1), large.exponent - 126);
  return make_real(large.negative && sum, sum, large.exponent - 127);
}

IR_FUNCTION Real real_subtract(Real a, Real b) {
  return real_add(a, b.kind == REAL_NAN ? b : real_negate(b));
}

IR_FUNCTION Real real_multiply(Real a, Real b) {
  if (either_is_nan(a, b)) return first_nan(a, b);
  bool negative = a.negative != b.negative, has_zero = a.kind == REAL_ZERO || b.kind == REAL_ZERO;
  if (a.kind == REAL_INFINITE || b.kind == REAL_INFINITE)
    return has_zero ? real_nan() : special_real(REAL_INFINITE, negative);
  if (has_zero) return special_real(REAL_ZERO, negative);

  Bits128 a_high = a.significand >> 64, a_low = (uint64_t)a.significand;
  Bits128 b_high = b.significand >> 64, b_low = (uint64_t)b.significand;
  Bits128 low = a_low * b_low, cross = a_high * b_low + (low >> 64),
          middle = a_low * b_high + (uint64_t)cross;
  Bits128 high = a_high * b_high + (cross >> 64) + (middle >> 64);
  bool inexact = (uint64_t)middle || (uint64_t)low;
  return make_real(negative, high | inexact, a.exponent + b.exponent - 126);
}

// One step of long division: doubles the remainder, and gives whether the divisor went into it.
IR_LOCAL bool next_quotient_bit(Bits128 *remainder, Bits128 divisor) {
  bool goes = *remainder >> 127 || *remainder << 1 >= divisor;
  *remainder = (*remainder << 1) - (goes ? divisor : 0);
  return goes;
}

IR_FUNCTION Real real_divide(Real a, Real b) {
  if (either_is_nan(a, b)) return first_nan(a, b);
  bool negative = a.negative != b.negative;
  if (a.kind != b.kind) return special_real(a.kind < b.kind ? REAL_ZERO : REAL_INFINITE, negative);
  if (a.kind != REAL_NONZERO) return real_nan();

  Bits128 quotient = a.significand >= b.significand, remainder = a.significand - quotient * b.significand;
  int32_t power = a.exponent - b.exponent;
  for (; remainder && !(quotient >> 127); power--)
    quotient = quotient << 1 | next_quotient_bit(&remainder, b.significand);
  return make_real(negative, quotient | (remainder != 0), power);
}

IR_FUNCTION Real real_remainder(Real a, Real b) {
  if (either_is_nan(a, b)) return first_nan(a, b);
  if (a.kind == REAL_INFINITE || b.kind == REAL_ZERO) return real_nan();
  if (has_less_magnitude(a, b)) return a;
  Bits128 remainder = a.significand - (a.significand >= b.significand ? b.significand : 0);
  for (int32_t power = a.exponent; power > b.exponent && remainder; power--)
    next_quotient_bit(&remainder, b.significand);
  return make_real(a.negative, remainder, b.exponent - 127);
}

IR_FUNCTION Real real_square_root(Real x) {
  if (x.negative && (x.kind == REAL_NONZERO || x.kind == REAL_INFINITE)) return real_nan();
  if (x.kind != REAL_NONZERO) return quieted(x);
  enum { ROOT_BITS = 125 }; // The most for which the remainder fits.
  int32_t odd = x.exponent & 1;
  Bits128 digits = shift_right_sticky(x.significand, !odd), root = 0, remainder = 0;
  for (uint32_t i = 0; i < ROOT_BITS; i++, digits <<= 2) {
    remainder = remainder << 2 | digits >> 126;
    Bits128 trial = root << 2 | 1;
    root = root << 1 | (remainder >= trial);
    if (root & 1) remainder -= trial;
  }
  return make_real(false, root | (remainder != 0), (x.exponent - odd) / 2 - (ROOT_BITS - 1));
}

IR_FUNCTION Real real_integer_power(Real base, uint32_t power) {
  Real result = real_of(1);
  for (; power; power >>= 1) {
    if (power & 1) result = real_multiply(result, base);
    if (power > 1) base = real_multiply(base, base);
  }
  return result;
}

IR_FUNCTION Bits128 count_units(Real x, int32_t unit, Rounding rounding) {
  if (x.kind == REAL_ZERO) return 0;
  uint32_t dropped = (uint32_t)(unit - (x.exponent - 127));
  if (!dropped) return x.significand;
  Bits128 whole = dropped < 128 ? x.significand >> dropped : 0;
  Bits128 fraction =
      dropped < 128 ? x.significand << (128 - dropped) : shift_right_sticky(x.significand, dropped - 128);
  switch (rounding) {
  case TO_NEAREST_EVEN: return whole + (fraction > TOP_OF_128 || (fraction == TOP_OF_128 && whole & 1));
  case TO_NEAREST_AWAY: return whole + (fraction >= TOP_OF_128);
  case TOWARD_ZERO: return whole;
  default: return whole + (fraction && x.negative == (rounding == DOWNWARD));
  }
}

IR_FUNCTION Real real_to_integral(Real x, Rounding rounding) {
  if (x.kind != REAL_NONZERO || x.exponent >= 127) return quieted(x);
  return make_real(x.negative, count_units(x, 0, rounding), 0);
}
