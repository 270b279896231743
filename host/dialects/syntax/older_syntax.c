// The directives of ir/dialects/versions/older.rows.
#include "host/dialects/syntax/syntax.h"

static Term tensor_of_memref(Pool *pool, Term memref) {
  Term children[] = {element_type(pool, memref), NONE};
  Integers shape = shape_of(pool, memref);
  return intern(pool, TYPE_TENSOR, !is_ranked(pool, memref), span(children, 2), shape.at,
                shape.count * sizeof *shape.at);
}

static void parse_memref_of_tensor(Reader *r, OpState *op, const uint8_t *groups) {
  Term memref = parse_type(r);
  if (!is_memref(r->pool, memref)) fail_op(r, op, "needs the type of a memref");
  add_type(r, op, groups[0], memref);
  add_type(r, op, groups[1], tensor_of_memref(r->pool, memref));
}

static void print_memref_of_tensor(Printer *p, const uint8_t *groups) {
  print_types(p, types_of_group(p, groups[0]));
}

static void parse_reset_offset(Reader *r, OpState *op, const uint8_t *slots) {
  if (accept_keyword(r, "resetOffset")) op->parts.attributes[slots[0]] = r->pool->unit_attribute;
}

static void print_reset_offset(Printer *p, const uint8_t *slots) {
  if (slot_value(p, slots[0]) == p->pool->unit_attribute) print(p, " resetOffset");
}

static const Directive directives[] = {
    {"memref_of_tensor", parse_memref_of_tensor, print_memref_of_tensor}, // One type that gives both.
    {"reset_offset", parse_reset_offset, print_reset_offset}, // Generic syntax has `false` for its absence.
    {0},
};

const DialectSyntax older_syntax = {.directives = directives};
