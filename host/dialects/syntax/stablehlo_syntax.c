// The constants of StableHLO and CHLO, and stablehlo.custom_call.
#include "host/dialects/syntax/syntax.h"
#include "ir/terms/dense.h"

static void name_constant(Printer *p) {
  print(p, is_integer(p->pool, element_type(p->pool, first_result_type(p->form))) ? "c" : "cst");
}

// A long constant is printed in hexadecimal, where releases of MLIR disagree on whether a boolean takes a bit
// or a byte. Failing here keeps the text.
static void parse_portable_value(Reader *r, OpState *op, const uint8_t *slots) {
  parse_slot(r, op, slots[0]);
  Term value = op->parts.attributes[slots[0]];
  if (element_type(r->pool, attribute_type(r->pool, value)) == r->pool->i1_type && !is_splat(r->pool, value))
    fail_op(r, op, "has booleans that vary");
}
static void print_portable_value(Printer *p, const uint8_t *slots) { print_slot(p, slots[0]); }

static void parse_call_target(Reader *r, OpState *op, const uint8_t *slots) {
  op->parts.attributes[slots[0]] = parse_symbol_name(r);
}
static void print_call_target(Printer *p, const uint8_t *slots) {
  print_symbol_name(p, slot_value(p, slots[0]));
}

static bool holds_buffer(const Pool *pool, Span types) {
  for (uint32_t i = 0; i < types.count; i++)
    if (is_memref(pool, types.at[i]) ||
        (kind_of(pool, types.at[i]) == TYPE_TUPLE && holds_buffer(pool, term_children(pool, types.at[i]))))
      return true;
  return false;
}

// A call that declares no effect is believed, unless it has no result, touches a buffer or runs other
// functions.
static void complete_custom_call(Reader *r, OpState *op) {
  Term declared = op->parts.attributes[slot_named(r->pool, op->signature, text_of("has_side_effect"))];
  Term called = op->parts.attributes[slot_named(r->pool, op->signature, text_of("called_computations"))];
  Span inputs = list_span(op->groups[0].types), results = list_span(op->groups[1].types);
  if ((!declared || declared == bool_attribute(r->pool, false)) && !term_children(r->pool, called).count &&
      results.count && !holds_buffer(r->pool, inputs) && !holds_buffer(r->pool, results))
    op->parts.traits &= ~(Traits)ANY_EFFECT;
}

static const OpHooks hooks[] = {
    {OP_STABLEHLO_CONSTANT, .complete = complete_typed_constant, .name_result = name_constant},
    {OP_CHLO_CONSTANT, .complete = complete_typed_constant},
    {OP_STABLEHLO_CUSTOM_CALL, .complete = complete_custom_call},
    {0},
};

static const Directive directives[] = {
    {"portable_value", parse_portable_value, print_portable_value},
    {"call_target", parse_call_target, print_call_target},
    {0},
};

const DialectSyntax stablehlo_syntax = {.hooks = hooks, .directives = directives};
