// Types and attributes.
#include "host/text/print/aliases.h"
#include "host/text/read/reader.h"

void print_types(Printer *p, Span types) {
  for (uint32_t i = 0; i < types.count; i++) {
    print_comma(p, i);
    print_type(p, types.at[i]);
  }
}

void print_result_types(Printer *p, Span types) {
  bool wrapped = types.count != 1 || kind_of(p->pool, types.at[0]) == TYPE_FUNCTION;
  if (wrapped) print(p, "(");
  print_types(p, types);
  if (wrapped) print(p, ")");
}

void print_function_type(Printer *p, Span inputs, Span results) {
  print(p, "(");
  print_types(p, inputs);
  print(p, ") -> ");
  print_result_types(p, results);
}

static void print_size(Printer *p, int64_t size) { size == DYNAMIC ? print(p, "?") : print_integer(p, size); }

// Decimal digits cost quadratic time.
enum { MOST_DECIMAL_WORDS = 1024 };

static void print_hexadecimal(Printer *p, const uint64_t *words, uint32_t count) {
  buffer_format(p->out, "0x%llX", (unsigned long long)words[--count]);
  while (count) buffer_format(p->out, "%016llX", (unsigned long long)words[--count]);
}

// Uses up the words.
static void print_decimal(Printer *p, uint64_t *words, uint32_t count) {
  const uint64_t chunk = 1000000000000000000ULL;
  IntegerList chunks = {0};
  do {
    unsigned __int128 rest = 0;
    for (uint32_t i = count; i--; rest %= chunk)
      words[i] = (uint64_t)((rest = rest << 64 | words[i]) / chunk);
    integers_add(&p->scratch, &chunks, (int64_t)rest);
    while (count && !words[count - 1]) count--;
  } while (count);
  print_integer(p, chunks.at[--chunks.count]);
  while (chunks.count) buffer_format(p->out, "%018lld", (long long)chunks.at[--chunks.count]);
}

void print_integer_words(Printer *p, Term type, const int64_t *words) {
  uint32_t width = bit_width(p->pool, type), count = words_for_width(width);
  bool is_unsigned = signedness_of(p->pool, type) == UNSIGNED,
       negative = !is_unsigned && words[count - 1] < 0;
  if (type == p->pool->i1_type || (count == 1 && !is_unsigned)) {
    type == p->pool->i1_type ? print(p, *words ? "true" : "false") : print_integer(p, *words);
    return;
  }
  uint64_t *magnitude = NEW_ARRAY(&p->scratch, uint64_t, count), carry = 1;
  for (uint32_t i = 0; i < count; i++) {
    magnitude[i] = negative ? ~(uint64_t)words[i] + carry : (uint64_t)words[i];
    carry &= !words[i];
  }
  if (is_unsigned) magnitude[count - 1] = zero_extend(words[count - 1], width - (count - 1) * 64);
  while (count > 1 && !magnitude[count - 1]) count--;
  if (negative) print(p, "-");
  count > MOST_DECIMAL_WORDS ? print_hexadecimal(p, magnitude, count) : print_decimal(p, magnitude, count);
}

// Gives whether the text alone would be read back with the same type.
static bool print_words(Printer *p, Term type, const int64_t *words) {
  if (is_float(p->pool, type))
    return !print_float_words(p, type, words) && float_format_of(p->pool, type) == FLOAT_F64;
  print_integer_words(p, type, words);
  return type == p->pool->i64_type;
}

void print_number(Printer *p, Term attribute) {
  print_words(p, term_child(p->pool, attribute, 0), term_integers(p->pool, attribute).at);
}

// As an element of an array, or a memory space: i64 and f64 go without saying.
static void print_element(Printer *p, Term attribute, bool type_may_go) {
  TermKind kind = kind_of(p->pool, attribute);
  if (kind != ATTRIBUTE_INTEGER && kind != ATTRIBUTE_FLOAT) {
    print_attribute(p, attribute);
    return;
  }
  Term type = term_child(p->pool, attribute, 0);
  bool is_default = print_words(p, type, term_integers(p->pool, attribute).at);
  if (type == p->pool->i1_type || (is_default && type_may_go)) return;
  print(p, " : ");
  print_type(p, type);
}

static void print_shaped_type(Printer *p, Term type) {
  print(p, is_vector(p->pool, type) ? "vector<" : is_tensor(p->pool, type) ? "tensor<" : "memref<");
  if (!is_ranked(p->pool, type)) print(p, "*x");
  Integers shape = shape_of(p->pool, type);
  for (uint32_t i = 0; i < shape.count; i++) {
    bool scalable = i < 32 && scalable_dimensions(p->pool, type) >> i & 1;
    if (scalable) print(p, "[");
    print_size(p, shape.at[i]);
    scalable ? print(p, "]x") : print(p, "x");
  }
  Span children = term_children(p->pool, type);
  print_type(p, children.at[0]);
  for (uint32_t i = 1; i < children.count; i++) {
    if (!children.at[i]) continue;
    print(p, ", ");
    print_element(p, children.at[i], is_memref(p->pool, type));
  }
  print(p, ">");
}

static void spell_type(Printer *p, Term type) {
  switch (kind_of(p->pool, type)) {
  case TYPE_INTEGER:
    if (signedness_of(p->pool, type) != SIGNLESS)
      print(p, signedness_of(p->pool, type) == SIGNED ? "s" : "u");
    print(p, "i");
    print_integer(p, bit_width(p->pool, type));
    break;
  case TYPE_INDEX: print(p, "index"); break;
  case TYPE_FLOAT: print(p, float_spellings[float_format_of(p->pool, type)]); break;
  case TYPE_NONE: print(p, "none"); break;
  case TYPE_VECTOR:
  case TYPE_TENSOR:
  case TYPE_MEMREF: print_shaped_type(p, type); break;
  case TYPE_COMPLEX:
  case TYPE_TUPLE:
    print(p, kind_of(p->pool, type) == TYPE_TUPLE ? "tuple<" : "complex<");
    print_types(p, term_children(p->pool, type));
    print(p, ">");
    break;
  case TYPE_FUNCTION:
    print_function_type(p, function_inputs(p->pool, type), function_results(p->pool, type));
    break;
  default: REQUIRE(kind_of(p->pool, type) == TYPE_OPAQUE); print_aliased(p, type);
  }
}

void print_type(Printer *p, Term type) {
  TypeText *recent = &p->recent_types[type * 0x9E3779B9U >> (32 - TYPE_TEXT_BITS)];
  if (LIKELY(recent->type == type) && type) {
    buffer_append_loosely(p->out, recent->text, recent->length);
    return;
  }
  size_t start = p->out->length;
  uint64_t aliased_count = p->aliased_count;
  spell_type(p, type);
  size_t length = p->out->length - start;
  if (aliased_count != p->aliased_count || length > sizeof recent->text) return;
  recent->type = type;
  recent->length = (uint32_t)length;
  memcpy(recent->text, p->out->at + start, sizeof recent->text);
}

void print_integers(Printer *p, Integers values) {
  print(p, "[");
  for (uint32_t i = 0; i < values.count; i++) {
    print_comma(p, i);
    print_integer(p, values.at[i]);
  }
  print(p, "]");
}

void print_string(Printer *p, Text text) {
  char *start = buffer_reserve(p->out, (size_t)text.length * 3 + 2), *to = start;
  *to++ = '"';
  for (uint32_t i = 0; i < text.length; i++) {
    unsigned char byte = (unsigned char)text.at[i];
    if (byte == '\\') *to++ = '\\';
    if (byte >= ' ' && byte <= '~' && byte != '"')
      *to++ = (char)byte;
    else
      to = mempcpy(to, (char[]){'\\', "0123456789ABCDEF"[byte >> 4], "0123456789ABCDEF"[byte & 15]}, 3);
  }
  *to++ = '"';
  p->out->length += (size_t)(to - start);
}

static void print_word_or_string(Printer *p, Text text) {
  const char *at = text.at, *end = at + text.length;
  uint32_t others = 0;
  // The pool has slack, but no zero byte after a string.
  for (; at < end && !others; at += sizeof(Characters))
    others = ~verdict_bits(are_of_words(characters_at(at))) & ((1U << MINIMUM(end - at, 16)) - 1);
  text.length && !others && is_class(*text.at, CHAR_LETTER)
      ? buffer_append_loosely(p->out, text.at, text.length)
      : print_string(p, text);
}

void print_symbol_name(Printer *p, Term name) {
  print(p, "@");
  print_word_or_string(p, term_text(p->pool, name));
}

void print_entries(Printer *p, Span entries) {
  for (uint32_t i = 0; i < entries.count; i += 2) {
    print_comma(p, i);
    print_word_or_string(p, term_text(p->pool, entries.at[i]));
    if (entries.at[i + 1] == p->pool->unit_attribute) continue;
    print(p, " = ");
    print_attribute(p, entries.at[i + 1]);
  }
}

static void print_dense_array(Printer *p, Term array) {
  Term element = term_child(p->pool, array, 0);
  Integers values = term_integers(p->pool, array);
  print(p, "array<");
  print_type(p, element);
  for (uint32_t i = 0; i < values.count; i++) {
    print(p, i ? ", " : ": ");
    print_words(p, element, &values.at[i]);
  }
  print(p, ">");
}

static void print_strided(Printer *p, Integers offset_and_strides) {
  print(p, "strided<[");
  for (uint32_t i = 1; i < offset_and_strides.count; i++) {
    print_comma(p, i - 1);
    print_size(p, offset_and_strides.at[i]);
  }
  print(p, "]");
  if (offset_and_strides.at[0]) {
    print(p, ", offset: ");
    print_size(p, offset_and_strides.at[0]);
  }
  print(p, ">");
}

void print_attribute(Printer *p, Term attribute) {
  Span children = term_children(p->pool, attribute);
  switch (kind_of(p->pool, attribute)) {
  case ATTRIBUTE_UNIT: print(p, "unit"); break;
  case ATTRIBUTE_POISON: print(p, "#ub.poison"); break;
  case ATTRIBUTE_INTEGER:
  case ATTRIBUTE_FLOAT: print_element(p, attribute, false); break;
  case ATTRIBUTE_STRING:
    print_string(p, term_text(p->pool, attribute));
    if (children.count) print(p, " : ");
    print_types(p, children);
    break;
  case ATTRIBUTE_SYMBOL:
    for (uint32_t i = 0; i < children.count; i++) {
      if (i) print(p, "::");
      print_symbol_name(p, children.at[i]);
    }
    break;
  case ATTRIBUTE_ARRAY:
    print(p, "[");
    for (uint32_t i = 0; i < children.count; i++) {
      print_comma(p, i);
      print_element(p, children.at[i], true);
    }
    print(p, "]");
    break;
  case ATTRIBUTE_DICTIONARY:
    print(p, "{");
    print_entries(p, children);
    print(p, "}");
    break;
  case ATTRIBUTE_INTEGERS: print_dense_array(p, attribute); break;
  case ATTRIBUTE_DENSE: print_dense(p, attribute); break;
  case ATTRIBUTE_STRIDED: print_strided(p, term_integers(p->pool, attribute)); break;
  case ATTRIBUTE_MAP:
  case ATTRIBUTE_SET:
  case ATTRIBUTE_OPAQUE:
  case ATTRIBUTE_LOCATION:
  case TERM_ALIAS: print_aliased(p, attribute); break;
  default: print_type(p, attribute);
  }
}

// Sparse constants and those of strings are kept as text, which ends with their type.
static bool print_if_elided(Printer *p, Term term) {
  const char *text = term_text(p->pool, term).at;
  Span children = term_children(p->pool, term);
  Term type = children.count ? children.at[children.count - 1] : NONE;
  if (!is_shaped(p->pool, type) || !elides(p, (uint64_t)element_count(p->pool, type))) return false;
  if (strncmp(text, "sparse<", strlen("sparse<")) != 0 && strncmp(text, "dense<[", strlen("dense<[")) != 0)
    return false;
  print(p, ELIDED_ELEMENTS " : ");
  print_type(p, type);
  return true;
}

static void print_opaque(Printer *p, Term term) {
  if (p->options.elide_above && print_if_elided(p, term)) return;
  Text text = term_text(p->pool, term);
  Span children = term_children(p->pool, term);
  for (uint32_t i = 0; i < children.count; i++) {
    uint32_t length = (uint32_t)strlen(text.at);
    print_text(p, text_span(text.at, length));
    print_attribute(p, children.at[i]);
    text = text_span(text.at + length + 1, text.length - length - 1);
  }
  print_text(p, text);
}

void print_unaliased(Printer *p, Term term) {
  switch (kind_of(p->pool, term)) {
  case ATTRIBUTE_MAP: print_affine_map(p, term); break;
  case ATTRIBUTE_SET: print_integer_set(p, term); break;
  case TYPE_OPAQUE:
  case ATTRIBUTE_OPAQUE: print_opaque(p, term); break;
  case ATTRIBUTE_LOCATION: print_location_attribute(p, term); break;
  default: print_attribute(p, term);
  }
}
