#include <locale.h>
#include <pthread.h>
#include <stdlib.h>

#include "host/text/read/floats.h"
#include "ir/numbers/float_encoding.h"
#include "ir/terms/dense.h"

// A program that embeds the library may have set a locale with a decimal comma.
static locale_t plain_locale;
static void create_plain_locale(void) { plain_locale = newlocale(LC_ALL_MASK, "C", (locale_t)0); }

// MLIR reads every decimal as a double first, whatever its type.
static Bits128 decimal_bits(Literal literal, FloatFormat format) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, create_plain_locale);
  double magnitude = strtod_l(literal.digits.at, NULL, plain_locale);
  Real value = with_sign(decode_float(FLOAT_F64, load_word(&magnitude)), literal.negative);
  if (value.kind == REAL_INFINITE && float_layout(format).specials == NO_SPECIALS)
    value = with_sign(largest_float(format), literal.negative);
  return encode_float(format, value, TO_NEAREST_EVEN).bits;
}

static Bits128 hexadecimal_bits(Literal literal, uint32_t width) {
  if (literal.negative) fail_at(literal.start, "hexadecimal float literal should not have a leading minus");
  uint64_t words[2];
  bool fits = literal_magnitude(literal, words, 2);
  Bits128 bits = (Bits128)words[1] << 64 | words[0];
  if (!fits || bits >> (width - 1) > 1)
    fail_at(literal.start, "hexadecimal float constant out of range for type");
  return bits;
}

void float_literal_words(Reader *r, Literal literal, Term type, int64_t *words) {
  if (!literal.is_float && !literal.is_hex)
    fail_at(literal.start, "unexpected decimal integer literal for a floating point value");
  Bits128 bits = literal.is_hex ? hexadecimal_bits(literal, bit_width(r->pool, type))
                                : decimal_bits(literal, float_format_of(r->pool, type));
  store_float_words(r->pool, type, bits, words);
}

Term float_literal_attribute(Reader *r, Literal literal, Term type) {
  int64_t words[2];
  float_literal_words(r, literal, type, words);
  return scalar_attribute(r->pool, type, words);
}
