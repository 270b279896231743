// The float formats in terms of MPFR, described apart from ir/numbers and sharing nothing with it.
#pragma once

#include <stdio.h> // MPFR declares its printing functions only after this.

#include <gmp.h>
#include <mpfr.h>
#include <stdbool.h>

typedef enum { HAS_INFINITY, NAN_AT_TOP, NAN_AT_MINUS_ZERO, ONLY_FINITE } Specials;

typedef struct {
  const char *name;
  int width, precision;
  int least, greatest; // The exponents of normal values.
  Specials specials;
} Format;

enum { FORMAT_COUNT = 18, EXACT_BITS = 256 }; // Enough for any operand.
extern const Format formats[FORMAT_COUNT];

void value_of_bits(mpfr_t value, const Format *format, const mpz_t bits);

// `value` has the format's precision, and `ternary` is from the MPFR call that rounded it to nearest. Brings
// it into the format's range; false if the format has nothing to stand for it.
bool fit_to_format(mpfr_t value, int ternary, const Format *format);

// Zeros, ones, infinities, NaNs and extremes are likely, and so are exponents near zero.
void random_bits(mpz_t bits, const Format *format, gmp_randstate_t random);
