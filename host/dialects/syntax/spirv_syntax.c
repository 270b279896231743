// The types that SPIR-V's constants and composites leave out. Where one lies inside a type of the dialect,
// the op keeps its text.
#include "host/dialects/syntax/syntax.h"

static void print_nothing(Printer *p, const uint8_t *unused) {}

static void parse_constant_type(Reader *r, OpState *op, const uint8_t *unused) {
  Term type = attribute_type(r->pool, op->parts.attributes[0]);
  if (!type || is_tensor(r->pool, type)) fail_op(r, op, "needs a number or a vector");
  add_type(r, op, 0, type);
}

static void name_constant(Printer *p) {
  Term value = slot_value(p, 0), type = first_result_type(p->form);
  if (type != p->pool->i1_type) print(p, "cst");
  if (is_integer(p->pool, type) && kind_of(p->pool, value) == ATTRIBUTE_INTEGER) print_number(p, value);
  if (is_vector(p->pool, type) && rank_of(p->pool, type)) {
    print(p, "_vec_");
    print_integer(p, *shape_of(p->pool, type).at);
    print(p, "x");
  } else if (type != p->pool->i1_type && bit_width(p->pool, type)) {
    print(p, "_");
  } else {
    return;
  }
  print_type(p, element_type(p->pool, type));
}

static void parse_component_type(Reader *r, OpState *op, const uint8_t *unused) {
  Term composite = *op->groups[0].types.at;
  if (!is_vector(r->pool, composite)) fail_op(r, op, "needs a vector");
  add_type(r, op, 1, element_type(r->pool, composite));
}

static void parse_composite_type(Reader *r, OpState *op, const uint8_t *unused) {
  add_type(r, op, 2, *op->groups[1].types.at);
}

static const OpHooks hooks[] = {
    {OP_SPIRV_CONSTANT, .name_result = name_constant},
    {0},
};

static const Directive directives[] = {
    {"spirv_constant_type", parse_constant_type, print_nothing},
    {"spirv_component_type", parse_component_type, print_nothing},
    {"spirv_composite_type", parse_composite_type, print_nothing},
    {0},
};

const DialectSyntax spirv_syntax = {.hooks = hooks, .directives = directives};
