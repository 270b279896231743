// The tensor and bufferization ops, whose rows say nearly all.
#include "host/dialects/syntax/syntax.h"
#include "ir/graph/slots/tensor.h"

static const char *check_element_body(Unit *u, Node op) {
  Node body = entry_block(u, op, 0);
  Term type = result_type(u, op, 0), element = element_type(u->pool, type);
  if (result_count(u, body) != rank_of(u->pool, type) ||
      !has_other_indices(u->pool, result_types(u, body), 0))
    return "needs a body with an index argument for each dimension";
  return ends_with_types(u, body, 0, span(&element, 1)) ? NULL : "must yield an element of its result";
}

static void complete_dealloc(Reader *r, OpState *op) {
  for (uint32_t i = 0; !op->is_generic && i < op->groups[DEALLOC_RETAINED].names.count; i++)
    add_type(r, op, DEALLOC_RETAINED + 1, r->pool->i1_type);
}

static const OpHooks hooks[] = {
    {OP_TENSOR_GENERATE, .check_regions = check_element_body, .has_fixed_text = true},
    {OP_TENSOR_PAD, .check_regions = check_element_body, .has_fixed_text = true},
    {OP_BUFFERIZATION_DEALLOC, .complete = complete_dealloc},
    {0},
};

const DialectSyntax tensor_syntax = {.hooks = hooks};
