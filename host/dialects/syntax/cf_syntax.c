#include "host/dialects/syntax/syntax.h"
#include "ir/graph/slots/control.h"

// `^block(%a : type)`. Gives the number of operands.
static uint32_t parse_destination(Reader *r, OpState *op, uint32_t group) {
  GroupState *state = &op->groups[group];
  uint32_t before = state->names.count;
  parse_successor(r, op);
  if (!accept(r, '(')) return 0;
  parse_operands(r, op, group);
  if (state->names.count > before || *r->at == ':') {
    expect(r, ':');
    parse_type_list(r, &state->types);
  }
  if (state->names.count != state->types.count) fail_op(r, op, "needs a type for each operand of a case");
  expect(r, ')');
  return state->names.count - before;
}

static void print_destination(Printer *p, uint32_t successor, Segment passed) {
  print(p, ": ");
  print_successor(p, successor);
  if (!passed.count) return;
  print(p, "(");
  print_operands(p, passed);
  print(p, " : ");
  print_types(p, subspan(form_operand_types(p->form), passed.first, passed.count));
  print(p, ")");
}

// As in mlir-opt, a value wraps around to the width of a narrow flag.
static Term parse_case_value(Reader *r, Term type) {
  if (!at_integer(r)) fail_expected(r, "an integer");
  Literal literal = parse_literal(r);
  if (bit_width(r->pool, type) > 64) return literal_attribute(r, literal, type);
  int64_t value = integer_value(r->pool, literal_attribute(r, literal, r->pool->i64_type));
  return integer_attribute(r->pool, &r->scratch, type, value);
}

// Unsigned as in mlir-opt, except where it could not read that back.
static void print_case_value(Printer *p, Term value) {
  uint32_t width = bit_width(p->pool, attribute_type(p->pool, value));
  int64_t small = 0;
  if (!small_integer(p->pool, value, &small))
    print_number(p, value);
  else
    print_integer(p, (int64_t)zero_extend(small, width));
}

// `1: ^a, 2: ^b`
static void parse_case_list(Reader *r, OpState *op, bool has_first) {
  Term type = op->groups[SWITCH_FLAG].types.at[0];
  if (!is_integer(r->pool, type)) fail_op(r, op, "needs an integer as its flag");
  List values = {0};
  IntegerList sizes = {0};
  for (bool more = has_first; more; more = accept(r, ',')) {
    list_add(&r->scratch, &values, parse_case_value(r, type));
    expect(r, ':');
    integers_add(&r->scratch, &sizes, parse_destination(r, op, SWITCH_CASE_OPERANDS));
  }
  op->parts.attributes[SWITCH_CASE_SIZES] =
      integers_attribute(r->pool, r->pool->i32_type, integers_of(sizes));
  op->parts.attributes[SWITCH_CASE_VALUES] = case_values_attribute(r->pool, &r->scratch, list_span(values));
}

static void parse_cases(Reader *r, OpState *op, const uint8_t *arguments) {
  expect_keyword(r, "default");
  expect(r, ':');
  parse_destination(r, op, SWITCH_DEFAULT_OPERANDS);
  parse_case_list(r, op, accept(r, ','));
}

static void print_cases(Printer *p, const uint8_t *arguments) {
  Segment passed = {0};
  for (uint32_t i = 0; i < p->form->successor_count; i++) {
    if (i) print(p, ",");
    print_newline(p);
    print(p, i ? "  " : "  default");
    if (i) print_case_value(p, dense_element(p->pool, &p->scratch, slot_value(p, SWITCH_CASE_VALUES), i - 1));
    print_destination(p, i, passed = passed_segment(p->pool, p->form, i, passed));
  }
  if (p->form->successor_count > 1) print_newline(p);
}

// llvm.switch has its default before the brackets, and signed cases.
static void parse_llvm_cases(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_case_list(r, op, *r->at != ']');
}

static void print_llvm_cases(Printer *p, const uint8_t *arguments) {
  Segment passed = segment_of(p, SWITCH_DEFAULT_OPERANDS);
  for (uint32_t i = 1; i < p->form->successor_count; i++) {
    if (i > 1) print(p, ",");
    print_newline(p);
    print(p, "  ");
    Term value = dense_element(p->pool, &p->scratch, slot_value(p, SWITCH_CASE_VALUES), i - 1);
    int64_t small = 0;
    small_integer(p->pool, value, &small) ? print_integer(p, small) : print_number(p, value);
    print_destination(p, i, passed = passed_segment(p->pool, p->form, i, passed));
  }
  print_newline(p);
}

static const Directive directives[] = {
    {"llvm_cases", parse_llvm_cases, print_llvm_cases},
    {"switch_cases", parse_cases, print_cases},
    {0},
};

const DialectSyntax cf_syntax = {.directives = directives};
