// Loop-invariant code motion. A loop may run no trip at all, so only what is safe to speculate leaves it.
#include "ir/analysis/speculation.h"
#include "ir/graph/edit.h"
#include "ir/passes/pipeline.h"

IR_INLINE bool is_loop_opcode(Opcode opcode) {
  return opcode == OP_SCF_FOR || opcode == OP_SCF_WHILE || opcode == OP_SCF_PARALLEL ||
         opcode == OP_SCF_FORALL || opcode == OP_AFFINE_FOR || opcode == OP_AFFINE_PARALLEL;
}

// Only a value that the loop's own blocks define can be both inside the loop and visible to an op of those.
IR_LOCAL bool uses_value_of_loop(Unit *u, Node op, Node loop) {
  Span operands = operands_of(u, op);
  for (uint32_t i = 0; i < operands.count; i++) {
    Node owner = owner_of(u, operands.at[i]), block = is_op(u, owner) ? u->parent[owner] : owner;
    if (owner == loop || u->parent[u->parent[block]] == loop) return true;
  }
  return false;
}

IR_LOCAL bool is_loop_invariant(Unit *u, Node op, Node loop) {
  if (has_trait(u, op, TERMINATOR)) return false;
  for (Node node = op; node; node = walk_next(u, node, op))
    if (is_op(u, node) && (uses_value_of_loop(u, node, loop) || !is_safe_to_speculate(u, node))) return false;
  return true;
}

// Inner loops go first, so that an op moves out as far as it can.
IR_FUNCTION void hoist_loop_invariants(Run *run) {
  Unit *u = run->unit;
  Node last = NONE;
  FOR_NESTED (u, node, ROOT) {
    if (!is_loop_opcode(opcode_of(u, node))) continue;
    u->link[node] = last;
    last = node;
  }
  for (Node loop = last; loop; loop = u->link[loop])
    FOR_CHILDREN (u, region, loop)
      FOR_CHILDREN (u, op, u->first_child[region]) {
        arena_reset(&u->scratch);
        if (!is_loop_invariant(u, op, loop)) continue;
        move_node(u, op, u->parent[loop], loop);
        run->changed = true;
      }
}
