#include "ir/terms/dense.h"

IR_FUNCTION uint32_t dense_element_size(const Pool *pool, Term element) {
  bool is_complex = kind_of(pool, element) == TYPE_COMPLEX;
  Term scalar = is_complex ? term_child(pool, element, 0) : element;
  uint32_t size = (bit_width(pool, scalar) + 7) / 8;
  return MAXIMUM(size, (uint32_t)is_integer(pool, scalar)) << is_complex;
}

IR_LOCAL uint32_t stored_element_size(const Pool *pool, Term dense) {
  return dense_element_size(pool, element_type(pool, term_child(pool, dense, 0)));
}

IR_FUNCTION void store_scalar(uint8_t *bytes, uint32_t width, const int64_t *words) {
  uint32_t size = MAXIMUM((width + 7) / 8, 1);
  copy_bytes(bytes, words, size);
  bytes[size - 1] &= (uint8_t)(0xFF >> (size * 8 - width));
}

IR_FUNCTION void load_scalar(const Pool *pool, Term type, const uint8_t *bytes, int64_t *words) {
  uint32_t width = bit_width(pool, type), top = words_for_width(width) - 1;
  words[top] = 0;
  copy_bytes(words, bytes, (width + 7) / 8);
  if (!is_float(pool, type)) words[top] = sign_extend((uint64_t)words[top], width - top * 64);
}

IR_FUNCTION Term scalar_attribute(Pool *pool, Term type, const int64_t *words) {
  return intern(pool, is_float(pool, type) ? ATTRIBUTE_FLOAT : ATTRIBUTE_INTEGER, 0, span(&type, 1), words,
                (size_t)words_for_width(bit_width(pool, type)) * 8);
}

IR_FUNCTION Term dense_from_bytes(Pool *pool, Term type, const void *bytes, size_t count) {
  size_t size = dense_element_size(pool, element_type(pool, type)), same = size;
  const char *at = (const char *)bytes;
  while (same < count * size && at[same] == at[same - size]) same++;
  return intern(pool, ATTRIBUTE_DENSE, 0, span(&type, 1), bytes, same == count * size ? size : count * size);
}

IR_FUNCTION Term dense_from_elements(Pool *pool, Arena *scratch, Term type, Span elements) {
  Term element = element_type(pool, type);
  size_t size = dense_element_size(pool, element);
  uint8_t *bytes = NEW_ARRAY(scratch, uint8_t, size *elements.count);
  for (uint32_t i = 0; i < elements.count; i++)
    store_scalar(bytes + i * size, bit_width(pool, element), term_integers(pool, elements.at[i]).at);
  return dense_from_bytes(pool, type, bytes, elements.count);
}

IR_FUNCTION Term splat_attribute(Pool *pool, Arena *scratch, Term type, Term scalar) {
  return is_shaped(pool, type) ? dense_from_elements(pool, scratch, type, span(&scalar, 1)) : scalar;
}

IR_FUNCTION bool is_splat(const Pool *pool, Term attribute) {
  return kind_of(pool, attribute) == ATTRIBUTE_DENSE &&
         term_size(pool, attribute) == stored_element_size(pool, attribute);
}

IR_FUNCTION Term dense_element(Pool *pool, Arena *scratch, Term dense, size_t index) {
  Term element = element_type(pool, term_child(pool, dense, 0));
  if (kind_of(pool, element) == TYPE_COMPLEX) return NONE;
  size_t size = dense_element_size(pool, element);
  if (term_size(pool, dense) == size) index = 0;
  REQUIRE(index < term_size(pool, dense) && (index + 1) * size <= term_size(pool, dense));
  int64_t *words = NEW_ARRAY(scratch, int64_t, words_for_width(bit_width(pool, element)));
  load_scalar(pool, element, (const uint8_t *)term_data(pool, dense) + index * size, words);
  return scalar_attribute(pool, element, words);
}

IR_FUNCTION Term scalar_or_splat(Pool *pool, Arena *scratch, Term attribute) {
  TermKind kind = kind_of(pool, attribute);
  if (kind == ATTRIBUTE_INTEGER || kind == ATTRIBUTE_FLOAT) return attribute;
  return is_splat(pool, attribute) ? dense_element(pool, scratch, attribute, 0) : NONE;
}
