#include "ir/passes/simplify_regions.h"

#include "ir/analysis/branches.h"
#include "ir/graph/links.h"

IR_FUNCTION bool erase_unreachable_blocks(Unit *u) {
  bool changed = false;
  FOR_BRANCHING_REGIONS (u, region) changed |= rank_reachable_blocks(u, region);
  return changed;
}

// A live op has a `mark`. A block's is the number of its first argument among those of all blocks.
typedef struct {
  bool *is_dead;  // For each argument.
  List *incoming; // For each argument, the values that branches pass to it.
  List pending;   // Values that are live.
} Liveness;

IR_LOCAL void keep_op(Unit *u, Liveness *liveness, Node op) {
  if (u->mark[op]) return;
  u->mark[op] = true;
  list_extend(&u->scratch, &liveness->pending, operands_of(u, op));
}

IR_LOCAL void keep_value(Unit *u, Liveness *liveness, Value value) {
  Node owner = owner_of(u, value);
  if (is_op(u, owner)) {
    keep_op(u, liveness, owner);
    return;
  }
  uint32_t argument = u->mark[owner] + result_index(u, value);
  if (liveness->is_dead[argument])
    list_extend(&u->scratch, &liveness->pending, list_span(liveness->incoming[argument]));
  liveness->is_dead[argument] = false;
}

IR_LOCAL void keep_branch(Unit *u, Liveness *liveness, Node op) {
  u->mark[op] = true;
  if (!is_jump(opcode_of(u, op))) list_add(&u->scratch, &liveness->pending, operand(u, op, 0));
  const Edge *edges = edges_of(u, op);
  for (const Edge *edge = edges; edge < edges + successor_count(u, op); edge++)
    for (uint32_t i = 0; i < edge->values.count; i++)
      list_add(&u->scratch, &liveness->incoming[u->mark[edge->block] + i], edge->values.at[i]);
}

// An entry block keeps its arguments, and so does the successor of an unknown op.
IR_LOCAL bool has_fixed_arguments(Unit *u, Node block) {
  FOR_USES (u, use, label_of(u, block))
    if (!is_known_branch(opcode_of(u, user_of(u, use)))) return true;
  return !previous_of(u, block);
}

IR_LOCAL const bool *find_liveness(Unit *u) {
  uint32_t arguments = 0;
  FOR_NESTED (u, node, ROOT) {
    bool is_block = opcode_of(u, node) == OP_BLOCK;
    u->mark[node] = is_block ? arguments : 0;
    if (is_block) arguments += result_count(u, node);
  }
  Liveness liveness = {NEW_ARRAY(&u->scratch, bool, arguments), NEW_ZEROED(&u->scratch, List, arguments),
                       ZEROED};
  for (uint32_t i = 0; i < arguments; i++) liveness.is_dead[i] = true;
  FOR_NESTED (u, node, ROOT) {
    if (is_known_branch(opcode_of(u, node)))
      keep_branch(u, &liveness, node);
    else if (is_op(u, node) && (successor_count(u, node) || !is_removable(u, node)))
      keep_op(u, &liveness, node);
    else if (opcode_of(u, node) == OP_BLOCK && result_count(u, node) && has_fixed_arguments(u, node))
      list_extend(&u->scratch, &liveness.pending, results_of(u, node));
  }
  while (liveness.pending.count) keep_value(u, &liveness, liveness.pending.at[--liveness.pending.count]);
  return liveness.is_dead;
}

IR_LOCAL bool has_dead_argument(Unit *u, Node block, const bool *is_dead) {
  for (uint32_t i = 0; i < result_count(u, block); i++)
    if (is_dead[u->mark[block] + i]) return true;
  return false;
}

IR_LOCAL void erase_dead_operands(Unit *u, Node branch, const bool *is_dead) {
  bool changed = false;
  Edge *edges = edges_of(u, branch);
  for (Edge *edge = edges; edge < edges + successor_count(u, branch); edge++) {
    if (!has_dead_argument(u, edge->block, is_dead)) continue;
    edge->values = without_marked(u, edge->values, is_dead + u->mark[edge->block]);
    changed = true;
  }
  if (changed) set_edges(u, branch, edges);
}

// Erases the ops and block arguments that no effect and no terminator depends on.
IR_LOCAL bool erase_dead_values(Unit *u) {
  arena_reset(&u->scratch);
  const bool *is_dead = find_liveness(u);
  List blocks = ZEROED;
  bool changed = false;
  for (Node node = first_child_of(u, ROOT), next; node; node = next) {
    bool goes = is_op(u, node) && !u->mark[node];
    next = goes ? walk_past(u, node, ROOT) : walk_next(u, node, ROOT);
    changed |= goes;
    if (goes)
      erase_node(u, node);
    else if (is_known_branch(opcode_of(u, node)))
      erase_dead_operands(u, node, is_dead);
    else if (opcode_of(u, node) == OP_BLOCK && has_dead_argument(u, node, is_dead))
      list_add(&u->scratch, &blocks, node);
  }
  for (uint32_t i = 0; i < blocks.count; i++) erase_results(u, blocks.at[i], is_dead + u->mark[blocks.at[i]]);
  return changed || blocks.count;
}

IR_FUNCTION bool simplify_regions(Unit *u, RegionSimplify level, bool seeks_dead_values) {
  bool changed = seeks_dead_values && erase_dead_values(u);
  if (level != SIMPLIFY_AGGRESSIVE || !(u->flags & UNIT_HAS_BRANCHES)) return changed;
  // Merging follows the use lists, which lanes have made in an order of their own.
  clear_bytes(u->first_use, (size_t)u->value_count * sizeof(Use));
  FOR_NESTED (u, node, ROOT) link_operands(u, node, form_of(u, node));
  FOR_BRANCHING_REGIONS (u, region) {
    arena_reset(&u->scratch);
    changed |= merge_identical_blocks(u, region);
    changed |= forward_redundant_arguments(u, region);
  }
  return changed;
}
