#include "host/dialects/syntax/syntax.h"
#include "ir/graph/slots/control.h"

enum { LOOP_RESULTS = LOOP_INITS + 1 };

static void parse_for(Reader *r, OpState *op, const uint8_t *unused) {
  Arguments arguments = {0};
  list_add(&r->scratch, &arguments.names, parse_value_name(r));
  expect(r, '=');
  parse_operand(r, op, LOOP_LOWER);
  expect_keyword(r, "to");
  parse_operand(r, op, LOOP_UPPER);
  expect_keyword(r, "step");
  parse_operand(r, op, LOOP_STEP);
  if (accept_keyword(r, "iter_args")) {
    parse_assignments(r, op, LOOP_INITS, &arguments);
    parse_arrow_types(r, op, LOOP_RESULTS);
  }
  Term type = accept(r, ':') ? parse_type(r) : r->pool->index_type;
  add_type(r, op, LOOP_LOWER, type);
  list_add(&r->scratch, &arguments.types, type);
  list_extend(&r->scratch, &arguments.types, list_span(op->groups[LOOP_RESULTS].types));
  parse_region(r, op, &arguments);
}

static void print_for(Printer *p, const uint8_t *unused) {
  print_argument(p, 0);
  print(p, " = ");
  print_operand(p, LOOP_LOWER);
  print(p, " to ");
  print_operand(p, LOOP_UPPER);
  print(p, " step ");
  print_operand(p, LOOP_STEP);
  if (p->form->result_count) {
    print(p, " iter_args");
    print_assignments(p, 1, segment_of(p, LOOP_INITS));
    print_arrow_types(p, LOOP_RESULTS);
  }
  Term type = form_operand_types(p->form).at[LOOP_LOWER];
  if (type != p->pool->index_type) {
    print(p, "  : ");
    print_type(p, type);
  }
  print(p, " ");
  print_region(p, 0, 0);
}

static const char *check_for(Unit *u, Node op) {
  Node body = entry_block(u, op, 0);
  Span arguments = result_types(u, body);
  if (!arguments.count || arguments.at[0] != operand_type(u, op, LOOP_LOWER) ||
      !may_be_same_types(u->pool, span_from(arguments, 1), result_types(u, op)))
    return "has a body whose arguments do not match its bounds and results";
  return ends_with_types(u, body, 0, result_types(u, op)) ? NULL
                                                          : "yields values that do not match its results";
}

static const char *check_yields(Unit *u, Node op) {
  FOR_CHILDREN (u, region, op) {
    if (result_count(u, u->first_child[region])) return "has a region with arguments";
    FOR_CHILDREN (u, block, region)
      if (opcode_of(u, last_op_of(u, block)) == OP_SCF_YIELD &&
          !ends_with_types(u, block, 0, result_types(u, op)))
        return "yields values that do not match its results";
  }
  return NULL;
}

static const char *check_if(Unit *u, Node op) {
  if (!entry_block(u, op, 1) && result_count(u, op)) return "must have an else block if defining values";
  return check_yields(u, op);
}

static void parse_while(Reader *r, OpState *op, const uint8_t *groups) {
  Arguments arguments = {0};
  if (*r->at == '(') parse_assignments(r, op, groups[0], &arguments);
  expect(r, ':');
  parse_functional_type(r, op);
  arguments.types = op->groups[groups[0]].types;
  parse_region(r, op, &arguments);
  expect_keyword(r, "do");
  parse_region(r, op, NULL);
}

static void print_while(Printer *p, const uint8_t *groups) {
  if (p->form->operand_count) {
    print(p, " ");
    print_assignments(p, 0, segment_of(p, groups[0]));
  }
  print(p, " : ");
  print_function_type(p, form_operand_types(p->form), form_result_types(p->form));
  print(p, " ");
  print_region(p, 0, 0);
  print(p, " do ");
  print_region(p, 1, PRINT_ENTRY_ARGUMENTS);
}

static const char *check_while(Unit *u, Node op) {
  Node before = entry_block(u, op, 0), after = entry_block(u, op, 1);
  Span inits = form_operand_types(form_of(u, op)), results = result_types(u, op);
  if (u->next[before] || u->next[after]) return "expects regions of one block";
  if (opcode_of(u, last_op_of(u, before)) != OP_SCF_CONDITION)
    return "expects its first region to end with 'scf.condition'";
  if (opcode_of(u, last_op_of(u, after)) != OP_SCF_YIELD)
    return "expects its second region to end with 'scf.yield'";
  if (!may_be_same_types(u->pool, result_types(u, before), inits) || !ends_with_types(u, after, 0, inits))
    return "passes values to its first region that do not match its operands";
  if (!may_be_same_types(u->pool, result_types(u, after), results) || !ends_with_types(u, before, 1, results))
    return "passes values to its second region that do not match its results";
  return NULL;
}

static void parse_arrow_results(Reader *r, OpState *op, const uint8_t *groups) {
  parse_arrow_types(r, op, groups[0]);
}

static void print_arrow_results(Printer *p, const uint8_t *groups) {
  if (!types_of_group(p, groups[0]).count) return;
  print(p, " -> ");
  print_result_types(p, types_of_group(p, groups[0]));
}

static void parse_index_cases(Reader *r, OpState *op, const uint8_t *slots) {
  IntegerList cases = {0};
  while (accept_keyword(r, "case")) {
    integers_add(&r->scratch, &cases, parse_integer(r));
    parse_region(r, op, NULL);
  }
  op->parts.attributes[slots[0]] = integers_attribute(r->pool, r->pool->i64_type, integers_of(cases));
  expect_keyword(r, "default");
  parse_region(r, op, NULL);
  rotate_regions(r, op);
}

static void print_index_cases(Printer *p, const uint8_t *slots) {
  Integers cases = term_integers(p->pool, slot_value(p, slots[0]));
  for (uint32_t i = 0; i < cases.count; i++) {
    print_newline(p);
    print(p, "case ");
    print_integer(p, cases.at[i]);
    print(p, " ");
    print_region(p, i + 1, PRINT_TERMINATOR);
  }
  print_newline(p);
  print(p, "default ");
  print_region(p, 0, 0);
}

// `(%i, %j)`
static Arguments parse_induction_variables(Reader *r) {
  Arguments arguments = {0};
  for (bool more = begin_list(r, '(', ')'); more; more = continue_list(r, ')'))
    add_argument(r, &arguments, parse_value_name(r), r->pool->index_type);
  return arguments;
}

static void print_induction_variables(Printer *p, uint32_t count) {
  print(p, "(");
  for (uint32_t i = 0; i < count; i++) {
    print_comma(p, i);
    print_argument(p, i);
  }
  print(p, ")");
}

static const char *const bound_openings[] = {" = (", " to (", " step ("};

static void expect_bound_opening(Reader *r, uint32_t group) {
  group == LOOP_LOWER ? expect(r, '=') : expect_keyword(r, group == LOOP_UPPER ? "to" : "step");
}

static bool has_loop_arguments(Unit *u, Node op, uint32_t rank, Span carried) {
  Span arguments = result_types(u, entry_block(u, op, 0));
  for (uint32_t i = 0; i < rank; i++)
    if (i == arguments.count || arguments.at[i] != u->pool->index_type) return false;
  return may_be_same_types(u->pool, span_from(arguments, rank), carried);
}

static void parse_parallel(Reader *r, OpState *op, const uint8_t *unused) {
  Arguments arguments = parse_induction_variables(r);
  for (uint32_t group = LOOP_LOWER; group <= LOOP_STEP; group++) {
    expect_bound_opening(r, group);
    parse_bracketed_operands(r, op, group, '(', ')');
  }
  if (accept_keyword(r, "init")) parse_bracketed_operands(r, op, LOOP_INITS, '(', ')');
  parse_arrow_types(r, op, LOOP_RESULTS);
  parse_region(r, op, &arguments);
}

static void print_parallel(Printer *p, const uint8_t *unused) {
  print_induction_variables(p, segment_of(p, LOOP_STEP).count);
  for (uint32_t group = LOOP_LOWER; group < LOOP_INITS + (uint32_t)(p->form->result_count > 0); group++) {
    print(p, group == LOOP_INITS ? " init (" : bound_openings[group]);
    print_group(p, group);
    print(p, ")");
  }
  print_arrow_results(p, (const uint8_t[]){LOOP_RESULTS});
  print(p, " ");
  print_region(p, 0, PRINT_TERMINATOR);
}

static const char *check_parallel(Unit *u, Node op) {
  uint32_t rank = operand_group(u, op, LOOP_STEP).count;
  if (!rank || operand_group(u, op, LOOP_LOWER).count != rank ||
      operand_group(u, op, LOOP_UPPER).count != rank)
    return "needs as many lower bounds, upper bounds and steps, and at least one of each";
  if (!has_loop_arguments(u, op, rank, span(NULL, 0))) return "needs an index argument for each step";
  return ends_with_types(u, entry_block(u, op, 0), 0, result_types(u, op))
             ? NULL
             : "reduces values that do not match its results";
}

static void parse_reductions(Reader *r, OpState *op, const uint8_t *unused) {
  if (*r->at != '{' || !op->groups[0].names.count) return;
  do parse_region(r, op, NULL);
  while (accept(r, ','));
}

static void print_reductions(Printer *p, const uint8_t *unused) {
  for (uint32_t i = 0; i < p->form->region_count; i++) {
    print_comma(p, i);
    print_region(p, i, PRINT_ENTRY_ARGUMENTS);
  }
}

static const char *check_reductions(Unit *u, Node op) {
  uint32_t index = 0;
  FOR_CHILDREN (u, region, op) {
    Node block = u->first_child[region];
    Term type = operand_type(u, op, index++), types[] = {type, type};
    if (u->next[block] || opcode_of(u, last_op_of(u, block)) != OP_SCF_REDUCE_RETURN)
      return "expects regions of one block that ends with 'scf.reduce.return'";
    if (!may_be_same_types(u->pool, result_types(u, block), span(types, 2)) ||
        !ends_with_types(u, block, 0, span(types, 1)))
      return "needs regions that take two values of an operand's type and return one";
  }
  return NULL;
}

static Term repeated_integer(Reader *r, uint32_t count, int64_t value) {
  IntegerList values = {0};
  while (values.count < count) integers_add(&r->scratch, &values, value);
  return integers_attribute(r->pool, r->pool->i64_type, integers_of(values));
}

static void parse_forall(Reader *r, OpState *op, const uint8_t *slots) {
  Arguments arguments = parse_induction_variables(r);
  if (accept_keyword(r, "in")) {
    parse_mixed_list(r, op, LOOP_UPPER, slots[LOOP_UPPER], '(', ')');
    op->parts.attributes[slots[LOOP_LOWER]] = repeated_integer(r, arguments.names.count, 0);
    op->parts.attributes[slots[LOOP_STEP]] = repeated_integer(r, arguments.names.count, 1);
  } else {
    for (uint32_t group = LOOP_LOWER; group <= LOOP_STEP; group++) {
      expect_bound_opening(r, group);
      parse_mixed_list(r, op, group, slots[group], '(', ')');
    }
  }
  if (accept_keyword(r, "shared_outs")) {
    parse_assignments(r, op, LOOP_INITS, &arguments);
    parse_arrow_types(r, op, LOOP_RESULTS);
    list_extend(&r->scratch, &arguments.types, list_span(op->groups[LOOP_RESULTS].types));
  }
  parse_region(r, op, &arguments);
}

static void print_forall(Printer *p, const uint8_t *slots) {
  Integers lower = term_integers(p->pool, slot_value(p, slots[LOOP_LOWER]));
  Integers step = term_integers(p->pool, slot_value(p, slots[LOOP_STEP]));
  bool is_normalized = true;
  for (uint32_t i = 0; i < lower.count; i++) is_normalized &= lower.at[i] == 0 && step.at[i] == 1;
  print_induction_variables(p, lower.count);
  if (is_normalized) print_mixed_list(p, LOOP_UPPER, slots[LOOP_UPPER], " in (", ")");
  for (uint32_t group = LOOP_LOWER; group <= LOOP_STEP && !is_normalized; group++)
    print_mixed_list(p, group, slots[group], bound_openings[group], ")");
  if (p->form->result_count) {
    print(p, " shared_outs");
    print_assignments(p, lower.count, segment_of(p, LOOP_INITS));
    print_arrow_types(p, LOOP_RESULTS);
  }
  print(p, " ");
  Unit *u = p->unit;
  Node terminator = last_op_of(u, entry_block(u, p->node, 0));
  bool is_empty = !u->first_child[entry_block(u, terminator, 0)] && !form_of(u, terminator)->extra;
  print_region(p, 0, p->form->result_count || !is_empty ? PRINT_TERMINATOR : 0);
}

static const char *check_forall(Unit *u, Node op) {
  uint32_t rank = integers_slot(u, op, FORALL_LISTS).count;
  for (uint32_t group = LOOP_LOWER; group <= LOOP_STEP; group++) {
    if (integers_slot(u, op, FORALL_LISTS + group).count != rank)
      return "needs as many lower bounds, upper bounds and steps";
    if (!has_dynamic_count(u->pool, attribute(u, op, FORALL_LISTS + group),
                           operand_group(u, op, group).count))
      return "needs an operand for each dynamic bound and step";
  }
  for (uint32_t i = 0; i < result_count(u, op); i++)
    if (!is_tensor(u->pool, result_type(u, op, i)) || !is_ranked(u->pool, result_type(u, op, i)))
      return "needs ranked tensors as its shared outputs";
  Term mapping = attribute(u, op, FORALL_MAPPING);
  if (mapping && kind_of(u->pool, mapping) != ATTRIBUTE_ARRAY) return "needs an array as its mapping";
  Span mapped = term_children(u->pool, mapping);
  uint32_t dimensions = 0;
  for (uint32_t i = 0; i < mapped.count; i++) {
    Text text = term_text(u->pool, mapped.at[i]);
    if (kind_of(u->pool, mapped.at[i]) != ATTRIBUTE_OPAQUE)
      return "needs attributes of a dialect in its mapping";
    dimensions += !memmem(text.at, text.length, "mask", strlen("mask"));
  }
  if (mapped.count && dimensions != rank) return "needs one entry of its mapping for each dimension";
  return has_loop_arguments(u, op, rank, result_types(u, op))
             ? NULL
             : "has a body whose arguments do not match its bounds and results";
}

static const char *check_in_parallel(Unit *u, Node op) {
  Node block = entry_block(u, op, 0);
  FOR_CHILDREN (u, inner, block)
    if (is_built_in(opcode_of(u, inner))) return "may hold only ops that combine results";
  return u->next[block] || result_count(u, block) ? "expects a region of one block without arguments" : NULL;
}

static const Opcode yield_parents[] = {
    OP_SCF_FOR, OP_SCF_IF, OP_SCF_WHILE, OP_SCF_INDEX_SWITCH, OP_SCF_EXECUTE_REGION, OP_ABSENT};

static const OpHooks hooks[] = {
    {OP_SCF_YIELD, .parents = yield_parents},
    {OP_SCF_CONDITION, .parents = (const Opcode[]){OP_SCF_WHILE, OP_ABSENT}},
    {OP_SCF_REDUCE_RETURN, .parents = (const Opcode[]){OP_SCF_REDUCE, OP_ABSENT}},
    {OP_SCF_FOR, .check_regions = check_for, .has_fixed_text = true},
    {OP_SCF_IF, .check_regions = check_if},
    {OP_SCF_WHILE, .check_regions = check_while, .has_fixed_text = true},
    {OP_SCF_EXECUTE_REGION, .check_regions = check_yields},
    {OP_SCF_INDEX_SWITCH, .check_regions = check_yields},
    {OP_SCF_PARALLEL, .check_regions = check_parallel, .has_fixed_text = true},
    {OP_SCF_REDUCE, .check_regions = check_reductions,
     .parents = (const Opcode[]){OP_SCF_PARALLEL, OP_ABSENT}},
    {OP_SCF_FORALL, .check_regions = check_forall},
    {OP_SCF_IN_PARALLEL, .check_regions = check_in_parallel,
     .parents = (const Opcode[]){OP_SCF_FORALL, OP_ABSENT}},
    {0},
};

static const Directive directives[] = {
    {"for", parse_for, print_for},
    {"while", parse_while, print_while},
    {"arrow_results", parse_arrow_results, print_arrow_results}, // $arrow_results(results): -> a
    {"index_cases", parse_index_cases, print_index_cases},
    {"parallel", parse_parallel, print_parallel},
    {"reductions", parse_reductions, print_reductions},
    {"forall", parse_forall, print_forall},
    {0},
};

const DialectSyntax scf_syntax = {.hooks = hooks, .directives = directives};
