#include "host/text/read/affine.h"

#include "ir/terms/affine/simplest.h"

// An expression is built, and so simplified. Or it is only copied as it is written, to the words of a map,
// and then the functions that parse it give NULL.
typedef struct {
  Reader *r;
  AffineNames *names;
  bool of_values;
  uint32_t *words;     // NULL unless it is copied.
  uint32_t word_count; // It counts on when there is no more room.
} AffineParser;

enum { MAX_COPIED_WORDS = MAX_RECOGNIZED_WORDS };
_Static_assert((int)MAX_COPIED_WORDS < (int)MAX_NESTING,
               "what is copied must not need a check of its nesting");

static inline uint32_t *copied_word(const AffineParser *parser, uint32_t index) {
  return &parser->words[index % MAX_COPIED_WORDS];
}

static inline Expression copy_node(AffineParser *parser, AffineKind kind, int64_t payload) {
  *copied_word(parser, parser->word_count++) = map_word(kind, payload);
  return NULL;
}

static inline Expression take_leaf(AffineParser *parser, AffineKind kind, int64_t value) {
  return parser->words ? copy_node(parser, kind, value) : affine_leaf(&parser->r->scratch, kind, value);
}

// Of the expression that was parsed last. A constant or a constant factor takes the sign.
static Expression take_negation(AffineParser *parser, Expression e) {
  if (!parser->words) return affine_scale(&parser->r->scratch, e, -1);
  uint32_t *last = copied_word(parser, parser->word_count - 1);
  if (kind_of_word(*last) == AFFINE_MULTIPLY) last = copied_word(parser, parser->word_count - 2);
  if (kind_of_word(*last) == AFFINE_CONSTANT) {
    *last = 0 - *last;
    return NULL;
  }
  copy_node(parser, AFFINE_CONSTANT, -1);
  return copy_node(parser, AFFINE_MULTIPLY, 0);
}

static Expression within_limit(Expression e, const char *at) {
  if (is_too_large(e)) fail_at(at, "an affine expression has more than %d parts", MAX_EXPRESSION_SIZE);
  return e;
}

static Expression build_operation(Reader *r, AffineKind kind, Expression left, Expression right,
                                  const char *at) {
  if (!is_symbolic(right) && kind > AFFINE_MULTIPLY)
    fail_at(at, "non-affine expression: a divisor must be constant or symbolic");
  if (!is_symbolic(right) && !is_symbolic(left) && kind == AFFINE_MULTIPLY)
    fail_at(at, "non-affine expression: one operand of a product must be constant or symbolic");
  return within_limit(affine_binary(&r->scratch, kind, left, right), at);
}

static inline Expression take_operation(AffineParser *parser, AffineKind kind, Expression left,
                                        Expression right, const char *at) {
  return parser->words ? copy_node(parser, kind, 0) : build_operation(parser->r, kind, left, right, at);
}

// An identifier, or a value with its result number.
static Text input_name_at(const char *at) {
  if (*at != '%') return text_span(at, (size_t)(skip_class(at, CHAR_WORD) - at));
  const char *end = at + name_at(at).length;
  return text_span(at, (size_t)((*end == '#' ? skip_class(end + 1, CHAR_DIGIT) : end) - at));
}

// The place of a name in a list, or the list's length.
static uint32_t find_name_in(const Reader *r, const List *list, Text name) {
  uint32_t i = 0;
  for (; i < list->count; i++) {
    const char *known = r->text + list->at[i];
    if (known[name.length - 1] == name.at[name.length - 1] && !compare_text(input_name_at(known), name))
      break;
  }
  return i;
}

typedef struct {
  AffineKind kind; // AFFINE_CONSTANT if the name is unknown.
  uint32_t position;
} NamedInput;

static NamedInput find_input(const Reader *r, const AffineNames *names, Text name) {
  uint32_t position = find_name_in(r, &names->dimensions, name);
  if (position < names->dimensions.count) return (NamedInput){AFFINE_DIMENSION, position};
  position = find_name_in(r, &names->symbols, name);
  return (NamedInput){position < names->symbols.count ? AFFINE_SYMBOL : AFFINE_CONSTANT, position};
}

// What one of `d0` to `d9` and `s0` to `s9` usually names.
static inline NamedInput usual_input_at(const char *at) {
  bool is_usual =
      (at[0] == 'd' || at[0] == 's') && is_class(at[1], CHAR_DIGIT) && !is_class(at[2], CHAR_WORD);
  if (!is_usual) return (NamedInput){AFFINE_CONSTANT, 0};
  return (NamedInput){at[0] == 'd' ? AFFINE_DIMENSION : AFFINE_SYMBOL, (uint32_t)(at[1] - '0')};
}

static inline List *names_of_kind(AffineNames *names, AffineKind kind) {
  return kind == AFFINE_SYMBOL ? &names->symbols : &names->dimensions;
}

// Names are searched one by one.
enum { MAX_NAMED_INPUTS = 4096 };

static void declare_input(Reader *r, AffineNames *names, List *list, const char *at) {
  if (names->dimensions.count + names->symbols.count == MAX_NAMED_INPUTS)
    fail_at(at, "an affine map has more than %d dimensions and symbols", MAX_NAMED_INPUTS);
  list_add(&r->scratch, list, position_of(r, at));
}

Expression named_input(Reader *r, AffineNames *names, AffineKind kind, uint32_t name) {
  List *list = names_of_kind(names, kind);
  uint32_t position = find_name_in(r, list, input_name_at(r->text + name));
  if (position == list->count) declare_input(r, names, list, r->text + name);
  r->merges_names |= names->dimensions.count + names->symbols.count > 1;
  return affine_leaf(&r->scratch, kind, position);
}

// `%i` or `symbol(%n)`. A value keeps the kind that it had where it was first named.
static Expression parse_value_input(Reader *r, AffineNames *names) {
  bool is_symbol = accept_keyword(r, "symbol");
  if (is_symbol) expect(r, '(');
  uint32_t name = parse_value_name(r);
  NamedInput known = find_input(r, names, input_name_at(r->text + name));
  Expression input = known.kind ? affine_leaf(&r->scratch, known.kind, known.position)
                                : named_input(r, names, is_symbol ? AFFINE_SYMBOL : AFFINE_DIMENSION, name);
  if (is_symbol) expect(r, ')');
  return input;
}

static NamedInput parse_unusual_input(Reader *r, const AffineNames *names) {
  const char *start = r->at;
  if (!is_class(*start, CHAR_LETTER)) fail_expected(r, "an affine expression");
  NamedInput input = find_input(r, names, parse_word(r));
  if (!input.kind) fail_at(start, "use of an undeclared dimension or symbol");
  return input;
}

static inline NamedInput parse_declared_input(Reader *r, AffineNames *names) {
  NamedInput input = usual_input_at(r->at);
  if (names->has_unusual_name || !input.kind || input.position >= names_of_kind(names, input.kind)->count)
    return parse_unusual_input(r, names);
  advance_to(r, r->at + 2);
  return input;
}

static Expression parse_sum(AffineParser *parser);
static Expression parse_nested_factor(AffineParser *parser);

static inline __attribute__((always_inline)) Expression parse_factor(AffineParser *parser) {
  Reader *r = parser->r;
  if (is_class(*r->at, CHAR_DIGIT)) return take_leaf(parser, AFFINE_CONSTANT, parse_integer(r));
  if (*r->at == '(' || *r->at == '-') return parse_nested_factor(parser);
  if (parser->of_values) return parse_value_input(r, parser->names);
  NamedInput input = parse_declared_input(r, parser->names);
  return take_leaf(parser, input.kind, input.position);
}

// `(sum)` or `-factor`
static Expression parse_nested_factor(AffineParser *parser) {
  Reader *r = parser->r;
  bool is_negation = *r->at == '-';
  enter_term(r);
  advance_to(r, r->at + 1);
  Expression inner = is_negation ? take_negation(parser, parse_factor(parser)) : parse_sum(parser);
  if (!is_negation) expect(r, ')');
  leave_term(r, NONE);
  return inner;
}

// AFFINE_CONSTANT if none comes next.
static inline AffineKind accept_product_operator(Reader *r) {
  if (accept(r, '*')) return AFFINE_MULTIPLY;
  if (*r->at < 'a') return AFFINE_CONSTANT;
  return accept_keyword(r, "floordiv")  ? AFFINE_FLOOR_DIVIDE
         : accept_keyword(r, "mod")     ? AFFINE_MOD
         : accept_keyword(r, "ceildiv") ? AFFINE_CEIL_DIVIDE
                                        : AFFINE_CONSTANT;
}

static inline Expression parse_product(AffineParser *parser) {
  Expression product = parse_factor(parser);
  for (;;) {
    const char *at = parser->r->at;
    AffineKind kind = accept_product_operator(parser->r);
    if (!kind) return product;
    product = take_operation(parser, kind, product, parse_factor(parser), at);
  }
}

static Expression parse_sum(AffineParser *parser) {
  Reader *r = parser->r;
  Expression sum = NULL;
  for (const char *sign = NULL;; advance_to(r, sign + 1)) {
    Expression term = parse_product(parser);
    if (sign && *sign == '-') term = take_negation(parser, term);
    sum = sign ? take_operation(parser, AFFINE_ADD, sum, term, sign) : term;
    sign = r->at;
    if (*sign != '+' && *sign != '-') return sum ? within_limit(sum, sign) : NULL;
  }
}

// The printer puts each factor in parentheses, and what it prints must be readable.
static uint32_t printed_nesting(Expression e) {
  if (!e->left) return 0;
  uint32_t left = printed_nesting(e->left), right = printed_nesting(e->right);
  return MAXIMUM(left, right) + (e->kind != AFFINE_ADD) + is_affine_number(e->right, -1);
}

static Expression parse_expression(AffineParser *parser) {
  const char *start = parser->r->at;
  Expression e = parse_sum(parser);
  if (e->size > MAX_NESTING && printed_nesting(e) >= MAX_NESTING)
    fail_at(start, "an affine expression nests more than %d deep", MAX_NESTING);
  return e;
}

Expression parse_expression_of_values(Reader *r, AffineNames *names) {
  return parse_expression(&(AffineParser){r, names, true});
}

static void parse_declarations(Reader *r, AffineNames *names, AffineKind kind, char open, char close) {
  List *list = names_of_kind(names, kind);
  for (bool more = begin_list(r, open, close); more; more = continue_list(r, close)) {
    NamedInput usual = usual_input_at(r->at);
    names->has_unusual_name |= usual.kind != kind || usual.position != list->count;
    Text name = parse_word(r);
    if (names->has_unusual_name && find_input(r, names, name).kind)
      fail_at(name.at, "redefinition of a dimension or symbol");
    declare_input(r, names, list, name.at);
  }
}

// `keyword<(d0, d1)[s0]`
static AffineNames parse_head(Reader *r, const char *keyword) {
  AffineNames names = {0};
  expect_keyword(r, keyword);
  expect(r, '<');
  parse_declarations(r, &names, AFFINE_DIMENSION, '(', ')');
  if (*r->at == '[') parse_declarations(r, &names, AFFINE_SYMBOL, '[', ']');
  return names;
}

static Term finish_map(Reader *r, const AffineNames *names, ExpressionList results,
                       const uint32_t *is_equality) {
  AffineMap map = {names->dimensions.count, names->symbols.count, results.count, results.at, is_equality};
  expect(r, '>');
  return intern_map(r->pool, &r->scratch, &map);
}

// `(result, ...)>`, if each is written in its simplest form. Otherwise NONE, with some of the text taken.
static Term copy_simplest_map(Reader *r, AffineNames *names) {
  uint32_t data[MAP_HEADER_WORDS + MAX_COPIED_WORDS];
  AffineParser parser = {r, names, false, data + MAP_HEADER_WORDS};
  MapHeader header = {names->dimensions.count, names->symbols.count};
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    uint32_t first = parser.word_count;
    parse_sum(&parser);
    if (parser.word_count > MAX_COPIED_WORDS) return NONE;
    Recognition result =
        recognize_expression(&r->scratch, &header, span(parser.words + first, parser.word_count - first));
    if (!result.is_simplest) return NONE;
    header.result_count++;
    header.flags |= result.flags;
    header.is_simplest = makes_simplest_map(&header, result);
  }
  expect(r, '>');
  return intern_map_words(r->pool, ATTRIBUTE_MAP, header, data, MAP_HEADER_WORDS + parser.word_count);
}

Term parse_affine_map(Reader *r) {
  AffineNames names = parse_head(r, "affine_map");
  expect_arrow(r);
  const char *start = r->at;
  Term simplest = copy_simplest_map(r, &names);
  if (simplest) return simplest;
  r->at = start;
  AffineParser parser = {r, &names, false};
  ExpressionList results = {0};
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')'))
    expressions_add(&r->scratch, &results, parse_expression(&parser));
  return finish_map(r, &names, results, NULL);
}

Term parse_integer_set(Reader *r) {
  AffineNames names = parse_head(r, "affine_set");
  AffineParser parser = {r, &names, false};
  ExpressionList sides = {0};
  List is_equality = {0};
  expect(r, ':');
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    Expression left = parse_expression(&parser);
    const char *relation = r->at;
    if (!(accept(r, '>') || accept(r, '<') || accept(r, '=')) || !accept(r, '='))
      fail_at(relation, "expected '>=', '<=' or '==' in an affine constraint");
    Expression right = parse_expression(&parser);
    Expression side = *relation == '<' ? affine_subtract(&r->scratch, right, left)
                                       : affine_subtract(&r->scratch, left, right);
    expressions_add(&r->scratch, &sides, within_limit(side, relation));
    list_add(&r->scratch, &is_equality, *relation == '=');
  }
  if (!sides.count) {
    expressions_add(&r->scratch, &sides, affine_constant(&r->scratch, 0));
    list_add(&r->scratch, &is_equality, true);
  }
  return finish_map(r, &names, sides, is_equality.at);
}
