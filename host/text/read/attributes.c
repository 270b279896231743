#include "host/text/read/locations.h"
#include "ir/terms/dense.h"

const int64_t *integer_literal_words(Reader *r, Literal literal, Term type) {
  if (literal.is_float) fail_at(literal.start, "floating point value not valid for specified type");
  if (!is_integer(r->pool, type) && type != r->pool->index_type)
    fail_at(literal.start, "integer literal not valid for specified type");
  Signedness signedness = signedness_of(r->pool, type);
  if (literal.negative && signedness == UNSIGNED)
    fail_at(literal.start, "negative integer literal not valid for unsigned integer type");

  uint32_t width = bit_width(r->pool, type), count = words_for_width(width),
           top_width = width - (count - 1) * 64;
  uint64_t *words = NEW_ARRAY(&r->scratch, uint64_t, count), *top = &words[count - 1];
  bool fits = literal_magnitude(literal, words, count) && zero_extend((int64_t)*top, top_width) == *top,
       is_zero = true;
  for (uint32_t i = 0; i < count; i++) {
    uint64_t word = words[i];
    if (literal.negative) words[i] = ~word + is_zero;
    is_zero &= !word;
  }
  *top = (uint64_t)sign_extend(*top, top_width);
  // A signless integer may be written as either a signed or an unsigned one.
  bool is_signed = literal.negative || signedness == SIGNED || type == r->pool->index_type;
  if (!fits || (is_signed && !is_zero && ((int64_t)*top < 0) != literal.negative))
    fail_at(literal.start, "integer constant out of range for attribute");
  return (const int64_t *)words;
}

Term literal_attribute(Reader *r, Literal literal, Term type) {
  return is_float(r->pool, type) ? float_literal_attribute(r, literal, type)
                                 : scalar_attribute(r->pool, type, integer_literal_words(r, literal, type));
}

static int compare_entries(const void *a, const void *b, void *pool) {
  return compare_text(term_text(pool, *(const Term *)a), term_text(pool, *(const Term *)b));
}

Term make_dictionary(Reader *r, List *entries, const char *position) {
  if (!entries->count) return NONE;
  qsort_r(entries->at, entries->count / 2, 2 * sizeof(Term), compare_entries, r->pool);
  for (uint32_t i = 2; i < entries->count; i += 2) {
    Text name = term_text(r->pool, entries->at[i]);
    if (entries->at[i] == entries->at[i - 2])
      fail_at(position, "duplicate key '%.*s' in dictionary attribute", (int)name.length, name.at);
  }
  return intern(r->pool, ATTRIBUTE_DICTIONARY, 0, list_span(*entries), NULL, 0);
}

Term parse_dictionary(Reader *r) {
  const char *start = r->at;
  List entries = {0};
  for (bool more = begin_list(r, '{', '}'); more; more = continue_list(r, '}')) {
    if (*r->at != '"' && !peek_word(r).length) fail_expected(r, "an attribute name");
    list_add(&r->scratch, &entries,
             string_attribute(r->pool, *r->at == '"' ? parse_string(r) : parse_word(r)));
    list_add(&r->scratch, &entries, accept(r, '=') ? parse_attribute(r) : r->pool->unit_attribute);
  }
  return entries.count ? make_dictionary(r, &entries, start) : intern_leaf(r->pool, ATTRIBUTE_DICTIONARY, 0);
}

static Term parse_array(Reader *r) {
  List elements = {0};
  for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']'))
    list_add(&r->scratch, &elements, parse_attribute(r));
  return array_attribute(r->pool, list_span(elements));
}

static Term parse_symbol(Reader *r) {
  List names = {0};
  for (;;) {
    list_add(&r->scratch, &names, parse_symbol_name(r));
    if (strncmp(r->at, "::", 2) != 0) return intern(r->pool, ATTRIBUTE_SYMBOL, 0, list_span(names), NULL, 0);
    advance_to(r, r->at + 2);
  }
}

static Term parse_number(Reader *r) {
  Literal literal = parse_literal(r);
  if (is_class(*literal.start, CHAR_LETTER)) return bool_attribute(r->pool, *literal.start == 't');
  Term type = accept(r, ':')     ? parse_type(r)
              : literal.is_float ? float_type(r->pool, FLOAT_F64)
                                 : r->pool->i64_type;
  // Only the dialect knows the format of its floats.
  if (kind_of(r->pool, type) == TYPE_OPAQUE && (literal.is_float || literal.is_hex))
    return parse_opaque(r, ATTRIBUTE_OPAQUE, literal.start, literal.digits.at + literal.digits.length);
  return literal_attribute(r, literal, type);
}

static Term parse_string_attribute(Reader *r) {
  Text text = parse_string(r);
  Term type = accept(r, ':') ? parse_type(r) : NONE;
  return intern(r->pool, ATTRIBUTE_STRING, 0, span(&type, type && kind_of(r->pool, type) != TYPE_NONE),
                text.at, text.length);
}

static Term parse_dense_array(Reader *r) {
  expect(r, '<');
  const char *start = r->at;
  Term element = parse_type(r);
  uint32_t width = bit_width(r->pool, element);
  if (!width || width > 64) fail_at(start, "expected an integer or float type of up to 64 bits");
  IntegerList values = {0};
  for (bool more = accept(r, ':'); more; more = accept(r, ','))
    integers_add(&r->scratch, &values,
                 integer_value(r->pool, literal_attribute(r, parse_literal(r), element)));
  expect(r, '>');
  return integers_attribute(r->pool, element, integers_of(values));
}

static int64_t parse_stride(Reader *r) { return accept(r, '?') ? DYNAMIC : parse_integer(r); }

static Term parse_strided(Reader *r) {
  IntegerList strides = {0};
  int64_t offset = 0;
  expect(r, '<');
  for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']'))
    integers_add(&r->scratch, &strides, parse_stride(r));
  if (accept(r, ',')) {
    expect_keyword(r, "offset");
    expect(r, ':');
    offset = parse_stride(r);
  }
  expect(r, '>');
  return strided_attribute(r->pool, &r->scratch, offset, integers_of(strides));
}

// `sparse<...> : type`, `distinct[0]<...>` and the like: no rule looks inside them.
static Term parse_opaque_builtin(Reader *r) {
  const char *start = r->at, *end = start + peek_word(r).length;
  if (!strchr("<[(", *skip_space(end)) || !*skip_space(end)) fail_expected(r, "an attribute");
  end = skip_brackets(skip_space(end));
  return parse_opaque(r, ATTRIBUTE_OPAQUE, start, *end == '<' ? skip_brackets(end) : end);
}

static Term parse_keyword_attribute(Reader *r) {
  Text word = peek_word(r);
  if (text_is(word, "true") || text_is(word, "false")) return parse_number(r);
  if (text_is(word, "affine_map")) return parse_affine_map(r);
  if (text_is(word, "dense")) return parse_dense(r);
  if (accept_keyword(r, "strided")) return parse_strided(r);
  if (accept_keyword(r, "array")) return parse_dense_array(r);
  if (accept_keyword(r, "unit")) return r->pool->unit_attribute;
  if (text_is(word, "affine_set")) return parse_integer_set(r);
  if (text_is(word, "loc")) return parse_location(r);
  if (text_is(word, "sparse") || text_is(word, "dense_resource") || text_is(word, "distinct"))
    return parse_opaque_builtin(r);
  if (!at_type(r)) fail_expected(r, "an attribute");
  return parse_type(r);
}

Term parse_attribute(Reader *r) {
  enter_term(r);
  switch (*r->at) {
  case '[': return leave_term(r, parse_array(r));
  case '{': return leave_term(r, parse_dictionary(r));
  case '"': return leave_term(r, parse_string_attribute(r));
  case '@': return leave_term(r, parse_symbol(r));
  case '#': return leave_term(r, parse_sigil_term(r));
  case '-':
  case '0' ... '9': return leave_term(r, parse_number(r));
  default: return leave_term(r, parse_keyword_attribute(r));
  }
}
