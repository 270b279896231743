// affine.for, affine.parallel and affine.if.
#include "host/dialects/syntax/affine.h"
#include "ir/terms/dense.h"

static const char *const extremes[] = {[LOWER_BOUND] = "max", [UPPER_BOUND] = "min"};

enum { FOR_RESULTS = AFFINE_FOR_INITS + 1 };

// `%value`, `4`, or a map with its inputs.
static void parse_for_bound(Reader *r, OpState *op, AffineBound bound) {
  bool has_keyword = accept_keyword(r, extremes[bound]);
  Term *map = &op->parts.attributes[AFFINE_FOR_MAPS + bound];
  if (*r->at == '%') {
    AffineNames names = {0};
    Expression symbol = affine_symbol(&r->scratch, 0);
    list_add(&r->scratch, &names.symbols, parse_value_name(r));
    *map = bind_affine_names(r, op, bound, &names, (ExpressionList){&symbol, 1, 1});
  } else if (at_integer(r)) {
    *map = constant_map(r->pool, &r->scratch, parse_integer(r));
    if (accept(r, ':')) parse_type(r);
  } else {
    *map = parse_map_and_inputs(r, op, bound);
    if (map_result_count(r->pool, *map) > 1 && !has_keyword)
      fail_op(r, op, "needs 'max' or 'min' before a bound with several results");
  }
}

static void print_for_bound(Printer *p, AffineBound bound) {
  Term map = slot_value(p, AFFINE_FOR_MAPS + bound);
  Segment inputs = segment_of(p, bound);
  int64_t constant;
  uint32_t input;
  if (!inputs.count && is_constant_map(p->pool, map, &constant)) {
    print_integer(p, constant);
  } else if (inputs.count == 1 && map_symbol_count(p->pool, map) && is_input_map(p->pool, map, &input)) {
    print_operand(p, inputs.first);
  } else {
    if (map_result_count(p->pool, map) > 1) buffer_format(p->out, "%s ", extremes[bound]);
    print_map_and_inputs(p, map, inputs.first);
  }
}

static void parse_for(Reader *r, OpState *op, const uint8_t *slots) {
  Arguments arguments = {0};
  add_argument(r, &arguments, parse_value_name(r), r->pool->index_type);
  parse_optional_location(r);
  expect(r, '=');
  parse_for_bound(r, op, LOWER_BOUND);
  expect_keyword(r, "to");
  parse_for_bound(r, op, UPPER_BOUND);
  op->parts.attributes[AFFINE_FOR_STEP] =
      index_attribute(r->pool, accept_keyword(r, "step") ? parse_integer(r) : 1);
  if (accept_keyword(r, "iter_args")) {
    parse_assignments(r, op, AFFINE_FOR_INITS, &arguments);
    parse_arrow_types(r, op, FOR_RESULTS);
  }
  list_extend(&r->scratch, &arguments.types, list_span(op->groups[FOR_RESULTS].types));
  parse_region(r, op, &arguments);
}

static void print_for(Printer *p, const uint8_t *slots) {
  print_argument(p, 0);
  print_argument_location(p, entry_block(p->unit, p->node, 0), 0);
  print(p, " = ");
  print_for_bound(p, LOWER_BOUND);
  print(p, " to ");
  print_for_bound(p, UPPER_BOUND);
  if (integer_value(p->pool, slot_value(p, AFFINE_FOR_STEP)) != 1) {
    print(p, " step ");
    print_number(p, slot_value(p, AFFINE_FOR_STEP));
  }
  if (p->form->result_count) {
    print(p, " iter_args");
    print_assignments(p, 1, segment_of(p, AFFINE_FOR_INITS));
    print_arrow_types(p, FOR_RESULTS);
  }
  print(p, " ");
  print_region(p, 0, 0);
}

static const char *check_yield(Unit *u, Node op, Node block) {
  return ends_with_types(u, block, 0, result_types(u, op)) ? NULL
                                                           : "yields values that do not match its results";
}

static const char *check_for_body(Unit *u, Node op) {
  Node body = entry_block(u, op, 0);
  Span arguments = result_types(u, body);
  if (!arguments.count || arguments.at[0] != u->pool->index_type ||
      !may_be_same_types(u->pool, span_from(arguments, 1), result_types(u, op)))
    return "has a body whose arguments do not match its bounds and results";
  return check_yield(u, op, body);
}

// Renumbers the inputs of an expression from the names of its own group to those of the whole list.
static Expression merge_names(Reader *r, Expression e, const AffineNames *own, AffineNames *all) {
  uint32_t dimensions = own->dimensions.count, count = dimensions + own->symbols.count;
  Expression *inputs = NEW_ARRAY(&r->scratch, Expression, count);
  for (uint32_t i = 0; i < count; i++)
    inputs[i] = i < dimensions ? named_input(r, all, AFFINE_DIMENSION, own->dimensions.at[i])
                               : named_input(r, all, AFFINE_SYMBOL, own->symbols.at[i - dimensions]);
  e = substitute_inputs(&r->scratch, e, dimensions, inputs);
  if (is_too_large(e)) fail_at(r->at, "an affine expression is too large");
  return e;
}

// `(0, max(%i, 4))`
static void parse_parallel_bounds(Reader *r, OpState *op, AffineBound bound) {
  AffineNames all = {0};
  ExpressionList results = {0};
  List sizes = {0};
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    AffineNames own = {0};
    uint32_t first = results.count;
    bool is_list = accept_keyword(r, extremes[bound]);
    if (is_list) expect(r, '(');
    do expressions_add(&r->scratch, &results, parse_expression_of_values(r, &own));
    while (is_list && continue_list(r, ')'));
    for (uint32_t i = first; i < results.count; i++)
      results.at[i] = merge_names(r, results.at[i], &own, &all);
    list_add(&r->scratch, &sizes, results.count - first);
  }
  int64_t count = sizes.count;
  Term type = tensor_type(r->pool, integers(&count, 1), r->pool->i32_type, NONE);
  op->parts.attributes[AFFINE_PARALLEL_MAPS + bound] = bind_affine_names(r, op, 0, &all, results);
  op->parts.attributes[AFFINE_PARALLEL_GROUPS + bound] =
      dense_from_bytes(r->pool, type, sizes.at, sizes.count);
}

static void print_parallel_bounds(Printer *p, AffineBound bound) {
  PrintedMap map = open_printed_map(p, slot_value(p, AFFINE_PARALLEL_MAPS + bound));
  uint32_t first_operand =
      bound == UPPER_BOUND ? map_input_count(p->pool, slot_value(p, AFFINE_PARALLEL_MAPS)) : 0;
  Segment group = {0};
  for (uint32_t i = 0; i < parallel_steps(p->pool, p->form).count; i++) {
    group = (Segment){group.first + group.count,
                      (uint32_t)bound_group_size(p->pool, &p->scratch, p->form, bound, i)};
    print_comma(p, i);
    if (group.count > 1) buffer_format(p->out, "%s(", extremes[bound]);
    print_results_of_values(p, &map, group, first_operand);
    if (group.count > 1) print(p, ")");
  }
}

static Term parse_steps(Reader *r, OpState *op, uint32_t rank) {
  List steps = {0};
  if (!accept_keyword(r, "step")) {
    while (steps.count < rank) list_add(&r->scratch, &steps, i64_attribute(r->pool, 1));
    return array_attribute(r->pool, list_span(steps));
  }
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    Expression step = parse_expression_of_values(r, &(AffineNames){0});
    if (!is_affine_constant(step)) fail_op(r, op, "needs constant steps");
    list_add(&r->scratch, &steps, i64_attribute(r->pool, step->value));
  }
  return array_attribute(r->pool, list_span(steps));
}

// Finds the kind of reduction that has this name, or else this value.
static bool find_reduction(Context *context, Text *name, int64_t *value) {
  const Enumeration *kinds = signature_of(context, OP_MEMREF_ATOMIC_RMW)->slots[0].enumeration;
  Text keyword;
  int64_t number = -1;
  for (const char *cursor = kinds->cases; next_case(&cursor, &keyword, &number);)
    if (name->length ? !compare_text(keyword, *name) : number == *value) {
      *name = keyword;
      *value = number;
      return true;
    }
  return false;
}

static Term parse_reductions(Reader *r, OpState *op) {
  List kinds = {0};
  for (bool more = accept_keyword(r, "reduce") && begin_list(r, '(', ')'); more;
       more = continue_list(r, ')')) {
    Text name = parse_string(r);
    int64_t kind = -1;
    if (!find_reduction(r->context, &name, &kind)) fail_op(r, op, "has an unknown kind of reduction");
    list_add(&r->scratch, &kinds, i64_attribute(r->pool, kind));
  }
  return array_attribute(r->pool, list_span(kinds));
}

enum { PARALLEL_RESULTS = 1 };

static void parse_parallel(Reader *r, OpState *op, const uint8_t *slots) {
  Arguments arguments = {0};
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')')) {
    add_argument(r, &arguments, parse_value_name(r), r->pool->index_type);
    parse_optional_location(r);
  }
  expect(r, '=');
  parse_parallel_bounds(r, op, LOWER_BOUND);
  expect_keyword(r, "to");
  parse_parallel_bounds(r, op, UPPER_BOUND);
  op->parts.attributes[AFFINE_PARALLEL_STEP_LIST] = parse_steps(r, op, arguments.names.count);
  op->parts.attributes[AFFINE_PARALLEL_REDUCTION_LIST] = parse_reductions(r, op);
  parse_arrow_types(r, op, PARALLEL_RESULTS);
  parse_region(r, op, &arguments);
}

static void print_steps(Printer *p, Span steps) {
  bool are_all_one = true;
  for (uint32_t i = 0; i < steps.count; i++) are_all_one &= integer_value(p->pool, steps.at[i]) == 1;
  if (are_all_one) return;
  for (uint32_t i = 0; i < steps.count; i++) {
    print(p, i ? ", " : " step (");
    print_number(p, steps.at[i]);
  }
  print(p, ")");
}

static void print_parallel(Printer *p, const uint8_t *slots) {
  Span steps = parallel_steps(p->pool, p->form);
  Span reductions = term_children(p->pool, slot_value(p, AFFINE_PARALLEL_REDUCTION_LIST));
  print(p, "(");
  for (uint32_t i = 0; i < steps.count; i++) {
    print_comma(p, i);
    print_argument(p, i);
  }
  print(p, ") = (");
  print_parallel_bounds(p, LOWER_BOUND);
  print(p, ") to (");
  print_parallel_bounds(p, UPPER_BOUND);
  print(p, ")");
  print_steps(p, steps);
  for (uint32_t i = 0; i < reductions.count; i++) {
    Text name = {0};
    find_reduction(p->context, &name, &(int64_t){integer_value(p->pool, reductions.at[i])});
    print(p, i ? ", " : " reduce (");
    print_string(p, name);
  }
  if (reductions.count) print(p, ")");
  print_arrow_types(p, PARALLEL_RESULTS);
  print(p, " ");
  print_region(p, 0, 0);
}

static const char *check_parallel_body(Unit *u, Node op) {
  Node body = entry_block(u, op, 0);
  if (result_count(u, body) != parallel_steps(u->pool, form_of(u, op)).count)
    return "needs an argument for each step";
  return check_yield(u, op, body);
}

static void parse_results(Reader *r, OpState *op, const uint8_t *groups) {
  parse_arrow_types(r, op, groups[0]);
}
static void print_results(Printer *p, const uint8_t *groups) {
  if (!p->form->result_count) return;
  print(p, " -> ");
  print_result_types(p, form_result_types(p->form));
}

static const char *check_branches(Unit *u, Node op) {
  const char *problem = NULL;
  for (uint32_t region = 0; region < 2 && !problem; region++) {
    Node block = entry_block(u, op, region);
    if (block) problem = result_count(u, block) ? "has a region with arguments" : check_yield(u, op, block);
  }
  return problem;
}

static const Opcode yield_parents[] = {OP_AFFINE_FOR, OP_AFFINE_PARALLEL, OP_AFFINE_IF, OP_ABSENT};

static const OpHooks hooks[] = {
    {OP_AFFINE_FOR, .check_regions = check_for_body, .has_fixed_text = true},
    {OP_AFFINE_PARALLEL, .check_regions = check_parallel_body},
    {OP_AFFINE_IF, .check_regions = check_branches},
    {OP_AFFINE_YIELD, .parents = yield_parents},
    {0},
};

static const Directive directives[] = {
    {"affine_for", parse_for, print_for},
    {"affine_parallel", parse_parallel, print_parallel},
    {"affine_results", parse_results, print_results},
    {0},
};

const DialectSyntax affine_regions_syntax = {.hooks = hooks, .directives = directives};
