#include "ir/numbers/float_functions.h"

IR_LOCAL Real real_constant(uint64_t high, uint64_t low, int32_t exponent) {
  return make_real(false, (Bits128)high << 64 | low, exponent - 127);
}

#define HALF_PI real_constant(0xC90FDAA22168C234, 0xC4C6628B80DC1CD1, 0)
#define LOG_OF_TWO real_constant(0xB17217F7D1CF79AB, 0xC9E3B39803F2F6AF, -1)
#define LOG2_OF_E real_constant(0xB8AA3B295C17F0BB, 0xBE87FED0691D3E89, 0)
#define LOG10_OF_E real_constant(0xDE5BD8A937287195, 0x355BAAAFAD33DC32, -2)
#define ONE_OVER_ROOT_PI real_constant(0x906EBA8214DB688D, 0x71D48A7F6BFEC344, -1)

// |x| < 2^power
IR_LOCAL bool real_is_below(Real x, int32_t power) {
  return x.kind == REAL_ZERO || (x.kind == REAL_NONZERO && x.exponent < power);
}

IR_LOCAL Real real_plus(Real x, int32_t integer) { return real_add(x, real_of(integer)); }
IR_LOCAL Real one_minus_real(Real x) { return real_subtract(real_of(1), x); }
IR_LOCAL Real real_reciprocal(Real x) { return real_divide(real_of(1), x); }
IR_LOCAL Real real_squared(Real x) { return real_multiply(x, x); }
IR_LOCAL RealOrder compare_with_one(Real x) { return real_compare(x, real_of(1)); }

// Series. Each is summed until its terms no longer matter.

// Far quicker than real_divide, and short of as many bits as the divisor has.
IR_LOCAL Real divide_series_term(Real term, uint32_t divisor) {
  Bits128 quotient = 0;
  uint64_t remainder = 0;
  for (int shift = 96; shift >= 0; shift -= 32) {
    remainder = remainder << 32 | (uint32_t)(term.significand >> shift);
    quotient = quotient << 32 | remainder / divisor;
    remainder %= divisor;
  }
  return make_real(term.negative, quotient, term.exponent - 127);
}

IR_LOCAL bool series_term_matters(Real term, Real sum) { return !real_is_below(term, sum.exponent - 128); }

// e^x - 1 = x + x^2/2! + ..., for a small x
IR_LOCAL Real exponential_series(Real x) {
  Real sum = x, term = x;
  for (uint32_t n = 2; series_term_matters(term, sum); n++)
    sum = real_add(sum, term = divide_series_term(real_multiply(term, x), n));
  return sum;
}

// x^n/n! - x^(n+2)/(n+2)! + ..., which is cos x from n = 0 and sin x from n = 1
IR_LOCAL Real wave_series(Real x, uint32_t n) {
  Real sum = n ? x : real_of(1), term = sum, ratio = real_negate(real_squared(x));
  for (; series_term_matters(term, sum); n += 2)
    sum = real_add(sum, term = divide_series_term(real_multiply(term, ratio), (n + 1) * (n + 2)));
  return sum;
}

// x + x r/3 + x r^2/5 + ..., which is atanh x for r = x^2 and atan x for r = -x^2
IR_LOCAL Real inverse_tangent_series(Real x, Real ratio) {
  Real sum = x, power = x;
  for (uint32_t n = 3; series_term_matters(power, sum); n += 2)
    sum = real_add(sum, divide_series_term(power = real_multiply(power, ratio), n));
  return sum;
}

// Exponentials.

// Stops at a finite value beyond every format, so that callers need no case for infinity.
IR_FUNCTION Real real_exp2(Real x) {
  enum { LIMIT_BITS = 15 };
  if (!real_is_below(x, LIMIT_BITS)) return make_real(false, 1, (x.negative ? -1 : 1) * (1 << LIMIT_BITS));
  int32_t whole = (int32_t)count_units(x, 0, TO_NEAREST_EVEN) * (x.negative ? -1 : 1);
  return real_scale(real_plus(exponential_series(real_multiply(real_plus(x, -whole), LOG_OF_TWO)), 1), whole);
}

IR_FUNCTION Real real_exp(Real x) { return real_exp2(real_multiply(x, LOG2_OF_E)); }

IR_FUNCTION Real real_expm1(Real x) {
  return real_is_below(x, -1) ? exponential_series(x) : real_plus(real_exp(x), -1);
}

IR_FUNCTION Real real_sinh(Real x) {
  Real t = real_expm1(real_absolute(x));
  return with_sign(real_scale(real_add(t, real_divide(t, real_plus(t, 1))), -1), x.negative);
}

IR_FUNCTION Real real_cosh(Real x) {
  Real e = real_exp(x);
  return real_scale(real_add(e, real_reciprocal(e)), -1);
}

IR_FUNCTION Real real_tanh(Real x) {
  Real t = real_expm1(real_scale(real_absolute(x), 1));
  return with_sign(real_divide(t, real_plus(t, 2)), x.negative);
}

// Logarithms.

// log(1 + x) = 2 atanh(x / (2 + x))
IR_LOCAL Real logarithm_series(Real x) {
  Real z = real_divide(x, real_plus(x, 2));
  return real_scale(inverse_tangent_series(z, real_squared(z)), 1);
}

// Exact for a power of two.
IR_FUNCTION Real real_log2(Real x) {
  if (x.kind == REAL_ZERO) return special_real(REAL_INFINITE, true);
  if (x.negative) return real_nan();
  if (x.kind != REAL_NONZERO) return x;
  int32_t whole = x.exponent + (int32_t)(x.significand >> 126 & 1); // Leaves a factor from 0.75 to 1.5.
  return real_plus(real_multiply(logarithm_series(real_plus(real_scale(x, -whole), -1)), LOG2_OF_E), whole);
}

IR_FUNCTION Real real_log(Real x) { return real_multiply(real_log2(x), LOG_OF_TWO); }
IR_FUNCTION Real real_log10(Real x) { return real_multiply(real_log(x), LOG10_OF_E); }

IR_FUNCTION Real real_log1p(Real x) {
  return real_is_below(x, -2) ? logarithm_series(x) : real_log(real_plus(x, 1));
}

// x / (1 + sqrt(1 + x^2)), which halves the angle whose tangent is x
IR_LOCAL Real half_angle_tangent(Real x) {
  return real_divide(x, real_plus(real_square_root(real_plus(real_squared(x), 1)), 1));
}

IR_FUNCTION Real real_asinh(Real x) {
  if (x.kind != REAL_NONZERO) return x;
  Real size = real_absolute(x);
  return with_sign(real_log1p(real_multiply(size, real_plus(half_angle_tangent(size), 1))), x.negative);
}

IR_FUNCTION Real real_acosh(Real x) {
  if (compare_with_one(x) == REAL_LESS) return real_nan();
  Real excess = real_plus(x, -1);
  return real_log1p(real_add(excess, real_square_root(real_multiply(excess, real_plus(x, 1)))));
}

IR_FUNCTION Real real_atanh(Real x) {
  Real size = real_absolute(x);
  if (compare_with_one(size) == REAL_GREATER) return real_nan();
  return with_sign(real_scale(real_log1p(real_divide(real_scale(size, 1), one_minus_real(size))), -1),
                   x.negative);
}

// Powers.

// A result that lies just between two floats must come out exactly. It is a small whole power of an exact
// root.
IR_LOCAL Real power_of_magnitude(Real x, Real y) {
  enum { SMALL_POWER_BITS = 7, MOST_ROOTS = 6 };
  for (int roots = 0; roots < MOST_ROOTS && !is_whole_real(y); roots++) {
    Real root = real_square_root(x);
    if ((uint64_t)root.significand) break;
    x = root;
    y = real_scale(y, 1);
  }
  if (y.negative || !real_is_below(y, SMALL_POWER_BITS) || !is_whole_real(y))
    return real_exp2(real_multiply(y, real_log2(x)));
  return real_integer_power(x, (uint32_t)count_units(y, 0, TOWARD_ZERO));
}

IR_FUNCTION Real real_power(Real x, Real y) {
  if (y.kind == REAL_ZERO || compare_with_one(x) == REAL_EQUAL) return real_of(1);
  if (x.kind == REAL_NAN || y.kind == REAL_NAN) return real_add(x, y);
  if (x.negative && x.kind == REAL_NONZERO && !is_whole_real(y)) return real_nan();
  Real size = real_absolute(x);
  bool is_odd = is_whole_real(y) && !is_whole_real(real_scale(y, -1));
  return with_sign(compare_with_one(size) == REAL_EQUAL ? size : power_of_magnitude(size, y),
                   x.negative && is_odd);
}

// Angles.

// The bits of 2/pi after the point, as many as the largest double needs.
IR_TABLE uint64_t two_over_pi_words[] = {
    0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041, 0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0,
    0x06492EEA09D1921C, 0xFE1DEB1CB129A73E, 0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4,
    0x9C845F8BBDF9283B, 0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
    0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB};

// floor(2/pi * 2^power) mod 2^64
IR_LOCAL uint64_t two_over_pi_window(int32_t power) {
  if (power <= 0) return 0;
  int32_t last = (power - 1) / 64;
  Bits128 pair = (Bits128)(last ? two_over_pi_words[last - 1] : 0) << 64 | two_over_pi_words[last];
  return (uint64_t)(pair >> (64 * (last + 1) - power));
}

// |x| = quarter_turns * pi/2 + rest, up to whole turns, with |rest| <= pi/4.
typedef struct {
  Real rest;
  uint32_t quarter_turns;
} ReducedAngle;

// Multiplies by 2/pi in fixed point, with 2 bits before the point and 254 after.
IR_LOCAL ReducedAngle reduce_angle(Real x) {
  ReducedAngle angle = {real_absolute(x), 0};
  if (real_is_below(x, -1)) return angle;
  uint64_t words[4];
  Bits128 carry = 0;
  for (int32_t i = 0; i < 4; i++, carry >>= 64) {
    carry += (x.significand >> 64) * two_over_pi_window(x.exponent - 63 + 254 - 64 * i);
    words[i] = (uint64_t)carry;
  }
  bool past_half = words[3] >> 61 & 1;
  Bits128 flip = past_half ? ~(Bits128)0 : 0;
  Bits128 high = (((Bits128)words[3] << 64 | words[2]) ^ flip) << 2;
  Bits128 low = ((Bits128)words[1] << 64 | words[0]) ^ flip;
  angle.rest =
      real_multiply(real_add(make_real(past_half, high, -128), make_real(past_half, low, -254)), HALF_PI);
  angle.quarter_turns = (uint32_t)(words[3] >> 62) + past_half;
  return angle;
}

// cos(|x| + quarter_turns * pi/2)
IR_LOCAL Real shifted_cosine(Real x, uint32_t quarter_turns) {
  if (x.kind == REAL_INFINITE) return real_nan();
  ReducedAngle angle = reduce_angle(x);
  quarter_turns += angle.quarter_turns;
  Real value = wave_series(angle.rest, quarter_turns & 1);
  return (quarter_turns + 1) & 2 ? real_negate(value) : value;
}

IR_FUNCTION Real real_cos(Real x) { return shifted_cosine(x, 0); }
IR_FUNCTION Real real_sin(Real x) {
  return real_multiply(shifted_cosine(x, 3), real_of(x.negative ? -1 : 1));
}
IR_FUNCTION Real real_tan(Real x) { return real_divide(real_sin(x), real_cos(x)); }

IR_FUNCTION Real real_atan(Real x) {
  bool is_steep = !real_is_below(x, 0);
  Real slope = real_absolute(is_steep ? real_reciprocal(x) : x);
  int32_t halvings = 0;
  for (; !real_is_below(slope, -2); halvings++) slope = half_angle_tangent(slope);
  Real angle = real_scale(inverse_tangent_series(slope, real_negate(real_squared(slope))), halvings);
  return with_sign(is_steep ? real_subtract(HALF_PI, angle) : angle, x.negative);
}

IR_FUNCTION Real real_asin(Real x) {
  if (compare_with_one(real_absolute(x)) == REAL_GREATER) return real_nan();
  return real_atan(real_divide(x, real_square_root(real_multiply(one_minus_real(x), real_plus(x, 1)))));
}

IR_FUNCTION Real real_acos(Real x) {
  if (compare_with_one(real_absolute(x)) == REAL_GREATER) return real_nan();
  return real_scale(real_atan(real_square_root(real_divide(one_minus_real(x), real_plus(x, 1)))), 1);
}

IR_FUNCTION Real real_atan2(Real y, Real x) {
  bool is_diagonal = y.kind == REAL_INFINITE && x.kind == REAL_INFINITE;
  Real slope = y.kind == REAL_ZERO ? y : is_diagonal ? real_of(1) : real_divide(y, x);
  Real angle = real_atan(real_absolute(slope));
  return with_sign(x.negative ? real_subtract(real_scale(HALF_PI, 1), angle) : angle, y.negative);
}

// The error function.

// e^(-x^2) / sqrt(pi)
IR_LOCAL Real bell_curve(Real x) {
  return real_multiply(real_exp(real_negate(real_squared(x))), ONE_OVER_ROOT_PI);
}

IR_LOCAL bool is_in_bell_tail(Real x) { return real_compare(real_absolute(x), real_of(3)) == REAL_GREATER; }

// erf x = 2 bell(x) (x + x (2x^2)/3 + x (2x^2)^2/(3 * 5) + ...)
IR_LOCAL Real error_series(Real x) {
  Real sum = x, term = x, ratio = real_scale(real_squared(x), 1);
  for (uint32_t n = 3; series_term_matters(term, sum); n += 2)
    sum = real_add(sum, term = divide_series_term(real_multiply(term, ratio), n));
  return real_multiply(real_scale(sum, 1), bell_curve(x));
}

// erfc |x| = bell(x) / (x + (1/2) / (x + (2/2) / (x + ...)))
IR_LOCAL Real error_tail(Real x) {
  enum { FRACTION_DEPTH = 128 };
  Real size = real_absolute(x), denominator = size;
  for (int32_t n = FRACTION_DEPTH; n; n--)
    denominator = real_add(size, real_divide(real_scale(real_of(n), -1), denominator));
  return real_divide(bell_curve(x), denominator);
}

IR_FUNCTION Real real_erf(Real x) {
  return is_in_bell_tail(x) ? with_sign(one_minus_real(error_tail(x)), x.negative) : error_series(x);
}

IR_FUNCTION Real real_erfc(Real x) {
  return is_in_bell_tail(x) && !x.negative ? error_tail(x) : one_minus_real(real_erf(x));
}
