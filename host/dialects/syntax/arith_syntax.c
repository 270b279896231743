#include "host/dialects/syntax/syntax.h"

void complete_typed_constant(Reader *r, OpState *op) {
  Term type = type_of_constant(r->pool, op->parts.attributes[0]);
  if (!type) fail_op(r, op, "needs an integer, float or elements attribute as its value");
  if (!op->is_generic) add_type(r, op, 0, type);
}

static void name_constant(Printer *p) {
  Term value = slot_value(p, 0), type = form_result_types(p->form).at[0];
  bool is_number = kind_of(p->pool, value) == ATTRIBUTE_INTEGER;
  if (type != p->pool->i1_type || !is_number) print(p, is_number ? "c" : "cst");
  if (is_number) print_number(p, value);
  if (!is_number || !is_integer(p->pool, type) || type == p->pool->i1_type) return;
  print(p, "_");
  print_type(p, type);
}

static void parse_select_types(Reader *r, OpState *op, const uint8_t *groups) {
  Term first = parse_type(r);
  bool has_two = accept(r, ',');
  add_type(r, op, groups[0], has_two ? first : r->pool->i1_type);
  add_type(r, op, groups[1], has_two ? parse_type(r) : first);
}

static void print_select_types(Printer *p, const uint8_t *groups) {
  Term condition = types_of_group(p, groups[0]).at[0];
  if (is_shaped(p->pool, condition)) {
    print_type(p, condition);
    print(p, ", ");
  }
  print_types(p, types_of_group(p, groups[1]));
}

static const OpHooks hooks[] = {
    {OP_ARITH_CONSTANT, .complete = complete_typed_constant, .name_result = name_constant},
    {0},
};

static const Directive directives[] = {
    {"select_types", parse_select_types, print_select_types},
    {0},
};

const DialectSyntax arith_syntax = {.hooks = hooks, .directives = directives};
