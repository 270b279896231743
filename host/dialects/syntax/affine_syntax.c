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

const char *check_map_inputs(const Pool *pool, Term map, uint32_t input_count) {
  if (kind_of(pool, map) != ATTRIBUTE_MAP) return "needs an affine map";
  return map_input_count(pool, map) == input_count ? NULL : "needs one operand for each input of its map";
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

enum { IS_WRITE = AFFINE_MAP_SLOT + 1, LOCALITY, IS_DATA_CACHE };

// `read, locality<3>, data`
static void parse_prefetch(Reader *r, OpState *op, const uint8_t *arguments) {
  op->parts.attributes[IS_WRITE] = parse_either(r, "write", "read");
  expect(r, ',');
  expect_keyword(r, "locality");
  expect(r, '<');
  parse_slot(r, op, LOCALITY);
  expect(r, '>');
  expect(r, ',');
  op->parts.attributes[IS_DATA_CACHE] = parse_either(r, "data", "instr");
}

static void print_prefetch(Printer *p, const uint8_t *arguments) {
  print(p, integer_value(p->pool, slot_value(p, IS_WRITE)) ? "write, locality<" : "read, locality<");
  print_slot(p, LOCALITY);
  print(p, integer_value(p->pool, slot_value(p, IS_DATA_CACHE)) ? ">, data" : ">, instr");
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

static const char *check_value(Pool *pool, Arena *scratch, const Form *form) {
  Term map = form_attribute(form, AFFINE_MAP_SLOT);
  const char *problem = check_map_inputs(pool, map, form->operand_count);
  if (problem) return problem;
  if (form->opcode == OP_AFFINE_APPLY && map_result_count(pool, map) != 1)
    return "needs a map with one result";
  return map_result_count(pool, map) ? NULL : "needs a map with at least one result";
}

static const char *check_access(Pool *pool, Arena *scratch, const Form *form) {
  uint32_t is_store = form->opcode == OP_AFFINE_STORE || form->opcode == OP_AFFINE_VECTOR_STORE;
  Term map = form_attribute(form, AFFINE_MAP_SLOT), memref = form_operand_types(form).at[is_store];
  const char *problem = check_map_inputs(pool, map, form->operand_count - 1 - is_store);
  if (problem) return problem;
  return map_result_count(pool, map) == rank_of(pool, memref)
             ? NULL
             : "needs one index for each dimension of its memref";
}

static const char *check_vector_access(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  Term vector = form->result_count ? form_result_types(form).at[0] : types.at[0];
  if (!may_be_same_type(pool, element_type(pool, vector), element_type(pool, types.at[!form->result_count])))
    return "needs a memref and a vector with the same type of element";
  return check_access(pool, scratch, form);
}

static const char *check_prefetch(Pool *pool, Arena *scratch, const Form *form) {
  int64_t locality = integer_value(pool, form_attribute(form, LOCALITY));
  return locality < 0 || locality > 3 ? "needs a locality from 0 to 3" : check_access(pool, scratch, form);
}

static const char *check_dma(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  uint64_t next = 0;
  for (uint32_t slot = 0; slot < form->attribute_count; slot++) {
    if (kind_of(pool, form_attribute(form, slot)) != ATTRIBUTE_MAP) return "needs an affine map";
    if (next >= types.count || !is_memref(pool, types.at[next]))
      return "needs a memref before each list of indices";
    next += 1 + map_input_count(pool, form_attribute(form, slot));
  }
  bool is_strided = form->opcode == OP_AFFINE_DMA_START && next + 3 == types.count;
  return is_strided || next + 1 == types.count ? NULL : "has the wrong number of operands";
}

static const char *check_basis(const Pool *pool, Term basis, uint32_t dynamic_count, uint32_t index_count) {
  uint32_t count = term_integers(pool, basis).count;
  if (index_count != count && index_count != count + 1)
    return "needs an element of its basis for each index, except perhaps the first";
  return has_dynamic_count(pool, basis, dynamic_count) ? NULL : "needs one operand for each dynamic size";
}

static const char *check_delinearize(Pool *pool, Arena *scratch, const Form *form) {
  Term basis = form_attribute(form, DELINEARIZE_BASIS);
  Integers sizes = term_integers(pool, basis);
  for (uint32_t i = 0; i < sizes.count; i++)
    if (sizes.at[i] <= 0 && sizes.at[i] != DYNAMIC) return "needs a positive basis";
  return check_basis(pool, basis, form->operand_count - 1, form->result_count);
}

static const char *check_linearize(Pool *pool, Arena *scratch, const Form *form) {
  return check_basis(pool, form_attribute(form, LINEARIZE_BASIS), form_segment(pool, form, 1).count,
                     form_segment(pool, form, 0).count);
}

static const OpHooks hooks[] = {
    {OP_AFFINE_APPLY, .check = check_value},
    {OP_AFFINE_MIN, .check = check_value},
    {OP_AFFINE_MAX, .check = check_value},
    {OP_AFFINE_LOAD, .check = check_access},
    {OP_AFFINE_STORE, .check = check_access},
    {OP_AFFINE_VECTOR_LOAD, .check = check_vector_access},
    {OP_AFFINE_VECTOR_STORE, .check = check_vector_access},
    {OP_AFFINE_PREFETCH, .check = check_prefetch},
    {OP_AFFINE_DMA_START, .check = check_dma},
    {OP_AFFINE_DMA_WAIT, .check = check_dma},
    {OP_AFFINE_DELINEARIZE_INDEX, .check = check_delinearize},
    {OP_AFFINE_LINEARIZE_INDEX, .complete = complete_linearize, .check = check_linearize},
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
