// Removes the chains of builtin.unrealized_conversion_cast that end in the types that they start from.
#include "ir/graph/edit.h"
#include "ir/passes/pipeline.h"

// The cast whose results, all of them and in order, are the operands of this one; or NONE.
IR_LOCAL Node feeding_cast(Unit *u, Node cast) {
  Span inputs = operands_of(u, cast);
  Node source = inputs.count ? defined_by(u, inputs.at[0], OP_BUILTIN_CAST) : NONE;
  if (!source || result_count(u, source) != inputs.count) return NONE;
  for (uint32_t i = 0; i < inputs.count; i++)
    if (inputs.at[i] != result(u, source, i)) return NONE;
  return source;
}

IR_LOCAL bool bypass_cast_chain(Unit *u, Node cast) {
  if (u->state[cast] & NODE_CYCLIC) return false;
  Node source = cast;
  while (source && !same_span(form_operand_types(form_of(u, source)), result_types(u, cast)))
    source = feeding_cast(u, source);
  for (uint32_t i = 0; source && i < result_count(u, cast); i++)
    replace_value(u, result(u, cast, i), operand(u, source, i));
  return source;
}

// Marks the casts that an op needs, directly or through other casts. A marked cast waits in a stack, whose
// links are the marks.
IR_LOCAL void mark_needed_casts(Unit *u, Node op) {
  for (Node top = ROOT; op != ROOT; op = top, top = u->mark[top])
    for (uint32_t i = 0; i < operand_count(u, op); i++) {
      Node source = owner_of(u, operand(u, op, i));
      if (opcode_of(u, source) != OP_BUILTIN_CAST || u->mark[source]) continue;
      u->mark[source] = top;
      top = source;
    }
}

IR_FUNCTION void reconcile_casts(Run *run) {
  Unit *u = run->unit;
  Node last = NONE;
  FOR_NESTED (u, node, ROOT) {
    if (opcode_of(u, node) != OP_BUILTIN_CAST) continue;
    u->mark[node] = NONE;
    u->link[node] = last;
    last = node;
  }
  if (!last) return;
  u->mark[ROOT] = ROOT;
  for (Node cast = last; cast; cast = u->link[cast]) run->changed |= bypass_cast_chain(u, cast);
  FOR_NESTED (u, node, ROOT)
    if (opcode_of(u, node) != OP_BUILTIN_CAST) mark_needed_casts(u, node);
  for (Node cast = last; cast; cast = u->link[cast]) {
    if (u->mark[cast]) continue;
    erase_node(u, cast);
    run->changed = true;
  }
}
