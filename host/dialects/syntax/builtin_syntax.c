#include "host/dialects/syntax/syntax.h"

static void complete_poison(Reader *r, OpState *op) {
  if (!op->parts.attributes[0]) op->parts.attributes[0] = r->pool->poison_attribute;
  TermKind kind = kind_of(r->pool, op->parts.attributes[0]);
  if (kind != ATTRIBUTE_POISON && kind != ATTRIBUTE_OPAQUE) fail_op(r, op, "needs a poison attribute");
}

static void parse_poison(Reader *r, OpState *op, const uint8_t *arguments) {
  if (!accept(r, '<')) return;
  parse_slot(r, op, arguments[0]);
  expect(r, '>');
}

static void print_poison(Printer *p, const uint8_t *arguments) {
  if (slot_value(p, arguments[0]) == p->pool->poison_attribute) return;
  print(p, " <");
  print_slot(p, arguments[0]);
  print(p, ">");
}

static const OpHooks hooks[] = {
    {OP_BUILTIN_MODULE, .check_regions = check_module_body, .default_dialect = "builtin",
     .has_fixed_text = true},
    {OP_UB_POISON, .complete = complete_poison},
    {0},
};

static const Directive directives[] = {
    {"poison", parse_poison, print_poison},
    {0},
};

const DialectSyntax builtin_syntax = {.hooks = hooks, .directives = directives};
