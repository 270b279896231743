// Reductions, contractions and vector.print, which all spell an enumeration.
#include "host/dialects/syntax/vector.h"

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

// Some printers list the type of the accumulator too. As in mlir-opt, it is the result's whatever they say.
static void parse_further_types(Reader *r, OpState *op, const uint8_t *arguments) {
  while (accept(r, ',')) parse_type(r);
}

static void print_no_further_types(Printer *p, const uint8_t *arguments) {}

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

static void complete_outerproduct(Reader *r, OpState *op) {
  complete_kind(r, op);
  Term type =
      outer_product_type(r->pool, &r->scratch, parsed_type(op, PRODUCT_LHS), parsed_type(op, PRODUCT_RHS));
  if (!type) fail_op(r, op, "needs a vector of one dimension, and another or a scalar");
  if (!op->is_generic) add_type(r, op, PRODUCT_RESULT, type);
}

static void parse_outerproduct_attributes(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_optional_attributes(r, op);
}

// Without an accumulator the kind has no meaning.
static void print_outerproduct_attributes(Printer *p, const uint8_t *arguments) {
  print_attributes_except(p, p->form->operand_count > PRODUCT_ACCUMULATOR ? 0 : 1U << COMBINING_KIND, false);
}

static const OpHooks hooks[] = {
    {OP_VECTOR_CONTRACT, .complete = complete_contract},
    {OP_VECTOR_OUTERPRODUCT, .complete = complete_outerproduct},
    {0},
};

static const Directive directives[] = {
    {"vector_case", parse_case, print_case},
    {"punctuation", parse_punctuation, print_punctuation},
    {"further_types", parse_further_types, print_no_further_types},
    {"contraction", parse_contraction, print_contraction},
    {"outerproduct_attributes", parse_outerproduct_attributes, print_outerproduct_attributes},
    {0},
};

const DialectSyntax vector_arithmetic_syntax = {.hooks = hooks, .directives = directives};
