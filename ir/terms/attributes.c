#include "ir/terms/attributes.h"

IR_FUNCTION Term integer_attribute(Pool *pool, Arena *scratch, Term type, int64_t value) {
  uint32_t width = bit_width(pool, type), count = words_for_width(width);
  value = sign_extend((uint64_t)value, width);
  int64_t *words = count == 1 ? &value : NEW_ARRAY(scratch, int64_t, count);
  for (uint32_t i = 0; i < count; i++) words[i] = i ? value >> 63 : value;
  return intern(pool, ATTRIBUTE_INTEGER, 0, span(&type, 1), words, (size_t)count * 8);
}

IR_FUNCTION Term attribute_type(const Pool *pool, Term attribute) {
  TermKind kind = kind_of(pool, attribute);
  bool typed = kind == ATTRIBUTE_INTEGER || kind == ATTRIBUTE_FLOAT || kind == ATTRIBUTE_DENSE;
  return typed ? term_child(pool, attribute, 0) : NONE;
}

IR_FUNCTION Term strided_attribute(Pool *pool, Arena *scratch, int64_t offset, Integers strides) {
  IntegerList words = ZEROED;
  integers_add(scratch, &words, offset);
  integers_extend(scratch, &words, strides);
  return intern(pool, ATTRIBUTE_STRIDED, 0, span(NULL, 0), words.at, (size_t)words.count * 8);
}

IR_FUNCTION Term dictionary_entry(const Pool *pool, Term dictionary, const char *name) {
  Span entries = term_children(pool, dictionary);
  for (uint32_t i = 0; i + 1 < entries.count; i += 2)
    if (text_is(term_text(pool, entries.at[i]), name)) return entries.at[i + 1];
  return NONE;
}

IR_FUNCTION int compare_text(Text a, Text b) {
  for (uint32_t i = 0; i < a.length && i < b.length; i++)
    if (a.at[i] != b.at[i]) return (unsigned char)a.at[i] < (unsigned char)b.at[i] ? -1 : 1;
  return (a.length > b.length) - (a.length < b.length);
}
