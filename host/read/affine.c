#include "host/read/affine.h"

typedef struct {
  Reader *r;
  AffineNames *names;
  bool of_values;
} AffineParser;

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

static Expression find_input(Reader *r, const AffineNames *names, Text name) {
  uint32_t position = find_name_in(r, &names->dimensions, name);
  if (position < names->dimensions.count) return affine_dimension(&r->scratch, position);
  position = find_name_in(r, &names->symbols, name);
  return position < names->symbols.count ? affine_symbol(&r->scratch, position) : NULL;
}

// Names are searched one by one.
enum { MAX_NAMED_INPUTS = 4096 };

static void declare_input(Reader *r, AffineNames *names, List *list, const char *at) {
  if (names->dimensions.count + names->symbols.count == MAX_NAMED_INPUTS)
    fail_at(at, "an affine map has more than %d dimensions and symbols", MAX_NAMED_INPUTS);
  list_add(&r->scratch, list, position_of(r, at));
}

Expression named_input(Reader *r, AffineNames *names, AffineKind kind, uint32_t name) {
  List *list = kind == AFFINE_SYMBOL ? &names->symbols : &names->dimensions;
  uint32_t position = find_name_in(r, list, input_name_at(r->text + name));
  if (position == list->count) declare_input(r, names, list, r->text + name);
  r->merges_names |= names->dimensions.count + names->symbols.count > 1;
  return affine_leaf(&r->scratch, kind, position);
}

// A value keeps the kind that it had where it was first named.
static Expression parse_value_input(Reader *r, AffineNames *names, AffineKind kind) {
  uint32_t name = parse_value_name(r);
  Expression known = find_input(r, names, input_name_at(r->text + name));
  return known ? known : named_input(r, names, kind, name);
}

static Expression parse_sum(const AffineParser *parser);

static Expression parse_factor(const AffineParser *parser) {
  Reader *r = parser->r;
  const char *start = r->at;
  if (is_class(*start, CHAR_DIGIT)) return affine_constant(&r->scratch, parse_integer(r));
  if (*start == '(' || *start == '-') {
    enter_term(r);
    advance_to(r, start + 1);
    Expression inner =
        *start == '(' ? parse_sum(parser) : affine_scale(&r->scratch, parse_factor(parser), -1);
    if (*start == '(') expect(r, ')');
    leave_term(r, NONE);
    return inner;
  }
  if (parser->of_values) {
    if (!accept_keyword(r, "symbol")) return parse_value_input(r, parser->names, AFFINE_DIMENSION);
    expect(r, '(');
    Expression symbol = parse_value_input(r, parser->names, AFFINE_SYMBOL);
    expect(r, ')');
    return symbol;
  }
  if (!is_class(*start, CHAR_LETTER)) fail_expected(r, "an affine expression");
  Expression input = find_input(r, parser->names, parse_word(r));
  if (!input) fail_at(start, "use of an undeclared dimension or symbol");
  return input;
}

static bool accept_product_operator(Reader *r, AffineKind *kind) {
  *kind = *r->at == '*'   ? AFFINE_MULTIPLY
          : *r->at == 'm' ? AFFINE_MOD
          : *r->at == 'f' ? AFFINE_FLOOR_DIVIDE
                          : AFFINE_CEIL_DIVIDE;
  return accept(r, '*') || accept_keyword(r, "mod") || accept_keyword(r, "floordiv") ||
         accept_keyword(r, "ceildiv");
}

static Expression within_limit(Expression e, const char *at) {
  if (is_too_large(e)) fail_at(at, "an affine expression has more than %d parts", MAX_EXPRESSION_SIZE);
  return e;
}

static Expression parse_product(const AffineParser *parser) {
  Reader *r = parser->r;
  Expression left = parse_factor(parser);
  AffineKind kind;
  for (const char *at = r->at; accept_product_operator(r, &kind); at = r->at) {
    Expression right = parse_factor(parser);
    if (!is_symbolic(right) && kind != AFFINE_MULTIPLY)
      fail_at(at, "non-affine expression: a divisor must be constant or symbolic");
    if (!is_symbolic(right) && !is_symbolic(left))
      fail_at(at, "non-affine expression: one operand of a product must be constant or symbolic");
    left = within_limit(affine_binary(&r->scratch, kind, left, right), at);
  }
  return left;
}

static Expression parse_sum(const AffineParser *parser) {
  Reader *r = parser->r;
  Expression sum = parse_product(parser);
  for (const char *at = r->at; accept(r, '+') || accept(r, '-'); at = r->at) {
    Expression term = affine_scale(&r->scratch, parse_product(parser), *at == '+' ? 1 : -1);
    sum = within_limit(affine_add(&r->scratch, sum, term), at);
  }
  return within_limit(sum, r->at);
}

// The printer puts each factor in parentheses, and what it prints must be readable.
static uint32_t printed_nesting(Expression e) {
  if (!e->left) return 0;
  uint32_t left = printed_nesting(e->left), right = printed_nesting(e->right);
  return MAXIMUM(left, right) + (e->kind != AFFINE_ADD) + is_affine_number(e->right, -1);
}

static Expression parse_expression(const AffineParser *parser) {
  const char *start = parser->r->at;
  Expression e = parse_sum(parser);
  if (e->size > MAX_NESTING && printed_nesting(e) >= MAX_NESTING)
    fail_at(start, "an affine expression nests more than %d deep", MAX_NESTING);
  return e;
}

Expression parse_expression_of_values(Reader *r, AffineNames *names) {
  return parse_expression(&(AffineParser){r, names, true});
}

static void parse_declarations(Reader *r, AffineNames *names, List *list, char open, char close) {
  for (bool more = begin_list(r, open, close); more; more = continue_list(r, close)) {
    Text name = parse_word(r);
    if (find_input(r, names, name)) fail_at(name.at, "redefinition of a dimension or symbol");
    declare_input(r, names, list, name.at);
  }
}

// `keyword<(d0, d1)[s0]`
static AffineNames parse_head(Reader *r, const char *keyword) {
  AffineNames names = {0};
  expect_keyword(r, keyword);
  expect(r, '<');
  parse_declarations(r, &names, &names.dimensions, '(', ')');
  if (*r->at == '[') parse_declarations(r, &names, &names.symbols, '[', ']');
  return names;
}

static Term finish_map(Reader *r, const AffineNames *names, ExpressionList results,
                       const uint32_t *is_equality) {
  AffineMap map = {names->dimensions.count, names->symbols.count, results.count, results.at, is_equality};
  expect(r, '>');
  return intern_map(r->pool, &r->scratch, &map);
}

Term parse_affine_map(Reader *r) {
  AffineNames names = parse_head(r, "affine_map");
  AffineParser parser = {r, &names, false};
  ExpressionList results = {0};
  expect_arrow(r);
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
