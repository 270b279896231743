#include "host/text/print/dense.h"

#include "host/text/print/form_texts.h"
#include "ir/terms/dense.h"

// Beyond this many elements, mlir-opt prints their bytes.
enum { LARGEST_RECORDED_SIZE = 4096 };

static void print_hex_bytes(Printer *p, const uint8_t *bytes, size_t size) {
  print(p, "\"0x");
  char *to = buffer_reserve(p->out, size * 2);
  for (size_t i = 0; i < size; i++) {
    *to++ = "0123456789ABCDEF"[bytes[i] >> 4];
    *to++ = "0123456789ABCDEF"[bytes[i] & 15];
  }
  p->out->length += size * 2;
  print(p, "\"");
}

static void print_packed_bits(Printer *p, const uint8_t *bits, size_t count) {
  uint8_t *packed = NEW_ZEROED(&p->scratch, uint8_t, (count + 7) / 8);
  for (size_t i = 0; i < count; i++) packed[i / 8] |= (uint8_t)(bits[i] << i % 8);
  print_hex_bytes(p, packed, (count + 7) / 8);
}

static void print_dense_scalar(Printer *p, Term type, const uint8_t *bytes) {
  int64_t *words = NEW_ARRAY(&p->scratch, int64_t, words_for_width(bit_width(p->pool, type)));
  load_scalar(p->pool, type, bytes, words);
  if (is_float(p->pool, type))
    print_float_words(p, type, words);
  else
    print_integer_words(p, bit_width(p->pool, type) == 1 ? p->pool->i1_type : type, words);
}

static void print_dense_element(Printer *p, Term element, const uint8_t *bytes) {
  if (kind_of(p->pool, element) != TYPE_COMPLEX) {
    print_dense_scalar(p, element, bytes);
    return;
  }
  Term half = term_child(p->pool, element, 0);
  print(p, "(");
  print_dense_scalar(p, half, bytes);
  print(p, ",");
  print_dense_scalar(p, half, bytes + dense_element_size(p->pool, half));
  print(p, ")");
}

// One for each dimension that starts afresh at this element.
static void print_brackets_at(Printer *p, Integers shape, size_t index, const char *bracket) {
  for (uint32_t i = shape.count; i-- && index % (size_t)shape.at[i] == 0; index /= (size_t)shape.at[i])
    print(p, bracket);
}

void print_dense_without_type(Printer *p, Term dense) {
  Term type = term_child(p->pool, dense, 0), element = element_type(p->pool, type);
  const uint8_t *bytes = term_data(p->pool, dense);
  size_t size = dense_element_size(p->pool, element), count = term_size(p->pool, dense) / size;
  Integers shape = count == 1 ? integers(NULL, 0) : shape_of(p->pool, type);
  if (elides(p, count)) {
    print(p, ELIDED_ELEMENTS);
    return;
  }
  print(p, "dense<");
  if (count > MOST_LISTED_ELEMENTS) {
    bit_width(p->pool, element) == 1 ? print_packed_bits(p, bytes, count)
                                     : print_hex_bytes(p, bytes, count * size);
  } else {
    for (size_t i = 0; i < count; i++) {
      print_comma(p, i);
      print_brackets_at(p, shape, i, "[");
      print_dense_element(p, element, bytes + i * size);
      print_brackets_at(p, shape, i + 1, "]");
    }
  }
  print(p, ">");
}

void print_dense(Printer *p, Term dense) {
  // A form text would be a second copy of the text.
  if (p->recording && term_size(p->pool, dense) > LARGEST_RECORDED_SIZE) {
    record_hole(p, HOLE_TERM, dense);
    return;
  }
  print_dense_without_type(p, dense);
  print(p, " : ");
  print_type(p, term_child(p->pool, dense, 0));
}
