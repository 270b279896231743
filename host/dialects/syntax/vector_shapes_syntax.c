// The vector ops that move elements about.
#include "host/dialects/syntax/vector.h"

enum { MOST_RESULTS = 1 << 24 };

static void complete_shuffle(Reader *r, OpState *op) {
  Term mask = op->parts.attributes[SHUFFLE_MASK];
  if (!op->is_generic) add_type(r, op, 2, shuffled_type(r->pool, &r->scratch, parsed_type(op, 0), mask));
}

static void complete_to_elements(Reader *r, OpState *op) {
  Term source = parsed_type(op, 0);
  int64_t count = element_count(r->pool, source);
  if (count == DYNAMIC || count > MOST_RESULTS) fail_op(r, op, "has too many results");
  for (int64_t i = 0; i < count && !op->is_generic; i++) add_type(r, op, 1, element_type(r->pool, source));
}

static const OpHooks hooks[] = {
    {OP_VECTOR_SHUFFLE, .complete = complete_shuffle},
    {OP_VECTOR_TO_ELEMENTS, .complete = complete_to_elements},
    {0},
};

const DialectSyntax vector_shapes_syntax = {.hooks = hooks};
