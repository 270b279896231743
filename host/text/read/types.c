#include "host/text/read/reader.h"
#include "ir/terms/affine_map.h"

enum { MAX_INTEGER_WIDTH = (1 << 24) - 1 };

#define FLOAT_SPELLING(identifier, spelling, width) spelling,
const char *const float_spellings[] = {FLOAT_FORMATS(FLOAT_SPELLING)};

// NONE if the word is not a whole type.
static Term scalar_type(Pool *pool, Text word) {
  if (text_is(word, "index")) return pool->index_type;
  Signedness signedness = *word.at == 's' ? SIGNED : *word.at == 'u' ? UNSIGNED : SIGNLESS;
  const char *digits = word.at + 1 + (signedness != SIGNLESS), *end = word.at + word.length;
  if (digits < end && digits[-1] == 'i' && skip_class(digits, CHAR_DIGIT) == end) {
    uint32_t width = 0;
    for (; digits < end && width <= MAX_INTEGER_WIDTH; digits++)
      width = width * 10 + (uint32_t)(*digits - '0');
    if (width > MAX_INTEGER_WIDTH)
      fail_at(word.at, "integer bitwidth is limited to %d bits", MAX_INTEGER_WIDTH);
    return intern_leaf(pool, TYPE_INTEGER, width << 2 | signedness);
  }
  for (uint32_t format = 0; format < FLOAT_FORMAT_COUNT; format++)
    if (text_is(word, float_spellings[format])) return float_type(pool, format);
  // Releases after 22 have this type. Nothing depends on what it is, so it is kept as text.
  if (text_is(word, "token")) return intern(pool, TYPE_OPAQUE, 0, span(NULL, 0), word.at, word.length);
  return text_is(word, "none") ? intern_leaf(pool, TYPE_NONE, 0) : NONE;
}

// TERM_ABSENT if the word does not start a type that has parts.
static TermKind composite_kind(Text word) {
  return text_is(word, "memref")    ? TYPE_MEMREF
         : text_is(word, "vector")  ? TYPE_VECTOR
         : text_is(word, "tensor")  ? TYPE_TENSOR
         : text_is(word, "complex") ? TYPE_COMPLEX
         : text_is(word, "tuple")   ? TYPE_TUPLE
                                    : TERM_ABSENT;
}

static __attribute__((noinline)) RecentWord learn_word(Pool *pool, Text word, uint64_t letters) {
  TermKind kind = composite_kind(word);
  return (RecentWord){letters, kind ? NONE : scalar_type(pool, word), kind};
}

// The word must not be empty.
static inline RecentWord meaning_of_word(Reader *r, Text word) {
  if (UNLIKELY(word.length >= 8)) return learn_word(r->pool, word, 0);
  uint64_t letters = load_word(word.at) << (64 - word.length * 8);
  RecentWord *recent = recent_word(&r->recent, letters);
  if (UNLIKELY(recent->word != letters)) *recent = learn_word(r->pool, word, letters);
  return *recent;
}

bool at_type(Reader *r) {
  Text word = peek_word(r);
  if (!word.length) return *r->at == '!' || *r->at == '(';
  RecentWord meaning = meaning_of_word(r, word);
  return meaning.type || meaning.composite;
}

// Digits only: in a shape, `0x4` is not hexadecimal.
static int64_t parse_size(Reader *r) {
  const char *at = r->at;
  int64_t size = 0;
  for (; is_class(*at, CHAR_DIGIT); at++)
    if (__builtin_mul_overflow(size, 10, &size) || __builtin_add_overflow(size, *at - '0', &size))
      fail_at(r->at, "the size does not fit 63 bits");
  if (at == r->at) fail_expected(r, "a size");
  advance_to(r, at);
  return size;
}

// Gives the type's detail.
static uint32_t parse_shape(Reader *r, TermKind kind, IntegerList *shape) {
  bool vector = kind == TYPE_VECTOR;
  if (!vector && accept(r, '*')) {
    expect(r, 'x');
    return 1;
  }
  uint32_t scalable = 0;
  while (is_class(*r->at, CHAR_DIGIT) || *r->at == (vector ? '[' : '?')) {
    const char *start = r->at;
    bool bracketed = accept(r, '[');
    integers_add(&r->scratch, shape, !vector && accept(r, '?') ? DYNAMIC : parse_size(r));
    if (vector && !shape->at[shape->count - 1])
      fail_at(start, "vector types must have positive constant sizes");
    if (bracketed) {
      if (shape->count > 32) fail_at(start, "only the first 32 dimensions of a vector can be scalable");
      scalable |= 1U << (shape->count - 1);
      expect(r, ']');
    }
    expect(r, 'x');
  }
  return scalable;
}

static void parse_layout_and_space(Reader *r, uint32_t rank, Term *layout, Term *space) {
  while (accept(r, ',')) {
    const char *start = r->at;
    Term attribute = parse_attribute(r);
    TermKind kind = kind_of(r->pool, attribute);
    int64_t number = 0;
    if (kind == ATTRIBUTE_STRIDED || kind == ATTRIBUTE_MAP) {
      uint32_t dimensions = kind == ATTRIBUTE_MAP ? map_dimension_count(r->pool, attribute)
                                                  : term_integers(r->pool, attribute).count - 1;
      if (*space) fail_at(start, "expected the memory space to be last in a memref type");
      if (dimensions != rank)
        fail_at(start, "the layout has %u dimensions, and the memref %u", dimensions, rank);
      *layout = kind == ATTRIBUTE_MAP && is_identity_map(r->pool, attribute) ? NONE : attribute;
      continue;
    }
    if (kind != ATTRIBUTE_INTEGER && kind != ATTRIBUTE_STRING && kind != ATTRIBUTE_DICTIONARY &&
        kind != ATTRIBUTE_OPAQUE)
      fail_at(start, "a memory space must be an integer, a string, a dictionary or a dialect's attribute");
    if (*space && (*layout || kind_of(r->pool, *space) != ATTRIBUTE_OPAQUE))
      fail_at(start, "a memref has only one memory space");
    if (*space) *layout = *space; // It was a dialect's layout.
    *space = small_integer(r->pool, attribute, &number) && !number ? NONE : attribute;
  }
}

static Term parse_shaped_type(Reader *r, TermKind kind) {
  IntegerList shape = {0};
  uint32_t detail = parse_shape(r, kind, &shape);
  const char *start = r->at;
  Term children[3] = {parse_type(r)};
  TermKind element = kind_of(r->pool, children[0]);
  bool is_scalar =
      element == TYPE_INTEGER || element == TYPE_INDEX || element == TYPE_FLOAT || element == TYPE_OPAQUE;
  bool is_aggregate =
      element == TYPE_VECTOR || element == TYPE_COMPLEX || (element == TYPE_MEMREF && kind == TYPE_MEMREF);
  if (!is_scalar && (kind == TYPE_VECTOR || !is_aggregate)) fail_at(start, "invalid element type");
  if (kind == TYPE_TENSOR && accept(r, ',')) children[1] = parse_attribute(r);
  if (kind == TYPE_MEMREF) parse_layout_and_space(r, shape.count, &children[1], &children[2]);
  if (kind != TYPE_VECTOR && detail && children[1])
    fail_at(start, "an unranked type cannot have a layout or an encoding");
  return intern(r->pool, kind, detail, span(children, kind - TYPE_VECTOR + 1), shape.at,
                (size_t)shape.count * 8);
}

// Not inlined, so that a type which is known by its text pays nothing for the registers of the parser.
static __attribute__((noinline)) Term parse_composite_type(Reader *r, TermKind kind) {
  expect(r, '<');
  List members = {0};
  Term type = NONE;
  if (kind == TYPE_TUPLE || kind == TYPE_COMPLEX) {
    const char *start = r->at;
    if (*r->at != '>') parse_type_list(r, &members);
    if (kind == TYPE_COMPLEX &&
        (members.count != 1 || !(is_integer(r->pool, *members.at) || is_float(r->pool, *members.at))))
      fail_at(start, "invalid element type for complex");
    type = intern(r->pool, kind, 0, list_span(members), NULL, 0);
  } else {
    type = parse_shaped_type(r, kind);
  }
  expect(r, '>');
  return type;
}

void parse_type_list(Reader *r, List *types) {
  do list_add(&r->scratch, types, parse_type(r));
  while (accept(r, ','));
}

void parse_result_types(Reader *r, List *types) {
  if (*r->at != '(')
    list_add(&r->scratch, types, parse_type(r));
  else
    for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')'))
      list_add(&r->scratch, types, parse_type(r));
}

static Term parse_function_type(Reader *r) {
  List inputs = {0}, results = {0};
  parse_result_types(r, &inputs);
  expect_arrow(r);
  parse_result_types(r, &results);
  return function_type(r->pool, &r->scratch, list_span(inputs), list_span(results));
}

static Term parse_and_remember(Reader *r, Text word, TermKind kind) {
  enum { SHALLOW = 8 }; // Far from MAX_NESTING, which only parsing checks.
  bool is_in_module = (uintptr_t)word.at - (uintptr_t)r->text < (uintptr_t)(r->end - r->text);
  RecentType *recent =
      is_in_module && r->term_depth < SHALLOW ? recent_type_at(&r->recent, word.at, r->end) : NULL;
  if (recent && spells_recent_type(&r->recent, recent, word.at, r->end)) {
    r->alias_uses += recent->alias_uses;
    advance_to(r, word.at + recent->length);
    return recent->type;
  }
  uint32_t alias_uses = r->alias_uses;
  advance_to(r, word.at + word.length);
  Term type = parse_composite_type(r, kind);
  if (recent && !r->uncacheable && r->token_end - word.at <= UINT16_MAX &&
      term_header(r->pool, type)->depth < SHALLOW)
    *recent = (RecentType){word.at, (uint16_t)(r->token_end - word.at),
                           (uint16_t)(r->alias_uses - alias_uses), type, r->recent.epoch};
  return type;
}

static Term parse_keyword_type(Reader *r) {
  Text word = peek_word(r);
  if (!word.length) fail_expected(r, "a type");
  RecentWord meaning = meaning_of_word(r, word);
  if (meaning.composite) return parse_and_remember(r, word, meaning.composite);
  if (!meaning.type) fail_expected(r, "a type");
  advance_to(r, word.at + word.length);
  return meaning.type;
}

Term parse_type(Reader *r) {
  enter_term(r);
  return leave_term(r, *r->at == '!'   ? parse_sigil_term(r)
                       : *r->at == '(' ? parse_function_type(r)
                                       : parse_keyword_type(r));
}

typedef struct {
  Reader *r;
  Term type;
} TypeReading;

static void read_whole_type(void *argument) {
  TypeReading *reading = argument;
  Term type = parse_type(reading->r);
  if (!*reading->r->at) reading->type = type;
}

Term type_from_text(Reader *r, Text text) {
  char padded[256] = {0};
  if (text.length + BUFFER_SLACK >= sizeof padded) return NONE;
  const char *at = r->at, *token_end = r->token_end;
  uint32_t depth = r->term_depth;
  r->at = r->token_end = memcpy(padded, text.at, text.length);
  TypeReading reading = {r};
  Failure failure;
  if (!attempt(read_whole_type, &reading, &failure) && failure.kind != FAILURE_INPUT) fail_again(&failure);
  r->at = at;
  r->token_end = token_end;
  r->term_depth = depth;
  return reading.type;
}
