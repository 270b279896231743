// `dense<...> : type`. The type comes last, so it is read first.
#include "host/text/read/dense.h"

#include "host/text/read/floats.h"
#include "ir/terms/dense.h"

enum { MAX_DENSE_BYTES = 1 << 30 }; // As much as the hexadecimal text of the largest module.

typedef struct {
  Term scalar; // The element, or each half of a complex one.
  bool is_complex;
  Integers shape;
  size_t element_size;
  uint8_t *bytes, *end;
} DenseReader;

static void parse_dense_scalar(Reader *r, DenseReader *dense) {
  Arena mark = r->scratch;
  Literal literal = parse_literal(r);
  uint32_t width = bit_width(r->pool, dense->scalar);
  int64_t few_words[2] = {*literal.start == 't'};
  const int64_t *words = few_words;
  if (is_class(*literal.start, CHAR_LETTER)) {
    if (width != 1) fail_at(literal.start, "expected i1 type for 'true' or 'false' values");
  } else if (is_float(r->pool, dense->scalar)) {
    float_literal_words(r, literal, dense->scalar, few_words);
  } else {
    words = integer_literal_words(r, literal, dense->scalar);
  }
  store_scalar(dense->end, width, words);
  dense->end += dense->element_size >> dense->is_complex;
  arena_rewind(&r->scratch, &mark);
}

static void parse_dense_element(Reader *r, DenseReader *dense) {
  if (dense->is_complex) {
    expect(r, '(');
    parse_dense_scalar(r, dense);
    expect(r, ',');
  }
  parse_dense_scalar(r, dense);
  if (dense->is_complex) expect(r, ')');
}

// The recursion is as deep as the brackets, which skip_brackets has limited.
static void parse_dense_list(Reader *r, DenseReader *dense, uint32_t dimension) {
  static const char mismatch[] = "the shape of the elements does not match their type";
  const char *start = r->at;
  if ((*start == '[') != (dimension < dense->shape.count)) fail_at(start, mismatch);
  if (*start != '[') {
    parse_dense_element(r, dense);
    return;
  }
  int64_t left = dense->shape.at[dimension];
  for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']')) {
    if (!left--) fail_at(start, mismatch);
    parse_dense_list(r, dense, dimension + 1);
  }
  if (left) fail_at(start, mismatch);
}

static uint8_t hex_byte(const char *digits) {
  return (uint8_t)(((digits[0] & 15) + (digits[0] >> 6) * 9) << 4 |
                   ((digits[1] & 15) + (digits[1] >> 6) * 9));
}

static void unpack_bits(Reader *r, DenseReader *dense, const char *digits, size_t count) {
  dense->end = dense->bytes = NEW_ARRAY(&r->scratch, uint8_t, count);
  for (size_t i = 0; i < count; i++) *dense->end++ = hex_byte(digits + i / 8 * 2) >> i % 8 & 1;
}

static void copy_hex_bytes(Reader *r, DenseReader *dense, const char *digits, size_t size) {
  uint8_t *bytes = dense->bytes = NEW_ARRAY(&r->scratch, uint8_t, size);
  dense->end = bytes + size;
  for (size_t i = 0; i < size; i++) bytes[i] = hex_byte(digits + i * 2);
  size_t scalar_size = dense->element_size >> dense->is_complex,
         spare = scalar_size * 8 - bit_width(r->pool, dense->scalar);
  for (size_t i = scalar_size - 1; spare && i < size; i += scalar_size) bytes[i] &= (uint8_t)(0xFF >> spare);
}

// The bytes of one element or of all. Elements of one bit go eight to a byte, and 00 and FF are their splats.
static void parse_dense_hex(Reader *r, DenseReader *dense, uint64_t count) {
  const char *start = r->at;
  Text text = parse_string(r);
  if (text.length < 2 || text.length % 2 || memcmp(text.at, "0x", 2) != 0)
    fail_at(start, "expected a string of '0x' and pairs of hex digits");
  const char *digits = text.at + 2;
  size_t size = text.length / 2 - 1;
  for (size_t i = 0; i < size * 2; i++)
    if (!is_class(digits[i], CHAR_HEX)) fail_at(start, "expected a string of '0x' and pairs of hex digits");

  bool is_packed = !dense->is_complex && bit_width(r->pool, dense->scalar) == 1,
       is_one = is_packed ? size == 1 && (uint8_t)(hex_byte(digits) + 1) <= 1 : size == dense->element_size,
       is_all = is_packed ? size == (count + 7) / 8
                          : size % dense->element_size == 0 && size / dense->element_size == count;
  if (!is_one && !is_all) fail_at(start, "the size of the hex data does not match its type");
  is_packed ? unpack_bits(r, dense, digits, is_one ? 1 : count) : copy_hex_bytes(r, dense, digits, size);
}

// The elements lie before `end`. Each takes two characters or more, which bounds the memory that a type can
// claim.
static Term parse_dense_elements(Reader *r, Term type, const char *end) {
  Term element = element_type(r->pool, type);
  DenseReader dense = {.is_complex = kind_of(r->pool, element) == TYPE_COMPLEX,
                       .shape = shape_of(r->pool, type),
                       .element_size = dense_element_size(r->pool, element)};
  dense.scalar = dense.is_complex ? term_child(r->pool, element, 0) : element;
  uint64_t count = (uint64_t)element_count(r->pool, type);
  if (*r->at == '"') {
    parse_dense_hex(r, &dense, count);
  } else {
    size_t most = *r->at == '[' ? MINIMUM(count, (size_t)(end - r->at) / 2) : 1;
    if (most * dense.element_size > MAX_DENSE_BYTES) fail_at(r->at, "a dense constant may have at most 1 GB");
    dense.end = dense.bytes = NEW_ARRAY(&r->scratch, uint8_t, (most + 1) * dense.element_size);
    if (*r->at == '[')
      parse_dense_list(r, &dense, 0);
    else if (*r->at != '>' || count)
      parse_dense_element(r, &dense);
  }
  expect(r, '>');
  return dense_from_bytes(r->pool, type, dense.bytes, (size_t)(dense.end - dense.bytes) / dense.element_size);
}

static Term parse_elements_type(Reader *r) {
  expect(r, ':');
  const char *start = r->at;
  Term type = parse_type(r);
  if (kind_of(r->pool, type) == TYPE_OPAQUE) return type;
  if (!is_shaped(r->pool, type)) fail_at(start, "elements literal must be a shaped type");
  Integers shape = shape_of(r->pool, type);
  bool is_static = is_ranked(r->pool, type);
  for (uint32_t i = 0; i < shape.count; i++) is_static &= shape.at[i] != DYNAMIC;
  if (!is_static) fail_at(start, "elements literal type must have static shape");
  return type;
}

// After LLVM 22 an element of one bit takes a byte in hexadecimal text, where we would print eight.
static bool has_byte_for_each_bit(Reader *r, Term type, const char *elements) {
  int64_t count = element_count(r->pool, type);
  if (bit_width(r->pool, element_type(r->pool, type)) != 1 || count < 2) return false;
  if (*elements == '[') return r->options.release >= LATEST_RELEASE && count > MOST_LISTED_ELEMENTS;
  if (*elements != '"' || (skip_string(elements) - elements) / 2 - 2 != count) return false;
  r->evidence.oldest = LATEST_RELEASE;
  return r->uncacheable = true;
}

bool is_dense_kept_as_text(Reader *r, Term type, const char *elements) {
  return !dense_element_size(r->pool, element_type(r->pool, type)) ||
         has_byte_for_each_bit(r, type, elements);
}

// Takes `dense<`, and gives the end of its `>`.
static const char *open_dense(Reader *r) {
  expect_keyword(r, "dense");
  const char *opening = r->at;
  expect(r, '<');
  return skip_brackets(opening);
}

Term parse_dense_of_type(Reader *r, Term type) { return parse_dense_elements(r, type, open_dense(r)); }

Term parse_dense(Reader *r) {
  const char *start = r->at, *end = open_dense(r), *elements = r->at;
  advance_to(r, end);
  Term type = parse_elements_type(r);
  if (is_dense_kept_as_text(r, type, elements)) return parse_opaque(r, ATTRIBUTE_OPAQUE, start, end);

  const char *type_end = r->token_end;
  advance_to(r, elements);
  Term dense = parse_dense_elements(r, type, end);
  advance_to(r, type_end);
  return dense;
}
