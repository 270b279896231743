// The values of parameters, from and to text.
#include <ctype.h>
#include <errno.h>
#include <locale.h>
#include <math.h>
#include <stdio.h>

#include "host/include/wavefold.h"
#include "host/sweep/space.h"
#include "ir/passes/parameters.h"

enum { LONGEST_VALUE = 128, MOST_VALUES_IN_RANGES = 10000000 };

typedef struct {
  char at[LONGEST_VALUE + 1];
} Spelling;

static _Noreturn void fail_value(const Parameter *parameter, const char *value, const char *problem) {
  fail(FAILURE_INPUT, NULL, "the value '%s' of '%s' does not fit %s: %s", value, parameter->name,
       parameter->type_name, problem);
}

static Spelling spell(const Parameter *parameter, Text text) {
  Spelling spelling = {0};
  text = trim(text);
  if (!text.length) fail(FAILURE_INPUT, NULL, "missing value for the parameter '%s'", parameter->name);
  memcpy(spelling.at, text.at, MINIMUM(text.length, LONGEST_VALUE));
  if (strlen(spelling.at) != text.length) fail_value(parameter, spelling.at, "it is not a number");
  return spelling;
}

// A program that embeds the library may have set a locale with a decimal comma. The C locale takes no memory.
const char *scan_real(const char *text, double *real) {
  char *end = NULL;
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0);
  errno = 0;
  *real = strtod_l(text, &end, plain);
  int error = errno == ERANGE && isinf(*real) ? ERANGE : 0;
  freelocale(plain);
  errno = error;
  return end;
}

static double parse_real(const Parameter *parameter, const char *text) {
  double real = 0;
  const char *end = scan_real(text, &real);
  bool overflows = errno;
  if (*end && strchr(text, ','))
    fail_value(parameter, text, "write numbers with a decimal point, and without thousands separators");
  if (*end || end == text) fail_value(parameter, text, "it is not a number");
  if (overflows) fail_value(parameter, text, "it is out of range");
  return real;
}

static int64_t check_real(const Parameter *parameter, double real, const char *text) {
  int64_t bits = (int64_t)load_word(&real);
  Real magnitude = with_sign(decode_float(FLOAT_F64, (uint64_t)bits), false);
  for (FloatFormat format = 0; format < FLOAT_FORMAT_COUNT; format++) {
    if (!(parameter->float_formats >> format & 1)) continue;
    EncodedFloat encoded = encode_parameter(format, bits);
    Real rounded = decode_float(format, encoded.bits);
    bool saturates = float_layout(format).specials == NO_SPECIALS &&
                     encode_float(FLOAT_F64, magnitude, TO_NEAREST_EVEN).bits >
                         encode_float(FLOAT_F64, largest_float(format), TO_NEAREST_EVEN).bits;
    if (encoded.status == ENCODED_MEANINGLESS || saturates ||
        (rounded.kind != magnitude.kind && (rounded.kind >= REAL_INFINITE || !isfinite(real))))
      fail_value(parameter, text, "it is out of range");
  }
  return bits;
}

// As in MLIR, a signless integer may be written as either a signed or an unsigned one.
static int64_t check_integer(const Parameter *parameter, bool is_negative, uint64_t magnitude,
                             const char *text) {
  if (parameter->kind == VALUE_BOOL && magnitude > !is_negative)
    fail_value(parameter, text, "it is not true, false, 1 or 0");
  uint64_t half = (1ULL << 63) >> (64 - MINIMUM(MAXIMUM(parameter->width, 1), 64));
  bool is_signed = parameter->is_index || parameter->width > 64;
  if (magnitude > (!parameter->width ? 0 : is_negative ? half : is_signed ? half - 1 : half - 1 + half))
    fail_value(parameter, text, parameter->width > 64 ? "values have at most 64 bits" : "it is out of range");
  return (int64_t)(is_negative ? -magnitude : magnitude);
}

// Spreadsheets and data frames write 16 as 16.0 or 1.6E+01.
static int64_t integer_of_real(const Parameter *parameter, double real, const char *text) {
  if (real != trunc(real)) fail_value(parameter, text, "it is not a whole number");
  if (fabs(real) >= 0x1p53)
    fail_value(parameter, text, "it is out of range, or needs all its digits written out");
  return check_integer(parameter, real < 0, (uint64_t)fabs(real), text);
}

static int64_t parse_integer_value(const Parameter *parameter, const char *text) {
  static const char *const truths[] = {"false", "true", "no", "yes", "off", "on"};
  for (size_t i = 0; parameter->kind == VALUE_BOOL && i < COUNT_OF(truths); i++)
    if (!strcasecmp(text, truths[i])) return (int64_t)i % 2;
  const char *digits = text + (*text == '-' || *text == '+');
  char *end = NULL;
  errno = 0;
  uint64_t magnitude = strtoull(digits, &end, strncasecmp(digits, "0x", 2) ? 10 : 16);
  if (!strcmp(end, ".000") && magnitude)
    fail_value(parameter, text, "the point may separate thousands; write it as plain digits");
  if (*end || !isdigit((unsigned char)*digits))
    return integer_of_real(parameter, parse_real(parameter, text), text);
  if (errno) fail_value(parameter, text, "it is out of range");
  return check_integer(parameter, *text == '-', magnitude, text);
}

void add_value(Parameter *parameter, Scalar value) {
  if (parameter->count == WAVEFOLD_MAX_CANDIDATES)
    fail(FAILURE_INPUT, NULL, "a sweep may have at most %d candidates", WAVEFOLD_MAX_CANDIDATES);
  RESERVE(parameter->values, parameter->capacity, parameter->count + 1);
  RESERVE(parameter->kinds, parameter->kind_capacity, parameter->count + 1);
  parameter->kinds[parameter->count] = (uint8_t)value.kind;
  parameter->values[parameter->count++] = value.bits;
}

static bool starts_as_number(Text text) {
  const char *digits = text.at + (text.length > 1 && (*text.at == '-' || *text.at == '+'));
  return text.length && (isdigit((unsigned char)*digits) || *digits == '.');
}

// Whatever else a word held could end its token, and go on as more IR.
static Scalar parse_word_value(Space *space, const Parameter *parameter, Text word) {
  for (uint32_t i = 0; parameter->is_spelled && i < word.length; i++)
    if (!isalnum((unsigned char)word.at[i]) && word.at[i] != '_' && word.at[i] != '.')
      fail(FAILURE_INPUT, NULL,
           "the value '%.*s' of '%s' is not one token: it must be a number, or a word of letters, digits, "
           "'_' and '.'",
           (int)MINIMUM(word.length, LONGEST_VALUE), word.at, parameter->name);
  return word_of(space, word);
}

static Scalar parse_untyped_value(Space *space, const Parameter *parameter, Text text) {
  if (text.length > LONGEST_VALUE) return parse_word_value(space, parameter, text);
  Spelling value = spell(parameter, text);
  double real = 0;
  if (!strcasecmp(value.at, "true") || !strcasecmp(value.at, "false"))
    return (Scalar){VALUE_BOOL, !strcasecmp(value.at, "true")};
  if (!starts_as_number(text) || *scan_real(value.at, &real)) return parse_word_value(space, parameter, text);
  bool has_point = strpbrk(value.at, ".eE") && !strpbrk(value.at, "xX");
  if (has_point && (parameter->keeps_point || real != trunc(real) || fabs(real) >= 0x1p53))
    return real_scalar(parse_real(parameter, value.at));
  return (Scalar){VALUE_INTEGER, parse_integer_value(parameter, value.at)};
}

Scalar scalar_of_json(Space *space, const json_t *value) {
  if (!value || json_is_null(value)) return (Scalar){VALUE_NONE};
  if (json_is_integer(value)) return (Scalar){VALUE_INTEGER, json_integer_value(value)};
  if (json_is_real(value)) return real_scalar(json_real_value(value));
  if (json_is_boolean(value)) return (Scalar){VALUE_BOOL, json_is_true(value)};
  if (json_is_string(value))
    return word_of(space, text_span(json_string_value(value), json_string_length(value)));
  return word_of_json(space, value);
}

// A cell is a number only if JSON would take it for one, so 007 stays text.
static Scalar parse_passed_cell(Space *space, Text text) {
  json_t *number = starts_as_number(text) ? json_loadb(text.at, text.length, JSON_DECODE_ANY, NULL) : NULL;
  Scalar value = scalar_of_json(space, number);
  json_decref(number);
  return value.kind || !text.length ? value : word_of(space, text);
}

Scalar parse_value(Space *space, const Parameter *parameter, Text text) {
  if (parameter->is_passed) return parse_passed_cell(space, text);
  if (!parameter->kind) return parse_untyped_value(space, parameter, trim(text));
  Spelling value = spell(parameter, text);
  return (Scalar){parameter->kind, parameter->kind == VALUE_FLOAT
                                       ? check_real(parameter, parse_real(parameter, value.at), value.at)
                                       : parse_integer_value(parameter, value.at)};
}

Scalar parse_json_value(Space *space, const Parameter *parameter, const json_t *value) {
  Spelling spelling = {0};
  if (parameter->is_passed) return scalar_of_json(space, value);
  if (json_is_string(value))
    return parse_value(space, parameter, text_span(json_string_value(value), json_string_length(value)));
  size_t length =
      value && !json_is_null(value) ? json_dumpb(value, spelling.at, LONGEST_VALUE, JSON_ENCODE_ANY) : 0;
  if (length > LONGEST_VALUE) fail_value(parameter, "...", "it is not a number");
  return parse_value(space, parameter, text_span(spelling.at, length));
}

static void add_range(Parameter *parameter, Text range, const char *dots) {
  Spelling whole = spell(parameter, range);
  if (parameter->kind == VALUE_FLOAT) fail_value(parameter, whole.at, "a range is of integers");
  const char *end = range.at + range.length, *colon = memchr(dots, ':', (size_t)(end - dots));
  Parameter steps = {parameter->name, .width = 64, .is_index = true, .type_name = "a step"};
  Text from = text_span(range.at, (size_t)(dots - range.at)),
       to = text_span(dots + 2, (size_t)((colon ? colon : end) - dots - 2));
  if (*to.at == '.') fail_value(parameter, whole.at, "a range is FIRST..LAST or FIRST..LAST:STEP");
  int64_t first = parse_integer_value(parameter, spell(parameter, from).at),
          last = parse_integer_value(parameter, spell(parameter, to).at),
          step = colon ? parse_integer_value(
                             &steps, spell(parameter, text_span(colon + 1, (size_t)(end - colon - 1))).at)
                       : 1;
  if (first > last || step < 1)
    fail(FAILURE_INPUT, NULL, "the range '%s' of '%s' must go upwards", whole.at, parameter->name);
  uint64_t further = ((uint64_t)last - (uint64_t)first) / (uint64_t)step;
  if (further >= MOST_VALUES_IN_RANGES || parameter->count + further >= MOST_VALUES_IN_RANGES)
    fail(FAILURE_INPUT, NULL, "the range '%s' is too long: a parameter may have at most %d values", whole.at,
         MOST_VALUES_IN_RANGES);
  for (uint64_t i = 0; i <= further; i++)
    add_value(parameter, (Scalar){parameter->kind ? parameter->kind : VALUE_INTEGER,
                                  (int64_t)((uint64_t)first + i * (uint64_t)step)});
}

void add_values(Space *space, Parameter *parameter, Text list) {
  for (const char *at = list.at, *end = at + list.length;;) {
    const char *comma = memchr(at, ',', (size_t)(end - at));
    Text item = text_span(at, (size_t)((comma ? comma : end) - at));
    const char *dots = memmem(item.at, item.length, "..", 2);
    if (dots && (parameter->kind || starts_as_number(trim(item))))
      add_range(parameter, item, dots);
    else
      add_value(parameter, parse_value(space, parameter, item));
    if (!comma) return;
    at = comma + 1;
  }
}

// The fewer digits, where they give the same number back. MLIR needs a point even before an exponent.
static void append_real(Buffer *out, double real, bool is_json) {
  if (!isfinite(real)) {
    buffer_format(out, is_json ? "\"%s%s\"" : "%s%s", signbit(real) ? "-" : "", isnan(real) ? "nan" : "inf");
    return;
  }
  Spelling spelling = {0};
  locale_t plain = newlocale(LC_ALL_MASK, "C", (locale_t)0), outer = uselocale(plain);
  snprintf(spelling.at, sizeof spelling.at, "%.15g", real);
  if (strtod(spelling.at, NULL) != real) snprintf(spelling.at, sizeof spelling.at, "%.17g", real);
  uselocale(outer);
  freelocale(plain);
  const char *exponent = strchrnul(spelling.at, 'e');
  buffer_append(out, spelling.at, (size_t)(exponent - spelling.at));
  if (!strchr(spelling.at, '.') && !(is_json && *exponent)) buffer_append_string(out, ".0");
  buffer_append_string(out, exponent);
}

static void append_scalar(Buffer *out, const Space *space, Scalar value, bool is_json) {
  switch (value.kind) {
  case VALUE_NONE: buffer_append_string(out, "null"); return;
  case VALUE_INTEGER: buffer_append_integer(out, value.bits); return;
  case VALUE_BOOL: buffer_append_string(out, value.bits ? "true" : "false"); return;
  case VALUE_FLOAT: append_real(out, as_real(value), is_json); return;
  case VALUE_WORD:
    buffer_append_string(out, is_json ? space->words[value.bits].json : space->words[value.bits].text);
  }
}

void append_value(Buffer *out, const Space *space, Scalar value) { append_scalar(out, space, value, true); }
void append_token(Buffer *out, const Space *space, Scalar value) { append_scalar(out, space, value, false); }
