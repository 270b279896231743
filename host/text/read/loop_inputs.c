// Checks where the bounds and indices of loops and affine ops come from. It runs on packed columns, in one
// walk, and gives the benefit of the doubt to all that an unknown op defines or holds.
#include "host/text/read/checks.h"
#include "ir/dialects/affine/validity.h"
#include "ir/graph/slots/control.h"

// A value is an affine symbol, or a dimension, in each affine scope that is nested at least so deep.
typedef struct {
  uint16_t symbol_depth, dimension_depth;
  bool is_not_positive;
} ValueFacts;

typedef struct {
  Reader *r;
  const Unit *u;
  ValueFacts *facts;
} InputWalk;

// Gives the operand after those of the map.
static uint32_t check_map_operands(const InputWalk *w, Node op, uint32_t slot, uint32_t first,
                                   uint16_t scope) {
  Term map = attribute(w->u, op, slot);
  uint32_t dimensions = map_dimension_count(w->u->pool, map), count = map_input_count(w->u->pool, map);
  Opcode opcode = opcode_of(w->u, op);
  // LLVM 19 lets an access have a dimension in the place of a symbol.
  if (opcode != OP_AFFINE_FOR && opcode != OP_AFFINE_IF && opcode != OP_AFFINE_PARALLEL) dimensions = count;
  for (uint32_t i = 0; i < count; i++) {
    ValueFacts facts = w->facts[operand(w->u, op, first + i)];
    if (facts.dimension_depth > scope)
      fail_node(w->r, op,
                "has an operand that is neither a variable of an affine loop nor fixed in its affine scope");
    if (i >= dimensions && facts.symbol_depth > scope)
      fail_node(w->r, op, "has a symbol operand that varies in its affine scope");
  }
  return first + count;
}

static void check_inputs(const InputWalk *w, Node op, uint16_t scope) {
  const Form *form = form_of(w->u, op);
  uint32_t next = 0;
  switch (form->opcode) {
  case OP_AFFINE_STORE:
  case OP_AFFINE_VECTOR_STORE: check_map_operands(w, op, AFFINE_MAP_SLOT, 2, scope); break;
  case OP_AFFINE_LOAD:
  case OP_AFFINE_VECTOR_LOAD:
  case OP_AFFINE_PREFETCH: check_map_operands(w, op, AFFINE_MAP_SLOT, 1, scope); break;
  case OP_AFFINE_IF: check_map_operands(w, op, AFFINE_MAP_SLOT, 0, scope); break;
  case OP_AFFINE_DMA_START:
  case OP_AFFINE_DMA_WAIT:
    for (uint32_t slot = 0; slot < form->attribute_count; slot++)
      next = check_map_operands(w, op, slot, next + 1, scope);
    break;
  case OP_AFFINE_FOR:
  case OP_AFFINE_PARALLEL:
    for (uint32_t bound = LOWER_BOUND; bound <= UPPER_BOUND; bound++)
      next = check_map_operands(
          w, op, (form->opcode == OP_AFFINE_FOR ? AFFINE_FOR_MAPS : AFFINE_PARALLEL_MAPS) + bound, next,
          scope);
    break;
  case OP_SCF_PARALLEL:
    for (Span steps = operand_group(w->u, op, LOOP_STEP); next < steps.count; next++)
      if (w->facts[steps.at[next]].is_not_positive) fail_node(w->r, op, "needs positive steps");
    break;
  default: break;
  }
}

static ValueFacts facts_of_results(const InputWalk *w, Node op, uint16_t depth) {
  const Form *form = form_of(w->u, op);
  ValueFacts facts = {0};
  int64_t value;
  if (form->traits & CONSTANT)
    facts.is_not_positive = small_integer(w->u->pool, form_attribute(form, 0), &value) && value <= 0;
  // The size of a memref can be fixed where the memref is not.
  if (!is_built_in(form->opcode) || form->opcode == OP_MEMREF_DIM) return facts;
  if (form->traits & ANY_EFFECT) return (ValueFacts){depth, depth};
  for (uint32_t i = 0; i < form->operand_count; i++) {
    ValueFacts input = w->facts[operand(w->u, op, i)];
    facts.symbol_depth = MAXIMUM(facts.symbol_depth, input.symbol_depth);
    facts.dimension_depth = MAXIMUM(facts.dimension_depth, input.dimension_depth);
  }
  if (!is_affine_function(form->opcode)) facts.dimension_depth = facts.symbol_depth;
  return facts;
}

static void set_facts(const InputWalk *w, Node node, ValueFacts facts) {
  for (uint32_t i = 0; i < result_count(w->u, node); i++) w->facts[result(w->u, node, i)] = facts;
}

static void walk_inputs(const InputWalk *w, Node owner, uint16_t depth, uint16_t scope) {
  const Unit *u = w->u;
  Opcode opcode = opcode_of(u, owner);
  bool is_loop = opcode == OP_AFFINE_FOR || opcode == OP_AFFINE_PARALLEL;
  if (!is_built_in(opcode) || has_trait(u, owner, AFFINE_SCOPE)) scope = depth;
  for (Node region = u->first_child[owner]; region; region = u->next[region])
    for (Node block = u->first_child[region]; block; block = u->next[block]) {
      set_facts(w, block, (ValueFacts){depth, is_loop ? 0 : depth});
      for (Node op = u->first_child[block]; op; op = u->next[op]) {
        check_inputs(w, op, scope);
        if (u->first_child[op]) walk_inputs(w, op, depth + 1, scope);
        if (result_types(u, op).count == 1 && result_type(u, op, 0) != u->pool->index_type) continue;
        set_facts(w, op, facts_of_results(w, op, depth));
      }
    }
}

void check_loop_inputs(Reader *r) {
  const Unit *u = &r->builder->unit;
  walk_inputs(&(InputWalk){r, u, NEW_ZEROED(&r->scratch, ValueFacts, u->value_count)}, ROOT, 0, 0);
}
