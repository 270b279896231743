// The vector ops that make masks, and vector.mask.
#include "host/dialects/syntax/vector.h"
#include "host/text/print/form_texts.h"
#include "host/text/read/builder.h"

// `{ op }`, where a terminator that is left out yields the results of the op.
static void parse_masked_op(Reader *r, OpState *op, const uint8_t *arguments) {
  Node region = parse_region(r, op, NULL);
  if (op->is_trial) return;
  Unit *u = &r->builder->unit;
  Node masked = u->first_child[u->first_child[region]], yield = u->next[masked];
  if (opcode_of(u, yield) != OP_VECTOR_YIELD || r->builder->position[yield] != position_of(r, op->start))
    return;
  if (form_of(u, masked)->spelling && result_count(u, masked))
    fail_op(r, op, "needs a 'vector.yield' to give the types of an unknown op's results");
  FormParts parts = form_parts(OP_VECTOR_YIELD);
  parts.operand_types = result_types(u, masked);
  reserve_rows(r, 0, parts.operand_types.count);
  r->builder->terminators--; // It is counted again.
  assign_form(r->builder, yield, intern_form(r->pool, &r->scratch, &parts));
  for (uint32_t i = 0; i < parts.operand_types.count; i++)
    u->used_value[u->first_operand[yield] + i] = result(u, masked, i);
}

static void print_masked_op(Printer *p, const uint8_t *arguments) {
  const Form *form = p->form;
  const Signature *signature = p->signature;
  Node op = p->node, masked = p->unit->first_child[entry_block(p->unit, op, 0)];
  // Only their names tell how many results an unknown op has.
  if (form_of(p->unit, masked)->spelling && result_count(p->unit, masked)) {
    print_region(p, 0, PRINT_TERMINATOR);
    return;
  }
  p->form = form_of(p->unit, p->node = masked);
  p->signature = signature_of(p->context, p->form->opcode);
  print(p, "{ ");
  print_form(p, 0);
  print(p, " }");
  p->form = form;
  p->signature = signature;
  p->node = op;
}

static void parse_mask_results(Reader *r, OpState *op, const uint8_t *groups) {
  parse_arrow_types(r, op, groups[0]);
}

static void print_mask_results(Printer *p, const uint8_t *groups) {
  if (!p->form->result_count) return;
  print(p, " -> ");
  print_result_types(p, form_result_types(p->form));
}

// An unknown op may be maskable too, and LLVM 19 lets an elementwise op pass.
static bool is_maskable(Opcode opcode) {
  switch (opcode) {
  case OP_VECTOR_CONTRACT:
  case OP_VECTOR_REDUCTION:
  case OP_VECTOR_MULTI_REDUCTION:
  case OP_VECTOR_OUTERPRODUCT:
  case OP_VECTOR_TRANSFER_READ:
  case OP_VECTOR_TRANSFER_WRITE:
  case OP_VECTOR_GATHER: return true;
  default: return !is_built_in(opcode) || opcode_traits(opcode) & ELEMENTWISE;
  }
}

static const char *check_masked_op(const Unit *u, Node op, Node masked) {
  Term mask = operand_type(u, op, 0);
  Opcode opcode = opcode_of(u, masked);
  Node yield = u->next[masked];
  if (u->next[yield] || !is_maskable(opcode)) return "must hold one maskable operation, or none";
  if (result_count(u, masked) != result_count(u, op)) return "must yield the results of the masked operation";
  for (uint32_t i = 0; i < result_count(u, op); i++)
    if (operand(u, yield, i) != result(u, masked, i)) return "must yield the results of the masked operation";
  bool reduces = opcode == OP_VECTOR_REDUCTION || opcode == OP_VECTOR_MULTI_REDUCTION;
  if (reduces && mask != with_element(u->pool, operand_type(u, masked, 0), u->pool->i1_type))
    return "needs a mask in the shape of the reduced vector";
  return NULL;
}

static const char *check_mask(Unit *u, Node op) {
  Node block = entry_block(u, op, 0), first = u->first_child[block];
  Term mask = operand_type(u, op, 0);
  if (element_type(u->pool, mask) != u->pool->i1_type || !rank_of(u->pool, mask))
    return "needs a vector of i1 as its mask";
  if (result_count(u, block)) return "has a region with arguments";
  if (!ends_with_types(u, block, 0, result_types(u, op)))
    return "yields values that do not match its results";
  if (operand_count(u, op) > 1 && result_count(u, op) != 1)
    return "needs one result for its pass-through value";
  return u->next[first] ? check_masked_op(u, op, first) : NULL;
}

static const OpHooks hooks[] = {
    {OP_VECTOR_MASK, .check_regions = check_mask},
    {0},
};

static const Directive directives[] = {
    {"masked_op", parse_masked_op, print_masked_op},
    {"mask_results", parse_mask_results, print_mask_results},
    {0},
};

const DialectSyntax vector_masks_syntax = {.hooks = hooks, .directives = directives};
