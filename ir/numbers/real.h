// Floating point in integer arithmetic, so that every back end gives the same bits.
//
// A Real has 128 bits of precision and no practical limit on its exponent. An inexact result is cut off and
// gets its lowest bit set. So one operation on values of a format, followed by encode_float, rounds just as
// the exact result would.
#pragma once

#include "ir/base/base.h"

typedef unsigned __int128 Bits128;

// In order of magnitude.
typedef enum { REAL_ZERO, REAL_NONZERO, REAL_INFINITE, REAL_NAN } RealKind;

typedef struct {
  Bits128 significand; // Its top bit is set, and is worth 2^exponent. Of a NaN: the quiet bit and payload.
  int32_t exponent;
  RealKind kind;
  bool negative;
} Real;

#define TOP_OF_128 ((Bits128)1 << 127)

// In the order of arith's rounding modes.
typedef enum { TO_NEAREST_EVEN, DOWNWARD, UPWARD, TOWARD_ZERO, TO_NEAREST_AWAY } Rounding;

typedef enum { REAL_LESS = 1, REAL_EQUAL = 2, REAL_GREATER = 4, REAL_UNORDERED = 8 } RealOrder;

IR_INLINE Real special_real(RealKind kind, bool negative) {
  Real real = {kind == REAL_NAN ? TOP_OF_128 : 0, 0, kind, negative};
  return real;
}
IR_INLINE Real real_nan(void) { return special_real(REAL_NAN, false); }

IR_INLINE bool is_finite_real(Real x) { return x.kind < REAL_INFINITE; }
IR_INLINE bool is_signaling(Real x) { return x.kind == REAL_NAN && !(x.significand & TOP_OF_128); }

IR_INLINE Real quieted(Real x) {
  if (x.kind == REAL_NAN) x.significand |= TOP_OF_128;
  return x;
}

IR_INLINE Real with_sign(Real x, bool negative) {
  x.negative = negative;
  return x;
}
IR_INLINE Real real_negate(Real x) { return with_sign(x, !x.negative); }
IR_INLINE Real real_absolute(Real x) { return with_sign(x, false); }

// x * 2^power
IR_INLINE Real real_scale(Real x, int32_t power) {
  if (x.kind == REAL_NONZERO) x.exponent += power;
  return x;
}

// magnitude * 2^power
IR_FUNCTION Real make_real(bool negative, Bits128 magnitude, int32_t power);
IR_INLINE Real real_of(int64_t value) {
  return make_real(value < 0, value < 0 ? 0 - (uint64_t)value : (uint64_t)value, 0);
}

// Of several NaN operands the first is the result. An invalid operation gives real_nan().
IR_FUNCTION Real real_add(Real a, Real b);
IR_FUNCTION Real real_subtract(Real a, Real b);
IR_FUNCTION Real real_multiply(Real a, Real b);
IR_FUNCTION Real real_divide(Real a, Real b);
IR_FUNCTION Real real_remainder(Real a, Real b); // With the sign of `a`, as fmod.
IR_FUNCTION Real real_square_root(Real x);

// Rounds once for each multiplication.
IR_FUNCTION Real real_integer_power(Real base, uint32_t power);

IR_FUNCTION RealOrder real_compare(Real a, Real b);

// |x| / 2^unit, rounded to an integer, which must be less than 2^128. `x` is finite.
IR_FUNCTION Bits128 count_units(Real x, int32_t unit, Rounding rounding);

IR_FUNCTION Real real_to_integral(Real x, Rounding rounding);
IR_INLINE bool is_whole_real(Real x) {
  return real_compare(real_to_integral(x, TOWARD_ZERO), x) == REAL_EQUAL;
}
