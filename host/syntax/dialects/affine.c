#include "host/syntax/syntax.h"
#include "ir/affine_map.h"

static bool is_map_or_set(const Pool *pool, Term term) {
  return kind_of(pool, term) == ATTRIBUTE_MAP || kind_of(pool, term) == ATTRIBUTE_SET;
}

// `#map(%dimension, ...)[%symbol, ...]`
static void parse_inputs(Reader *r, OpState *op, const uint8_t *arguments) {
  const char *start = r->at;
  Term map = op->parts.attributes[arguments[1]] = parse_attribute(r);
  if (!is_map_or_set(r->pool, map)) fail_at(start, "expected an affine map or an integer set");
  parse_bracketed_operands(r, op, arguments[0], '(', ')');
  if (*r->at == '[') parse_bracketed_operands(r, op, arguments[0], '[', ']');
}

static void print_inputs(Printer *p, const uint8_t *arguments) {
  Term map = slot_value(p, arguments[1]);
  Segment inputs = segment_of(p, arguments[0]);
  uint32_t dimensions = map_dimension_count(p->pool, map);
  print_attribute(p, map);
  print(p, "(");
  print_operands(p, (Segment){inputs.first, dimensions});
  print(p, ")");
  if (inputs.count == dimensions) return;
  print(p, "[");
  print_operands(p, (Segment){inputs.first + dimensions, inputs.count - dimensions});
  print(p, "]");
}

static const char *check_apply(Pool *pool, Arena *scratch, const Form *form) {
  Term map = form_attribute(form, 0);
  if (kind_of(pool, map) != ATTRIBUTE_MAP) return "needs an affine map";
  if (map_input_count(pool, map) != form->operand_count) return "needs one operand for each input of its map";
  if (!map_result_count(pool, map)) return "needs a map with a result";
  return form->opcode == OP_AFFINE_APPLY && map_result_count(pool, map) > 1 ? "needs a map with one result"
                                                                            : NULL;
}

static const OpHooks hooks[] = {
    {OP_AFFINE_APPLY, .check = check_apply},
    {OP_AFFINE_MIN, .check = check_apply},
    {OP_AFFINE_MAX, .check = check_apply},
    {0},
};

static const Directive directives[] = {
    {"affine_inputs", parse_inputs, print_inputs},
    {0},
};

const DialectSyntax affine_syntax = {.hooks = hooks, .directives = directives};
