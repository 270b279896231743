#include "tests/mpfr/formats.h"

const Format formats[FORMAT_COUNT] = {
    {"f4E2M1FN", 4, 2, 0, 2, ONLY_FINITE},
    {"f6E2M3FN", 6, 4, 0, 2, ONLY_FINITE},
    {"f6E3M2FN", 6, 3, -2, 4, ONLY_FINITE},
    {"f8E5M2", 8, 3, -14, 15, HAS_INFINITY},
    {"f8E4M3", 8, 4, -6, 7, HAS_INFINITY},
    {"f8E3M4", 8, 5, -2, 3, HAS_INFINITY},
    {"f8E4M3FN", 8, 4, -6, 8, NAN_AT_TOP},
    {"f8E8M0FNU", 8, 1, -127, 127, NAN_AT_TOP},
    {"f8E5M2FNUZ", 8, 3, -15, 15, NAN_AT_MINUS_ZERO},
    {"f8E4M3FNUZ", 8, 4, -7, 7, NAN_AT_MINUS_ZERO},
    {"f8E4M3B11FNUZ", 8, 4, -10, 4, NAN_AT_MINUS_ZERO},
    {"f16", 16, 11, -14, 15, HAS_INFINITY},
    {"bf16", 16, 8, -126, 127, HAS_INFINITY},
    {"tf32", 19, 11, -126, 127, HAS_INFINITY},
    {"f32", 32, 24, -126, 127, HAS_INFINITY},
    {"f64", 64, 53, -1022, 1023, HAS_INFINITY},
    {"f80", 80, 64, -16382, 16383, HAS_INFINITY},
    {"f128", 128, 113, -16382, 16383, HAS_INFINITY},
};

// Only powers of two, with no sign and no zero.
static bool is_scale(const Format *format) { return format->precision == 1; }

// f80 spells out its leading bit.
static int bits_below_exponent(const Format *format) { return format->precision - (format->width != 80); }

static long field_of(const mpz_t bits, int first, int end) {
  long field = 0;
  while (end-- > first) field = field * 2 + mpz_tstbit(bits, end);
  return field;
}

void value_of_bits(mpfr_t value, const Format *format, const mpz_t bits) {
  int sign = format->width - !is_scale(format), fraction_bits = format->precision - 1;
  long field = field_of(bits, bits_below_exponent(format), sign);
  bool negative = mpz_tstbit(bits, sign), is_normal = field || is_scale(format);
  long exponent = format->least + field - (is_normal && !is_scale(format));
  mpz_t significand;
  mpz_init(significand);
  mpz_fdiv_r_2exp(significand, bits, fraction_bits);
  bool has_fraction = mpz_sgn(significand);
  if (is_normal) mpz_setbit(significand, fraction_bits);
  mpfr_set_z_2exp(value, significand, exponent - fraction_bits, MPFR_RNDN);
  mpz_clear(significand);

  if (format->specials == HAS_INFINITY && exponent > format->greatest) {
    mpfr_set_inf(value, 1);
    if (has_fraction) mpfr_set_nan(value);
  }
  if ((format->specials == NAN_AT_TOP && (int)mpz_scan0(bits, 0) >= sign) ||
      (format->specials == NAN_AT_MINUS_ZERO && negative && mpfr_zero_p(value)))
    mpfr_set_nan(value);
  mpfr_setsign(value, value, negative, MPFR_RNDN);
}

static void round_to_subnormal(mpfr_t value, int ternary, const Format *format) {
  mpfr_exp_t usual = mpfr_get_emin();
  mpfr_set_emin(format->least - format->precision + 2);
  mpfr_subnormalize(value, mpfr_check_range(value, ternary, MPFR_RNDN), MPFR_RNDN);
  mpfr_set_emin(usual);
}

static void limit_to_largest(mpfr_t value, const Format *format) {
  MPFR_DECL_INIT(largest, EXACT_BITS);
  int steps = 1 + (format->specials == NAN_AT_TOP && !is_scale(format));
  mpfr_set_ui_2exp(largest, 1, format->precision, MPFR_RNDN);
  mpfr_sub_ui(largest, largest, steps, MPFR_RNDN);
  mpfr_mul_2si(largest, largest, format->greatest + 1 - format->precision, MPFR_RNDN);
  if (mpfr_cmpabs(value, largest) <= 0) return;
  if (format->specials != ONLY_FINITE) mpfr_set_inf(largest, 1);
  mpfr_copysign(value, largest, value, MPFR_RNDN);
}

bool fit_to_format(mpfr_t value, int ternary, const Format *format) {
  if (mpfr_nan_p(value)) return format->specials != ONLY_FINITE;
  if (mpfr_inf_p(value) && format->specials == ONLY_FINITE) return false;
  if (is_scale(format) && mpfr_sgn(value) < 0) return false;
  round_to_subnormal(value, ternary, format);
  limit_to_largest(value, format);
  if (mpfr_inf_p(value) && format->specials != HAS_INFINITY) mpfr_set_nan(value);
  if (mpfr_zero_p(value) && format->specials == NAN_AT_MINUS_ZERO) mpfr_set_zero(value, 1);
  if (mpfr_zero_p(value) && is_scale(format)) mpfr_set_ui_2exp(value, 1, format->least, MPFR_RNDN);
  return true;
}

static long random_exponent_field(const Format *format, gmp_randstate_t random) {
  long count = 1L << (format->width - !is_scale(format) - bits_below_exponent(format)),
       one = 1 - format->least;
  switch (gmp_urandomm_ui(random, 8)) {
  case 0: return (count - 2 + (long)gmp_urandomm_ui(random, 4)) % count;
  case 1:
  case 2: return (long)gmp_urandomm_ui(random, count);
  case 3: return (one + 120 * count - 60 + (long)gmp_urandomm_ui(random, 120)) % count;
  default: return (one + count - 3 + (long)gmp_urandomm_ui(random, 10)) % count;
  }
}

void random_bits(mpz_t bits, const Format *format, gmp_randstate_t random) {
  int fraction_bits = format->precision - 1, below = bits_below_exponent(format);
  unsigned long kind = gmp_urandomm_ui(random, 6);
  int drawn = kind == 0 ? 0 : kind == 1 && fraction_bits > 4 ? 4 : fraction_bits;
  (kind == 2 ? mpz_rrandomb : mpz_urandomb)(bits, random, drawn);
  mpz_mul_2exp(bits, bits, fraction_bits - drawn);
  long field = random_exponent_field(format, random);
  if (field && below > fraction_bits) mpz_setbit(bits, fraction_bits);
  for (int i = 0; field >> i; i++)
    if (field >> i & 1) mpz_setbit(bits, below + i);
  if (!is_scale(format) && !gmp_urandomm_ui(random, 3)) mpz_setbit(bits, format->width - 1);
}
