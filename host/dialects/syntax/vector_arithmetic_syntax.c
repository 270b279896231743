// Reductions, contractions and vector.print, which all spell an enumeration.
#include "host/dialects/syntax/vector.h"

enum { LHS, RHS, ACCUMULATOR, RESULT };

// `<add>`, or `#vector.kind<add>`
static void parse_case(Reader *r, OpState *op, const uint8_t *slots) {
  if (*r->at == '#') {
    list_add(&r->scratch, &op->entries, op->signature->slots[slots[0]].name);
    list_add(&r->scratch, &op->entries, parse_attribute(r));
    return;
  }
  expect(r, '<');
  parse_slot(r, op, slots[0]);
  expect(r, '>');
}

static void print_case(Printer *p, const uint8_t *slots) {
  print(p, "<");
  print_slot(p, slots[0]);
  print(p, ">");
}

static void parse_punctuation(Reader *r, OpState *op, const uint8_t *slots) {
  if (accept_keyword(r, "punctuation")) parse_case(r, op, slots);
}

static void print_punctuation(Printer *p, const uint8_t *slots) {
  if (!slot_value(p, slots[0])) return;
  print(p, " punctuation ");
  print_case(p, slots);
}

static const char *check_kind(const Pool *pool, const Form *form, Term type) {
  Term element = lane_type(pool, type);
  bool integral = is_integer(pool, element) || element == pool->index_type,
       floating = is_float(pool, element);
  int64_t kind = integer_value(pool, form_attribute(form, COMBINING_KIND));
  bool for_floats = kind == COMBINE_MINNUMF || kind == COMBINE_MAXNUMF || kind >= COMBINE_MINIMUMF;
  return (kind <= COMBINE_MUL ? integral || floating
          : for_floats        ? floating
                              : integral)
             ? NULL
             : "has a kind that does not suit its elements";
}

static const char *check_reduction(Pool *pool, Arena *scratch, const Form *form) {
  if (rank_of(pool, operand_type_at(form, 0)) > 1) return "needs a vector of at most one dimension";
  return check_kind(pool, form, first_result_type(form));
}

// Whether `reduced` is `source` without these dimensions.
static const char *check_reduced(Pool *pool, Arena *scratch, Term source, Integers dimensions, Term reduced) {
  Integers extents = vector_extents(pool, scratch, source);
  bool *dropped = NEW_ZEROED(scratch, bool, extents.count);
  for (uint32_t i = 0; i < dimensions.count; i++)
    if (dimensions.at[i] >= 0 && dimensions.at[i] < extents.count) dropped[dimensions.at[i]] = true;
  IntegerList kept = {0};
  for (uint32_t i = 0; i < extents.count; i++)
    if (!dropped[i]) integers_add(scratch, &kept, extents.at[i]);
  if (!extents.count) return "needs a vector of at least one dimension";
  if (!same_lane_type(pool, source, reduced)) return DIFFERENT_ELEMENTS;
  return has_extents(pool, scratch, reduced, integers_of(kept)) ? NULL : WRONG_RESULT_SHAPE;
}

static const char *check_multi_reduction(Pool *pool, Arena *scratch, const Form *form) {
  Term type = first_result_type(form);
  if (is_vector(pool, type) && !rank_of(pool, type)) return "gives a 0-d vector where it must give a scalar";
  return check_reduced(pool, scratch, operand_type_at(form, 0),
                       term_integers(pool, form_attribute(form, REDUCTION_DIMENSIONS)), type);
}

static const char *check_scan(Pool *pool, Arena *scratch, const Form *form) {
  Term source = operand_type_at(form, 0);
  if (integer_value(pool, form_attribute(form, REDUCTION_DIMENSIONS)) >= rank_of(pool, source))
    return "scans a dimension that its vector lacks";
  return rank_of(pool, operand_type_at(form, 1)) + 1 == rank_of(pool, source)
             ? check_kind(pool, form, source)
             : "needs an initial value with one dimension fewer";
}

static void complete_kind(Reader *r, OpState *op) {
  Term *kind = &op->parts.attributes[COMBINING_KIND];
  if (!*kind) *kind = i64_attribute(r->pool, COMBINE_ADD);
}

// An iterator is a string in custom syntax, and an attribute of the dialect in generic syntax and in the
// slot.
static const struct {
  const char *word, *attribute;
} iterators[] = {{"parallel", "#vector.iterator_type<parallel>"},
                 {"reduction", "#vector.iterator_type<reduction>"}};

static size_t find_iterator(const Pool *pool, Term iterator) {
  bool is_word = kind_of(pool, iterator) == ATTRIBUTE_STRING;
  size_t i = 0;
  while (i < COUNT_OF(iterators) &&
         !text_is(term_text(pool, iterator), is_word ? iterators[i].word : iterators[i].attribute))
    i++;
  return i;
}

static void complete_contract(Reader *r, OpState *op) {
  complete_kind(r, op);
  Term *slot = &op->parts.attributes[CONTRACT_ITERATORS];
  if (kind_of(r->pool, *slot) != ATTRIBUTE_ARRAY) fail_op(r, op, "needs an array as its 'iterator_types'");
  List list = list_copy(&r->scratch, term_children(r->pool, *slot));
  for (uint32_t i = 0; i < list.count; i++) {
    size_t found = find_iterator(r->pool, list.at[i]);
    if (found == COUNT_OF(iterators))
      fail_op(r, op, "has an iterator that is neither parallel nor reduction");
    const char *text = iterators[found].attribute;
    list.at[i] = intern(r->pool, ATTRIBUTE_OPAQUE, 0, span(NULL, 0), text, strlen(text));
  }
  *slot = array_attribute(r->pool, list_span(list));
}

static void parse_contraction(Reader *r, OpState *op, const uint8_t *slots) {
  const char *start = r->at;
  Term traits = parse_attribute(r);
  if (kind_of(r->pool, traits) != ATTRIBUTE_DICTIONARY) fail_at(start, "expected a dictionary of attributes");
  list_extend(&r->scratch, &op->entries, term_children(r->pool, traits));
}

static void print_contraction(Printer *p, const uint8_t *slots) {
  print(p, "{indexing_maps = ");
  print_slot(p, CONTRACT_MAPS);
  print(p, ", iterator_types = [");
  Span list = term_children(p->pool, slot_value(p, CONTRACT_ITERATORS));
  for (uint32_t i = 0; i < list.count; i++) {
    print_comma(p, i);
    print_string(p, text_of(iterators[find_iterator(p->pool, list.at[i]) != 0].word));
  }
  print(p, "], kind = #vector.kind");
  print_case(p, slots);
  print(p, "}");
}

static const char *check_contract(Pool *pool, Arena *scratch, const Form *form) {
  Span maps = term_children(pool, form_attribute(form, CONTRACT_MAPS));
  uint32_t loops = term_children(pool, form_attribute(form, CONTRACT_ITERATORS)).count;
  if (kind_of(pool, form_attribute(form, CONTRACT_MAPS)) != ATTRIBUTE_ARRAY ||
      maps.count != form->operand_count)
    return "needs an indexing map for each operand";
  if (!same_lane_type(pool, operand_type_at(form, LHS), operand_type_at(form, RHS)))
    return "has factors of different element types";
  int64_t *sizes = NEW_ZEROED(scratch, int64_t, loops);
  for (uint32_t i = 0; i < maps.count; i++) {
    Integers extents = vector_extents(pool, scratch, operand_type_at(form, i));
    if (kind_of(pool, maps.at[i]) != ATTRIBUTE_MAP || map_dimension_count(pool, maps.at[i]) != loops ||
        map_symbol_count(pool, maps.at[i]) || map_result_count(pool, maps.at[i]) != extents.count)
      return "needs indexing maps from its iterators to the dimensions of each operand";
    Integers used = map_projection(pool, scratch, maps.at[i]);
    if (!are_distinct_dimensions(scratch, used, loops))
      return "needs projected permutations as its indexing maps";
    for (uint32_t j = 0; j < used.count; j++) {
      int64_t *size = &sizes[used.at[j]];
      if (*size && *size != extent_size(extents.at[j]))
        return "has operands that disagree on the size of an iterator";
      *size = extent_size(extents.at[j]);
    }
  }
  return check_kind(pool, form, first_result_type(form));
}

static Term outer_product_type(Pool *pool, Arena *scratch, Term lhs, Term rhs) {
  IntegerList extents = {0};
  if (vector_rank(pool, lhs) != 1 || (is_vector(pool, rhs) && rank_of(pool, rhs) != 1)) return NONE;
  integers_extend(scratch, &extents, vector_extents(pool, scratch, lhs));
  integers_extend(scratch, &extents, vector_extents(pool, scratch, rhs));
  return vector_with_extents(pool, scratch, integers_of(extents), element_type(pool, lhs));
}

static void complete_outerproduct(Reader *r, OpState *op) {
  complete_kind(r, op);
  Term type = outer_product_type(r->pool, &r->scratch, parsed_type(op, LHS), parsed_type(op, RHS));
  if (!type) fail_op(r, op, "needs a vector of one dimension, and another or a scalar");
  if (!op->is_generic) add_type(r, op, RESULT, type);
}

static const char *check_outerproduct(Pool *pool, Arena *scratch, const Form *form) {
  Term lhs = operand_type_at(form, LHS), rhs = operand_type_at(form, RHS), type = first_result_type(form);
  if (!same_lane_type(pool, lhs, rhs) || !same_lane_type(pool, lhs, type)) return DIFFERENT_ELEMENTS;
  if (!same_integers(shape_of(pool, outer_product_type(pool, scratch, lhs, rhs)), shape_of(pool, type)))
    return WRONG_RESULT_SHAPE;
  return check_kind(pool, form, type);
}

static void parse_outerproduct_attributes(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_optional_attributes(r, op);
}

// Without an accumulator the kind has no meaning.
static void print_outerproduct_attributes(Printer *p, const uint8_t *arguments) {
  print_attributes_except(p, p->form->operand_count > ACCUMULATOR ? 0 : 1U << COMBINING_KIND, false);
}

static const char *check_fma(Pool *pool, Arena *scratch, const Form *form) {
  return is_vector(pool, first_result_type(form)) ? NULL : "needs vectors";
}

static const OpHooks hooks[] = {
    {OP_VECTOR_FMA, .check = check_fma},
    {OP_VECTOR_REDUCTION, .check = check_reduction},
    {OP_VECTOR_MULTI_REDUCTION, .check = check_multi_reduction},
    {OP_VECTOR_SCAN, .check = check_scan},
    {OP_VECTOR_CONTRACT, .complete = complete_contract, .check = check_contract},
    {OP_VECTOR_OUTERPRODUCT, .complete = complete_outerproduct, .check = check_outerproduct},
    {0},
};

static const Directive directives[] = {
    {"vector_case", parse_case, print_case},
    {"punctuation", parse_punctuation, print_punctuation},
    {"contraction", parse_contraction, print_contraction},
    {"outerproduct_attributes", parse_outerproduct_attributes, print_outerproduct_attributes},
    {0},
};

static const Enumeration enumerations[] = {
    {"combining_kind", "add mul minui minsi minnumf maxui maxsi maxnumf and or xor minimumf maximumf", NULL,
     "#vector.kind<"},
    {"punctuation", "no_punctuation newline comma open close", NULL, "#vector.punctuation<"},
    {0},
};

const DialectSyntax vector_arithmetic_syntax = {
    .hooks = hooks, .directives = directives, .enumerations = enumerations};
