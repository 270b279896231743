// The affine ops that have no regions.
#include "host/dialects/syntax/affine.h"

Term parse_map_and_inputs(Reader *r, OpState *op, uint32_t group) {
  const char *start = r->at;
  Term map = parse_attribute(r);
  if (kind_of(r->pool, map) != ATTRIBUTE_MAP && kind_of(r->pool, map) != ATTRIBUTE_SET)
    fail_at(start, "expected an affine map or an integer set");
  parse_bracketed_operands(r, op, group, '(', ')');
  bool may_mix = op->parts.opcode == OP_AFFINE_MIN || op->parts.opcode == OP_AFFINE_MAX;
  if (!may_mix && op->groups[group].names.count != map_dimension_count(r->pool, map))
    fail_op(r, op, "needs one operand in parentheses for each dimension");
  if (*r->at == '[') parse_bracketed_operands(r, op, group, '[', ']');
  return map;
}

void print_map_and_inputs(Printer *p, Term map, uint32_t first_operand) {
  uint32_t dimensions = map_dimension_count(p->pool, map), symbols = map_symbol_count(p->pool, map);
  print_attribute(p, map);
  print(p, "(");
  print_operands(p, (Segment){first_operand, dimensions});
  print(p, symbols ? ")[" : ")");
  print_operands(p, (Segment){first_operand + dimensions, symbols});
  if (symbols) print(p, "]");
}

Term bind_affine_names(Reader *r, OpState *op, uint32_t group, const AffineNames *names,
                       ExpressionList results) {
  list_extend(&r->scratch, &op->groups[group].names, list_span(names->dimensions));
  list_extend(&r->scratch, &op->groups[group].names, list_span(names->symbols));
  AffineMap map = new_map(names->dimensions.count, names->symbols.count, results.at, results.count);
  return intern_map(r->pool, &r->scratch, &map);
}

static void parse_inputs(Reader *r, OpState *op, const uint8_t *arguments) {
  op->parts.attributes[arguments[1]] = parse_map_and_inputs(r, op, arguments[0]);
}
static void print_inputs(Printer *p, const uint8_t *arguments) {
  print_map_and_inputs(p, slot_value(p, arguments[1]), 0);
}

// `[%i + 1, symbol(%n)]`
static Term parse_subscripts(Reader *r, OpState *op, uint32_t group) {
  AffineNames names = {0};
  ExpressionList results = {0};
  for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']'))
    expressions_add(&r->scratch, &results, parse_expression_of_values(r, &names));
  return bind_affine_names(r, op, group, &names, results);
}

static void print_subscripts(Printer *p, Term term, uint32_t first_operand) {
  Arena mark = p->scratch;
  PrintedMap map = open_printed_map(p, term);
  print(p, "[");
  print_results_of_values(p, &map, (Segment){0, map.result_count}, first_operand);
  print(p, "]");
  arena_rewind(&p->scratch, &mark);
}

static void parse_indices(Reader *r, OpState *op, const uint8_t *arguments) {
  op->parts.attributes[arguments[1]] = parse_subscripts(r, op, arguments[0]);
}
static void print_indices(Printer *p, const uint8_t *arguments) {
  print_subscripts(p, slot_value(p, arguments[1]), segment_of(p, arguments[0]).first);
}

static Term parse_either(Reader *r, const char *yes, const char *no) {
  bool value = accept_keyword(r, yes);
  if (!value) expect_keyword(r, no);
  return bool_attribute(r->pool, value);
}

// `read, locality<3>, data`
static void parse_prefetch(Reader *r, OpState *op, const uint8_t *arguments) {
  op->parts.attributes[PREFETCH_IS_WRITE] = parse_either(r, "write", "read");
  expect(r, ',');
  expect_keyword(r, "locality");
  expect(r, '<');
  parse_slot(r, op, PREFETCH_LOCALITY);
  expect(r, '>');
  expect(r, ',');
  op->parts.attributes[PREFETCH_IS_DATA_CACHE] = parse_either(r, "data", "instr");
}

static void print_prefetch(Printer *p, const uint8_t *arguments) {
  print(p, integer_value(p->pool, slot_value(p, PREFETCH_IS_WRITE)) ? "write, locality<" : "read, locality<");
  print_slot(p, PREFETCH_LOCALITY);
  print(p, integer_value(p->pool, slot_value(p, PREFETCH_IS_DATA_CACHE)) ? ">, data" : ">, instr");
}

// `%memref[...], ..., %size, ... : type, ...`, with one memref for each slot.
static void parse_dma(Reader *r, OpState *op, const uint8_t *arguments) {
  for (uint32_t slot = 0; slot < op->signature->slot_count; slot++) {
    parse_operand(r, op, 0);
    op->parts.attributes[slot] = parse_subscripts(r, op, 0);
    expect(r, ',');
  }
  parse_operand(r, op, 0);
  if (accept(r, ',')) parse_operands(r, op, 0);
  for (uint32_t slot = 0; slot < op->signature->slot_count; slot++) {
    expect(r, slot ? ',' : ':');
    add_type(r, op, 0, parse_type(r));
    for (uint32_t i = map_input_count(r->pool, op->parts.attributes[slot]); i; i--)
      add_type(r, op, 0, r->pool->index_type);
  }
  while (op->groups[0].types.count < op->groups[0].names.count) add_type(r, op, 0, r->pool->index_type);
}

static void print_dma(Printer *p, const uint8_t *arguments) {
  Term types[MAX_ATTRIBUTE_SLOTS];
  uint32_t next = 0;
  for (uint32_t slot = 0; slot < p->signature->slot_count; slot++) {
    types[slot] = form_operand_types(p->form).at[next];
    print_operand(p, next++);
    print_subscripts(p, slot_value(p, slot), next);
    next += map_input_count(p->pool, slot_value(p, slot));
    print(p, ", ");
  }
  print_operands(p, (Segment){next, p->form->operand_count - next});
  print(p, " : ");
  print_types(p, span(types, p->signature->slot_count));
}

static void parse_basis(Reader *r, OpState *op, const uint8_t *arguments) {
  parse_mixed_list(r, op, arguments[0], arguments[1], '(', ')');
}
static void print_basis(Printer *p, const uint8_t *arguments) {
  print_mixed_list(p, arguments[0], arguments[1], "(", ")");
}

static void parse_disjoint(Reader *r, OpState *op, const uint8_t *arguments) {
  if (accept_keyword(r, "disjoint")) op->parts.attributes[LINEARIZE_DISJOINT] = r->pool->unit_attribute;
}
static void print_disjoint(Printer *p, const uint8_t *arguments) {
  if (slot_value(p, LINEARIZE_DISJOINT) == p->pool->unit_attribute) print(p, "disjoint ");
}

static void complete_linearize(Reader *r, OpState *op) {
  Term *disjoint = &op->parts.attributes[LINEARIZE_DISJOINT], no = bool_attribute(r->pool, false);
  if (!*disjoint) *disjoint = no;
  if (*disjoint == bool_attribute(r->pool, true)) *disjoint = r->pool->unit_attribute;
  if (*disjoint != no && *disjoint != r->pool->unit_attribute)
    fail_op(r, op, "attribute 'disjoint' has an invalid value");
}

static const OpHooks hooks[] = {
    {OP_AFFINE_LINEARIZE_INDEX, .complete = complete_linearize},
    {0},
};

static const Directive directives[] = {
    {"affine_inputs", parse_inputs, print_inputs},
    {"affine_indices", parse_indices, print_indices},
    {"affine_prefetch", parse_prefetch, print_prefetch},
    {"affine_dma", parse_dma, print_dma},
    {"affine_basis", parse_basis, print_basis},
    {"affine_disjoint", parse_disjoint, print_disjoint},
    {0},
};

const DialectSyntax affine_syntax = {.hooks = hooks, .directives = directives};
