// Floats as mlir-opt spells them: six digits if those give the value back, or else as many as the format
// needs, or else the bits. Its digits are not always the nearest ones, so printf cannot stand in.
#include <stdlib.h>

#include "host/text/print/printer.h"
#include "ir/numbers/float_encoding.h"

enum { SHORT_DIGITS = 6, MOST_PADDING_ZEROS = 3 };

// Holds the significand of a double times 5^1074.
typedef struct {
  uint64_t words[42];
  uint32_t count;
} Natural;

// digits * 10^power
typedef struct {
  Bits128 digits;
  int power;
} Decimal;

static void multiply_natural(Natural *n, uint64_t factor) {
  Bits128 carry = 0;
  for (uint32_t i = 0; i < n->count; i++, carry >>= 64)
    n->words[i] = (uint64_t)(carry += (Bits128)n->words[i] * factor);
  if (carry) n->words[n->count++] = (uint64_t)carry;
}

static void divide_natural(Natural *n, uint64_t divisor) {
  uint64_t remainder = 0;
  for (uint32_t i = n->count; i--;) {
    uint64_t word = n->words[i];
    n->words[i] = (uint64_t)(((Bits128)remainder << 64 | word) / divisor);
    remainder = word - n->words[i] * divisor;
  }
  n->count -= !n->words[n->count - 1];
}

// Multiplies or divides by base^power, a word at a time.
static void scale_natural(Natural *n, void (*apply)(Natural *, uint64_t), uint64_t base, int power) {
  while (power > 0) {
    uint64_t factor = 1;
    for (; power && factor <= UINT64_MAX / 10; power--) factor *= base;
    apply(n, factor);
  }
}

static Bits128 power_of_ten(int power) {
  Bits128 result = 1;
  while (power--) result *= 10;
  return result;
}

// `x` is not zero, and a double can hold it. 59/196 is a little less than log10(2).
static Decimal round_to_decimal(Real x, int digit_count) {
  uint64_t significand = (uint64_t)(x.significand >> 64);
  int zeros = __builtin_ctzll(significand), twos = x.exponent - 63 + zeros;
  Natural n = {{significand >> zeros}, 1};
  scale_natural(&n, multiply_natural, twos < 0 ? 5 : 2, abs(twos));

  int spare_bits = (int)n.count * 64 - __builtin_clzll(n.words[n.count - 1]) - (digit_count * 196 + 58) / 59;
  int cut = MAXIMUM(spare_bits, 0) * 59 / 196;
  scale_natural(&n, divide_natural, 10, cut);
  Decimal decimal = {(Bits128)(n.count > 1 ? n.words[1] : 0) << 64 | n.words[0], MINIMUM(twos, 0) + cut};

  bool rounds_up = false;
  for (Bits128 limit = power_of_ten(digit_count); decimal.digits >= limit;
       decimal.digits /= 10, decimal.power++)
    rounds_up = decimal.digits % 10 >= 5;
  for (decimal.digits += rounds_up; decimal.digits % 10 == 0; decimal.digits /= 10) decimal.power++;
  return decimal;
}

static bool gives_back(Decimal decimal, FloatFormat format, Real x) {
  Real digits = make_real(false, decimal.digits, 0);
  Real scale = real_integer_power(real_of(10), (uint32_t)abs(decimal.power));
  Real value = decimal.power < 0 ? real_divide(digits, scale) : real_multiply(digits, scale);
  Real read = decode_float(format, encode_float(format, value, TO_NEAREST_EVEN).bits);
  return real_compare(read, real_absolute(x)) == REAL_EQUAL;
}

enum { DIGITS_CAPACITY = 40 };

static Text spell_digits(Bits128 digits, char buffer[DIGITS_CAPACITY]) {
  char *end = buffer + DIGITS_CAPACITY, *at = end;
  do *--at = (char)('0' + (int)(digits % 10));
  while (digits /= 10);
  return text_span(at, (size_t)(end - at));
}

static void print_zeros(Printer *p, int count) {
  for (; count > 0; count--) print(p, "0");
}

static void print_with_point(Printer *p, Text digits, uint32_t whole_digits) {
  print_text(p, text_span(digits.at, whole_digits));
  print(p, ".");
  print_text(p, text_span(digits.at + whole_digits, digits.length - whole_digits));
}

// 1.500000e+00 or 1.5E+0
static void print_scientific(Printer *p, Text digits, int power, bool is_padded) {
  int exponent = power + (int)digits.length - 1;
  print_with_point(p, digits, 1);
  print_zeros(p, (is_padded ? SHORT_DIGITS : 1) - ((int)digits.length - 1));
  print(p, is_padded ? "e" : "E");
  print(p, exponent < 0 ? "-" : "+");
  print_zeros(p, is_padded && abs(exponent) < 10);
  print_integer(p, abs(exponent));
}

// Declines an integer that would come out with no point.
static bool print_decimal(Printer *p, FloatFormat format, Real x) {
  Decimal decimal = x.kind == REAL_ZERO ? (Decimal){0, 0} : round_to_decimal(x, SHORT_DIGITS);
  bool is_short = x.kind == REAL_ZERO || gives_back(decimal, format, x);
  int natural_digits = 2 + float_layout(format).precision * 59 / 196;
  if (!is_short) decimal = round_to_decimal(x, natural_digits);

  char buffer[DIGITS_CAPACITY];
  Text digits = spell_digits(decimal.digits, buffer);
  int whole_digits = (int)digits.length + decimal.power;
  bool is_scientific = is_short || decimal.power > MOST_PADDING_ZEROS || whole_digits > natural_digits ||
                       1 - whole_digits > MOST_PADDING_ZEROS;
  if (!is_scientific && decimal.power >= 0) return false;

  if (x.negative) print(p, "-");
  if (is_scientific) {
    print_scientific(p, digits, decimal.power, is_short);
  } else if (whole_digits > 0) {
    print_with_point(p, digits, (uint32_t)whole_digits);
  } else {
    print(p, "0.");
    print_zeros(p, -whole_digits);
    print_text(p, digits);
  }
  return true;
}

static void print_bits(Printer *p, Bits128 bits) {
  int shift = 124;
  while (shift && !(bits >> shift)) shift -= 4;
  print(p, "0x");
  for (; shift >= 0; shift -= 4) print_text(p, text_span(&"0123456789ABCDEF"[(int)(bits >> shift) & 15], 1));
}

bool print_float_words(Printer *p, Term type, const int64_t *words) {
  FloatFormat format = float_format_of(p->pool, type);
  Bits128 bits = float_bits_of_words(p->pool, type, words);
  Real x = decode_float(format, bits);
  // A decimal is read as a double, so it would change a value of a wider format that is not one.
  bool is_double = is_finite_real(x) && encode_float(FLOAT_F64, x, TO_NEAREST_EVEN).status == ENCODED_EXACTLY;
  if (is_double && print_decimal(p, format, x)) return false;
  print_bits(p, bits);
  return true;
}
