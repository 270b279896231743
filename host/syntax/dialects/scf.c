#include "host/syntax/syntax.h"

enum { LOWER, UPPER, STEP, INITS, RESULTS };

static void parse_for(Reader *r, OpState *op, const uint8_t *groups) {
  Arguments arguments = {0};
  list_add(&r->scratch, &arguments.names, parse_value_name(r));
  expect(r, '=');
  parse_operand(r, op, groups[LOWER]);
  expect_keyword(r, "to");
  parse_operand(r, op, groups[UPPER]);
  expect_keyword(r, "step");
  parse_operand(r, op, groups[STEP]);
  if (accept_keyword(r, "iter_args")) {
    parse_assignments(r, op, groups[INITS], &arguments);
    parse_arrow_types(r, op, groups[RESULTS]);
  }
  Term type = accept(r, ':') ? parse_type(r) : r->pool->index_type;
  add_type(r, op, groups[LOWER], type);
  list_add(&r->scratch, &arguments.types, type);
  list_extend(&r->scratch, &arguments.types, list_span(op->groups[groups[RESULTS]].types));
  parse_region(r, op, &arguments);
}

static void print_for(Printer *p, const uint8_t *groups) {
  print_argument(p, 0);
  print(p, " = ");
  print_operand(p, LOWER);
  print(p, " to ");
  print_operand(p, UPPER);
  print(p, " step ");
  print_operand(p, STEP);
  if (p->form->result_count) {
    print(p, " iter_args");
    print_assignments(p, 1, segment_of(p, groups[INITS]));
    print_arrow_types(p, groups[RESULTS]);
  }
  Term type = form_operand_types(p->form).at[LOWER];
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
  if (!arguments.count || arguments.at[0] != operand_type(u, op, LOWER) ||
      !may_be_same_types(u->pool, span_from(arguments, 1), result_types(u, op)))
    return "has a body whose arguments do not match its bounds and results";
  return ends_with_types(u, body, 0, result_types(u, op)) ? NULL
                                                          : "yields values that do not match its results";
}

static const char *check_if(Unit *u, Node op) {
  for (uint32_t region = 0; region < 2; region++) {
    Node block = entry_block(u, op, region);
    if (!block && result_count(u, op)) return "must have an else block if defining values";
    if (result_count(u, block)) return "has a region with arguments";
    if (block && !ends_with_types(u, block, 0, result_types(u, op)))
      return "yields values that do not match its results";
  }
  return NULL;
}

static const OpHooks hooks[] = {
    {OP_SCF_FOR, .check_regions = check_for},
    {OP_SCF_IF, .check_regions = check_if},
    {0},
};

static const Directive directives[] = {
    {"for", parse_for, print_for},
    {0},
};

const DialectSyntax scf_syntax = {.hooks = hooks, .directives = directives};
