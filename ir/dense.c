#include "ir/dense.h"

IR_FUNCTION uint32_t dense_element_size(const Pool *pool, Term element) {
  bool is_complex = kind_of(pool, element) == TYPE_COMPLEX;
  Term scalar = is_complex ? term_child(pool, element, 0) : element;
  uint32_t size = (bit_width(pool, scalar) + 7) / 8;
  return MAXIMUM(size, (uint32_t)is_integer(pool, scalar)) << is_complex;
}

IR_LOCAL uint32_t stored_element_size(const Pool *pool, Term dense) {
  return dense_element_size(pool, element_type(pool, term_child(pool, dense, 0)));
}

IR_FUNCTION Term dense_from_bytes(Pool *pool, Term type, const void *bytes, size_t count) {
  if (!element_count(pool, type)) count = 0;
  size_t size = dense_element_size(pool, element_type(pool, type)), same = size;
  const char *at = (const char *)bytes;
  while (same < count * size && at[same] == at[same - size]) same++;
  return intern(pool, ATTRIBUTE_DENSE, 0, span(&type, 1), bytes, same == count * size ? size : count * size);
}

IR_FUNCTION Term dense_from_elements(Pool *pool, Arena *scratch, Term type, Span elements) {
  Term element = element_type(pool, type);
  size_t size = dense_element_size(pool, element);
  uint32_t spare = (uint32_t)size * 8 - bit_width(pool, element);
  uint8_t *bytes = NEW_ARRAY(scratch, uint8_t, size *elements.count);
  for (uint32_t i = 0; i < elements.count; i++) {
    copy_bytes(bytes + i * size, term_data(pool, elements.at[i]), size);
    bytes[i * size + size - 1] &= (uint8_t)(0xFF >> spare);
  }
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
  uint32_t width = bit_width(pool, element), count = words_for_width(width);
  int64_t *words = NEW_ZEROED(scratch, int64_t, count);
  copy_bytes(words, (const char *)term_data(pool, dense) + index * size, size);
  bool floating = is_float(pool, element);
  if (!floating) words[count - 1] = sign_extend((uint64_t)words[count - 1], width - (count - 1) * 64);
  return intern(pool, floating ? ATTRIBUTE_FLOAT : ATTRIBUTE_INTEGER, 0, span(&element, 1), words,
                (size_t)count * 8);
}

IR_FUNCTION Term scalar_or_splat(Pool *pool, Arena *scratch, Term attribute) {
  TermKind kind = kind_of(pool, attribute);
  if (kind == ATTRIBUTE_INTEGER || kind == ATTRIBUTE_FLOAT) return attribute;
  return is_splat(pool, attribute) ? dense_element(pool, scratch, attribute, 0) : NONE;
}
