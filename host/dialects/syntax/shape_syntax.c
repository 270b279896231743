#include "host/dialects/syntax/syntax.h"
#include "ir/terms/index_tensors.h"

static void parse_extents(Reader *r, OpState *op, const uint8_t *slots) {
  IntegerList extents = {0};
  for (bool more = begin_list(r, '[', ']'); more; more = continue_list(r, ']'))
    integers_add(&r->scratch, &extents, *integer_literal_words(r, parse_literal(r), r->pool->i64_type));
  op->parts.attributes[*slots] = index_tensor(r->pool, integers_of(extents));
}

static void print_extents(Printer *p, const uint8_t *slots) {
  IntegerList extents = {0};
  listed_indices(p->pool, &p->scratch, slot_value(p, *slots), &extents);
  print_integers(p, integers_of(extents));
}

static void name_size(Printer *p) {
  print(p, "c");
  print_number(p, slot_value(p, 0));
}

static const OpHooks hooks[] = {
    {OP_SHAPE_CONST_SIZE, .name_result = name_size},
    {0},
};

static const Directive directives[] = {
    {"shape_extents", parse_extents, print_extents}, // [2, 3]
    {0},
};

const DialectSyntax shape_syntax = {.hooks = hooks, .directives = directives};
