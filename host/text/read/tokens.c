#include "host/text/read/reader.h"

#define LETTER (CHAR_LETTER | CHAR_WORD | CHAR_NAME)
const uint8_t character_classes[256] = {
    ['0' ... '9'] = CHAR_DIGIT | CHAR_HEX | CHAR_WORD | CHAR_NAME,
    ['a' ... 'f'] = LETTER | CHAR_HEX,
    ['g' ... 'z'] = LETTER,
    ['A' ... 'F'] = LETTER | CHAR_HEX,
    ['G' ... 'Z'] = LETTER,
    ['_'] = LETTER,
    ['$'] = CHAR_WORD | CHAR_NAME,
    ['.'] = CHAR_WORD | CHAR_NAME,
    ['-'] = CHAR_NAME | CHAR_NESTS,
    ['/'] = CHAR_SLASH | CHAR_NESTS,
    ['!' ... '#'] = CHAR_NESTS,
    ['(' ... ')'] = CHAR_NESTS,
    ['<'] = CHAR_NESTS,
    ['>'] = CHAR_NESTS,
    ['['] = CHAR_NESTS,
    [']'] = CHAR_NESTS,
    ['{'] = CHAR_NESTS,
    ['}'] = CHAR_NESTS,
    [0] = CHAR_NESTS,
    [' '] = CHAR_SPACE,
    ['\t'] = CHAR_SPACE,
    ['\n'] = CHAR_SPACE,
    ['\r'] = CHAR_SPACE,
};

static inline Verdicts are_above_returns(Characters text) { return (Verdicts)(text > '\r'); }

static inline const char *skip_comment(const char *at) {
  do at = skip_run(at + 1, are_above_returns);
  while (*at != '\n' && *at != '\r' && *at);
  return at;
}

const char *skip_long_space(const char *at) {
  for (;; at = skip_run(at + 1, are_spaces)) {
    if (at[0] == '/' && at[1] == '/') at = skip_comment(at);
    if (!is_class(*at, CHAR_SPACE)) return at;
  }
}

// What is missing from the end of a line is reported there, and not on the next.
void fail_expected(Reader *r, const char *what) {
  bool on_later_line = has_line_break(r->token_end, r->at);
  if ((unsigned char)*r->at >= 0x80)
    fail_at(r->at, "expected %s, but found a character that is not ASCII", what);
  if (!*r->at && r->at < r->end) fail_at(r->at, "expected %s, but found a zero byte", what);
  if (*r->at && *r->at < ' ')
    fail_at(r->at, "expected %s, but found the control character 0x%02X", what, *r->at);
  fail_at(on_later_line ? r->token_end : r->at, "expected %s", what);
}

void fail_expected_punctuation(Reader *r, char punctuation) {
  fail_expected(r, (char[]){'\'', punctuation, '\'', 0});
}

void expect_arrow(Reader *r) {
  if (!accept_arrow(r)) fail_expected(r, "'->'");
}

Text parse_word(Reader *r) {
  Text word = peek_word(r);
  if (!word.length) fail_expected(r, "an identifier");
  advance_to(r, word.at + word.length);
  return word;
}

void expect_keyword(Reader *r, const char *keyword) {
  if (!accept_keyword(r, keyword)) fail_at(r->at, "expected '%s'", keyword);
}

bool begin_list(Reader *r, char open, char close) {
  expect(r, open);
  return !accept(r, close);
}

bool continue_list(Reader *r, char close) {
  if (accept(r, ',')) return true;
  if (!accept(r, close))
    fail_expected(r, (char[]){'\'', ',', '\'', ' ', 'o', 'r', ' ', '\'', close, '\'', 0});
  return false;
}

const char *skip_string(const char *at) {
  for (const char *end = at + 1;; end += 2) {
    end += strcspn(end, "\"\\\n");
    if (*end == '"') return end + 1;
    if (*end != '\\' || !end[1]) fail_at(at, "the string does not end on its line");
  }
}

static char closer_of(char opener) {
  return (char)(opener == '<' ? '>' : opener == '(' ? ')' : opener == '[' ? ']' : opener == '{' ? '}' : 0);
}

// From `verbatim_from` brackets deep the text is a dialect's, in which `//` starts no comment.
static const char *skip_nested(const char *at, uint32_t verbatim_from) {
  char closers[MAX_NESTING];
  const char *start = at;
  uint32_t depth = 0;
  do {
    while (!is_class(*at, CHAR_NESTS)) at++;
    char character = *at++;
    if (!character) fail_at(start, "this '%c' is never closed", *start);
    if (character == '"') {
      at = skip_string(at - 1);
    } else if (character == '-') {
      at += *at == '>';
    } else if (character == '!' || character == '#') {
      if (depth < verbatim_from && *skip_class(at, CHAR_NAME) == '<') verbatim_from = depth + 1;
    } else if (character == '/') {
      if (depth < verbatim_from && *at == '/' && is_class(at[-2], CHAR_SPACE)) at += strcspn(at, "\n\r");
    } else if (closer_of(character)) {
      if (character == '<' && *at == '=' && closers[MAXIMUM(depth, 1) - 1] == ')' && depth)
        continue; // `d0 <= 4`
      if (depth == MAX_NESTING) fail_at(at - 1, "brackets nest more than %d deep", MAX_NESTING);
      closers[depth++] = closer_of(character);
    } else if (depth && character == closers[depth - 1]) {
      if (depth-- == verbatim_from) verbatim_from = UINT32_MAX;
    } else if (character != '>' || *at != '=') { // `d0 >= 0`
      fail_at(at - 1, "unbalanced '%c'", character);
    }
  } while (depth);
  return at;
}

const char *skip_brackets(const char *at) { return skip_nested(at, UINT32_MAX); }
const char *skip_dialect_text(const char *at) { return skip_nested(at, 1); }

const char *skip_token(const char *at) {
  if (*at == '"') return skip_string(at);
  const char *end = *at == '!' || *at == '#' ? skip_class(at + 1, CHAR_NAME) : at;
  return end > at + 1 && *end == '<' ? skip_dialect_text(end) : at + 1;
}

bool is_location(const char *at) {
  if (strncmp(at, "loc", 3) != 0 || *(at = skip_space(at + 3)) != '(') return false;
  at = skip_space(at + 1);
  Text word = text_span(at, (size_t)(skip_class(at, CHAR_WORD) - at));
  return *at == '#' || *at == '"' || text_is(word, "unknown") || text_is(word, "callsite") ||
         text_is(word, "fused");
}

static int hex_value(char digit) { return digit <= '9' ? digit - '0' : (digit | 32) - 'a' + 10; }

Text parse_string(Reader *r) {
  if (*r->at != '"') fail_expected(r, "a string");
  const char *at = r->at + 1, *end = skip_string(r->at) - 1;
  advance_to(r, end + 1);
  if (!memchr(at, '\\', (size_t)(end - at))) return text_span(at, (size_t)(end - at));
  char *bytes = NEW_ARRAY(&r->scratch, char, end - at), *to = bytes;
  for (; at < end; at++) {
    if (*at != '\\') {
      *to++ = *at;
    } else if (is_class(at[1], CHAR_HEX) && is_class(at[2], CHAR_HEX)) {
      *to++ = (char)(hex_value(at[1]) * 16 + hex_value(at[2]));
      at += 2;
    } else if (strchr("\"\\nt", *++at)) {
      *to++ = (char)(*at == 'n' ? '\n' : *at == 't' ? '\t' : *at);
    } else {
      fail_at(at - 1, "unknown escape in a string");
    }
  }
  return text_span(bytes, (size_t)(to - bytes));
}

Term parse_symbol_name(Reader *r) {
  if (*r->at != '@') fail_expected(r, "a symbol, such as '@name'");
  r->at++;
  return string_attribute(r->pool, *r->at == '"' ? parse_string(r) : parse_word(r));
}

Literal parse_literal(Reader *r) {
  Literal literal = {.start = r->at, .negative = accept(r, '-')};
  const char *start = r->at, *end = NULL;
  if (!literal.negative && (accept_keyword(r, "true") || accept_keyword(r, "false"))) {
    literal.digits = text_of(*start == 't' ? "1" : "0");
    return literal;
  }
  if (!is_class(*start, CHAR_DIGIT)) fail_expected(r, "a number");
  literal.is_hex = start[0] == '0' && start[1] == 'x' && is_class(start[2], CHAR_HEX);
  if (literal.is_hex) start += 2;
  end = skip_class(start, literal.is_hex ? CHAR_HEX : CHAR_DIGIT);
  literal.is_float = !literal.is_hex && *end == '.';
  if (literal.is_float) {
    end = skip_class(end + 1, CHAR_DIGIT);
    const char *exponent = end + 1 + (end[1] == '+' || end[1] == '-');
    if ((*end | 32) == 'e' && is_class(*exponent, CHAR_DIGIT)) end = skip_class(exponent, CHAR_DIGIT);
  }
  literal.digits = text_span(start, (size_t)(end - start));
  advance_to(r, end);
  return literal;
}

static bool hex_magnitude(Text digits, uint64_t *words, uint32_t count) {
  for (uint32_t place = 0; place < digits.length; place++) {
    uint64_t digit = (uint64_t)hex_value(digits.at[digits.length - 1 - place]);
    if (!digit) continue;
    if (place / 16 >= count) return false;
    words[place / 16] |= digit << place % 16 * 4;
  }
  return true;
}

// The cost is quadratic.
static bool decimal_magnitude(Text digits, uint64_t *words, uint32_t count) {
  enum { MAX_DECIMAL_DIGITS = 100000, DIGITS_PER_WORD = 19 };
  if (digits.length > MAX_DECIMAL_DIGITS)
    fail_at(digits.at, "a decimal integer may have at most %d digits; write it in hexadecimal",
            MAX_DECIMAL_DIGITS);
  for (uint32_t i = 0, used = 1; i < digits.length;) {
    uint64_t carry = 0, scale = 1;
    for (uint32_t end = MINIMUM(i + DIGITS_PER_WORD, digits.length); i < end; i++, scale *= 10)
      carry = carry * 10 + (uint64_t)(digits.at[i] - '0');
    for (uint32_t word = 0; word < used; word++) {
      unsigned __int128 sum = (unsigned __int128)words[word] * scale + carry;
      words[word] = (uint64_t)sum;
      carry = (uint64_t)(sum >> 64);
    }
    if (carry && used == count) return false;
    if (carry) words[used++] = carry;
  }
  return true;
}

bool literal_magnitude(Literal literal, uint64_t *words, uint32_t count) {
  memset(words, 0, count * sizeof *words);
  return (literal.is_hex ? hex_magnitude : decimal_magnitude)(literal.digits, words, count);
}

// Most integers are a few decimal digits, which cannot overflow.
static bool accept_short_integer(Reader *r, int64_t *value) {
  enum { SAFE_DIGITS = 18 };
  const char *at = r->at;
  for (*value = 0; is_class(*at, CHAR_DIGIT) && at < r->at + SAFE_DIGITS; at++)
    *value = *value * 10 + (*at - '0');
  if (at == r->at || is_class(*at, CHAR_WORD)) return false;
  advance_to(r, at);
  return true;
}

int64_t parse_integer(Reader *r) {
  int64_t value = 0;
  if (accept_short_integer(r, &value)) return value;
  Literal literal = parse_literal(r);
  uint64_t magnitude = 0;
  if (literal.is_float) fail_at(literal.start, "expected an integer");
  if (!literal_magnitude(literal, &magnitude, 1) || magnitude > (uint64_t)INT64_MAX + literal.negative)
    fail_at(literal.start, "the integer does not fit 64 bits");
  return (int64_t)(literal.negative ? 0 - magnitude : magnitude);
}
