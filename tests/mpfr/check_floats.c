// check-floats WAVEFOLD_OPT SAMPLES [SEED]
//
// Compares what each op on floats folds to, as printed, with MPFR. An op and its types get every input if
// they have no more than SAMPLES of them, and otherwise that many at random. So 65536 is exhaustive for one
// operand of 16 bits and for two of 8.
#include <err.h>
#include <stdlib.h>
#include <string.h>

#include "tests/mpfr/trial.h"

#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

static long samples;
static gmp_randstate_t random_state;
static mpz_t bits[2];
static mpfr_t operands[2], expected;
static char body[512];

static long case_count(int input_bits) {
  return input_bits < 62 && 1L << input_bits <= samples ? 1L << input_bits : samples;
}
static bool is_exhaustive(int input_bits) {
  return input_bits < 62 && case_count(input_bits) == 1L << input_bits;
}

// Sets the operands for one case, and starts the body with them. Gives where the op goes.
static char *choose_operands(const Format *format, int count, long index) {
  char *end = body;
  for (int i = 0; i < count; i++) {
    if (is_exhaustive(count * format->width))
      mpz_set_si(bits[i], index >> i * format->width & ((1L << format->width) - 1));
    else
      random_bits(bits[i], format, random_state);
    value_of_bits(operands[i], format, bits[i]);
    end += gmp_sprintf(end, "%%%c = arith.constant 0x%ZX : %s\n", 'a' + i, bits[i], format->name);
  }
  return end;
}

static void expect_float(const Format *format, bool folds) {
  add_trial(body, format->name, format, folds ? expected : NULL);
}

// Arithmetic and functions.

static int maximum(mpfr_ptr r, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t mode) {
  return mpfr_unordered_p(a, b) ? mpfr_add(r, a, b, mode) : mpfr_max(r, a, b, mode);
}
static int minimum(mpfr_ptr r, mpfr_srcptr a, mpfr_srcptr b, mpfr_rnd_t mode) {
  return mpfr_unordered_p(a, b) ? mpfr_add(r, a, b, mode) : mpfr_min(r, a, b, mode);
}

typedef enum {
  ALWAYS,
  IN_RANGE,            // Unless the result is too large for the format.
  IN_C,                // For f32 and f64,
  IN_C_FROM_ZERO,      // if the operand has no minus sign,
  IN_C_FROM_MINUS_ONE, // or if the operand plus one has none.
} Folding;

typedef struct {
  const char *name;
  Folding folding;
  int (*unary)(mpfr_ptr, mpfr_srcptr, mpfr_rnd_t);
  int (*binary)(mpfr_ptr, mpfr_srcptr, mpfr_srcptr, mpfr_rnd_t);
} Operation;

static const Operation operations[] = {
    {"arith.negf", ALWAYS, mpfr_neg},
    {"arith.addf", ALWAYS, NULL, mpfr_add},
    {"arith.subf", ALWAYS, NULL, mpfr_sub},
    {"arith.mulf", ALWAYS, NULL, mpfr_mul},
    {"arith.divf", ALWAYS, NULL, mpfr_div},
    {"arith.remf", ALWAYS, NULL, mpfr_fmod},
    {"arith.maximumf", ALWAYS, NULL, maximum},
    {"arith.minimumf", ALWAYS, NULL, minimum},
    {"arith.maxnumf", ALWAYS, NULL, mpfr_max},
    {"arith.minnumf", ALWAYS, NULL, mpfr_min},
    {"math.absf", ALWAYS, mpfr_abs},
    {"math.copysign", ALWAYS, NULL, mpfr_copysign},
    {"math.ceil", IN_RANGE, mpfr_rint_ceil},
    {"math.floor", IN_RANGE, mpfr_rint_floor},
    {"math.roundeven", IN_RANGE, mpfr_rint_roundeven},
    {"math.round", IN_C, mpfr_rint_round},
    {"math.trunc", IN_C, mpfr_rint_trunc},
    {"math.sqrt", IN_C_FROM_ZERO, mpfr_sqrt},
    {"math.log", IN_C_FROM_ZERO, mpfr_log},
    {"math.log2", IN_C_FROM_ZERO, mpfr_log2},
    {"math.log10", IN_C_FROM_ZERO, mpfr_log10},
    {"math.log1p", IN_C_FROM_MINUS_ONE, mpfr_log1p},
    {"math.powf", IN_C, NULL, mpfr_pow},
    {"math.atan2", IN_C, NULL, mpfr_atan2},
    {"math.exp", IN_C, mpfr_exp},
    {"math.exp2", IN_C, mpfr_exp2},
    {"math.expm1", IN_C, mpfr_expm1},
    {"math.sin", IN_C, mpfr_sin},
    {"math.cos", IN_C, mpfr_cos},
    {"math.tan", IN_C, mpfr_tan},
    {"math.asin", IN_C, mpfr_asin},
    {"math.acos", IN_C, mpfr_acos},
    {"math.atan", IN_C, mpfr_atan},
    {"math.sinh", IN_C, mpfr_sinh},
    {"math.cosh", IN_C, mpfr_cosh},
    {"math.tanh", IN_C, mpfr_tanh},
    {"math.asinh", IN_C, mpfr_asinh},
    {"math.acosh", IN_C, mpfr_acosh},
    {"math.atanh", IN_C, mpfr_atanh},
    {"math.erf", IN_C, mpfr_erf},
    {"math.erfc", IN_C, mpfr_erfc},
};

static bool is_in_domain(Folding folding) {
  if (folding < IN_C_FROM_ZERO || !mpfr_signbit(operands[0])) return true;
  return folding == IN_C_FROM_MINUS_ONE && mpfr_number_p(operands[0]) && mpfr_cmp_si(operands[0], -1) >= 0;
}

static void check_operation(const Operation *operation, const Format *format) {
  int count = operation->unary ? 1 : 2;
  MPFR_DECL_INIT(unlimited, EXACT_BITS);
  mpfr_set_prec(expected, format->precision);
  for (long i = 0; i < case_count(count * format->width); i++) {
    sprintf(choose_operands(format, count, i), "%%r = %s %s : %s", operation->name,
            count == 1 ? "%a" : "%a, %b", format->name);
    int ternary = operation->unary ? operation->unary(expected, operands[0], MPFR_RNDN)
                                   : operation->binary(expected, operands[0], operands[1], MPFR_RNDN);
    mpfr_set(unlimited, expected, MPFR_RNDN);
    bool folds = fit_to_format(expected, ternary, format) && is_in_domain(operation->folding);
    if (operation->folding == IN_RANGE && mpfr_regular_p(unlimited))
      folds &= mpfr_equal_p(unlimited, expected);
    expect_float(format, folds);
  }
}

static void check_arithmetic(const Format *format) {
  for (size_t i = 0; i < COUNT_OF(operations); i++)
    if (operations[i].folding < IN_C) check_operation(&operations[i], format);
}

static void check_functions(const Format *format) {
  for (size_t i = 0; i < COUNT_OF(operations); i++)
    if (operations[i].folding >= IN_C && (format->width == 32 || format->width == 64))
      check_operation(&operations[i], format);
}

// Predicates.

static void expect_truth(bool truth) {
  mpfr_set_si(expected, -truth, MPFR_RNDN);
  add_trial(body, "i1", NULL, expected);
}

// The predicates take turns, since they share the comparison.
static void check_comparisons(const Format *format) {
  static const struct {
    const char *name;
    int (*holds)(mpfr_srcptr, mpfr_srcptr);
  } predicates[] = {{"eq", mpfr_equal_p}, {"gt", mpfr_greater_p},   {"ge", mpfr_greaterequal_p},
                    {"lt", mpfr_less_p},  {"le", mpfr_lessequal_p}, {"ne", mpfr_lessgreater_p}};
  for (long i = 0; i < case_count(2 * format->width); i++) {
    char *end = choose_operands(format, 2, i);
    for (size_t which = i % 2; which < COUNT_OF(predicates); which += 2) {
      bool unordered = gmp_urandomb_ui(random_state, 1);
      sprintf(end, "%%r = arith.cmpf %c%s, %%a, %%b : %s", "ou"[unordered], predicates[which].name,
              format->name);
      expect_truth(mpfr_unordered_p(operands[0], operands[1])
                       ? unordered
                       : predicates[which].holds(operands[0], operands[1]));
    }
  }
}

static void check_classes(const Format *format) {
  static const char *const names[] = {"isfinite", "isinf", "isnan", "isnormal"};
  for (long i = 0; i < case_count(format->width); i++) {
    char *end = choose_operands(format, 1, i);
    mpfr_srcptr x = operands[0];
    bool truths[] = {mpfr_number_p(x), mpfr_inf_p(x), mpfr_nan_p(x),
                     mpfr_regular_p(x) && mpfr_get_exp(x) > format->least};
    for (size_t which = 0; which < COUNT_OF(names); which++) {
      sprintf(end, "%%r = math.%s %%a : %s", names[which], format->name);
      expect_truth(truths[which]);
    }
  }
}

// Conversions.

// A NaN converts if it is quiet, and the other format has room for its payload.
static bool keeps_nan(const Format *from, const Format *to) {
  if (to->specials != HAS_INFINITY) return false;
  if (from->specials == NAN_AT_MINUS_ZERO || from->precision == 1) return true;
  return mpz_tstbit(bits[0], from->precision - 2) &&
         (int)mpz_scan1(bits[0], 0) >= from->precision - to->precision;
}

static void check_float_conversions(const Format *from) {
  for (const Format *to = formats; to < formats + FORMAT_COUNT; to++) {
    mpfr_set_prec(expected, to->precision);
    for (long i = 0; to->width != from->width && i < case_count(from->width); i++) {
      sprintf(choose_operands(from, 1, i), "%%r = arith.%s %%a : %s to %s",
              to->width > from->width ? "extf" : "truncf", from->name, to->name);
      mpfr_srcptr x = operands[0];
      bool fits = fit_to_format(expected, mpfr_set(expected, x, MPFR_RNDN), to);
      bool is_exact = fits && mpfr_equal_p(expected, x) && !mpfr_signbit(expected) == !mpfr_signbit(x);
      bool is_zero_scale = mpfr_zero_p(x) && to->precision == 1;
      expect_float(to, mpfr_nan_p(x) ? keeps_nan(from, to) : is_exact || is_zero_scale);
    }
  }
}

static const int integer_widths[] = {1, 8, 16, 64, 200};

// As MLIR prints an integer: signed.
static void wrap_to_signed(mpz_t integer, int width) {
  bool is_negative = mpz_tstbit(integer, width - 1);
  (is_negative ? mpz_cdiv_r_2exp : mpz_fdiv_r_2exp)(integer, integer, width);
}

static void check_to_integer(const Format *format, int width, bool is_signed) {
  char type[16];
  sprintf(type, "i%d", width);
  mpfr_set_prec(expected, EXACT_BITS);
  for (long i = 0; i < case_count(format->width); i++) {
    sprintf(choose_operands(format, 1, i), "%%r = arith.fpto%ci %%a : %s to %s", "us"[is_signed],
            format->name, type);
    mpfr_trunc(expected, operands[0]);
    bool fits = mpfr_number_p(expected) && mpfr_cmp_si_2exp(expected, 1, width - is_signed) < 0 &&
                mpfr_cmp_si_2exp(expected, -is_signed, width - 1) >= 0;
    if (fits) {
      mpfr_get_z(bits[0], expected, MPFR_RNDN);
      wrap_to_signed(bits[0], width);
      mpfr_set_z(expected, bits[0], MPFR_RNDN);
    }
    add_trial(body, type, NULL, fits ? expected : NULL);
  }
}

static void check_from_integer(const Format *format, int width, bool is_signed) {
  mpfr_set_prec(expected, format->precision);
  for (long i = 0; i < case_count(width); i++) {
    mpz_set_si(bits[0], i);
    if (!is_exhaustive(width)) mpz_rrandomb(bits[0], random_state, i % 2 ? width : i / 2 % width);
    gmp_sprintf(body, "%%a = arith.constant %Zd : i%d\n%%r = arith.%citofp %%a : i%d to %s", bits[0], width,
                "us"[is_signed], width, format->name);
    if (is_signed) wrap_to_signed(bits[0], width);
    expect_float(format, fit_to_format(expected, mpfr_set_z(expected, bits[0], MPFR_RNDN), format));
  }
}

static void check_integer_conversions(const Format *format) {
  for (size_t i = 0; i < 2 * COUNT_OF(integer_widths); i++) {
    check_to_integer(format, integer_widths[i / 2], i % 2);
    check_from_integer(format, integer_widths[i / 2], i % 2);
  }
}

int main(int count, char **arguments) {
  static const struct {
    const char *name;
    void (*check)(const Format *format);
  } groups[] = {{"arithmetic", check_arithmetic},
                {"functions", check_functions},
                {"comparisons", check_comparisons},
                {"classes", check_classes},
                {"float conversions", check_float_conversions},
                {"integer conversions", check_integer_conversions}};
  if (count < 3 || (samples = strtol(arguments[2], NULL, 10)) < 1)
    errx(2, "usage: check-floats WAVEFOLD_OPT SAMPLES [SEED]");
  gmp_randinit_default(random_state);
  gmp_randseed_ui(random_state, count > 3 ? strtoul(arguments[3], NULL, 10) : 1);
  mpz_inits(bits[0], bits[1], NULL);
  mpfr_inits2(EXACT_BITS, operands[0], operands[1], expected, NULL);
  start_trials(arguments[1]);

  long failures = 0;
  for (size_t i = 0; i < COUNT_OF(groups); i++) {
    for (int format = 0; format < FORMAT_COUNT; format++) groups[i].check(&formats[format]);
    Tally tally = finish_trials();
    printf("%-20s %9ld cases %9ld folded %6ld wrong\n", groups[i].name, tally.cases, tally.folds,
           tally.failures);
    failures += tally.failures;
  }
  return failures != 0;
}
