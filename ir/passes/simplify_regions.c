#include "ir/passes/simplify_regions.h"

#include "ir/analysis/branches.h"
#include "ir/graph/links.h"

IR_FUNCTION bool erase_unreachable_blocks(Unit *u) {
  bool changed = false;
  FOR_BRANCHING_REGIONS (u, region) changed |= rank_reachable_blocks(u, region);
  return changed;
}

// Whether a use keeps its value alive whatever else is dead.
IR_LOCAL bool is_essential_use(Unit *u, Use use) {
  Node user = user_of(u, use);
  Opcode opcode = opcode_of(u, user);
  if (is_known_branch(opcode)) return !is_jump(opcode) && !operand_index(u, use);
  return !is_removable(u, user);
}

// The argument that a known branch passes an operand to.
IR_LOCAL Value receiving_argument(Unit *u, Node branch, uint32_t index) {
  Segment passed = ZEROED;
  for (uint32_t i = 0;; i++) {
    passed = passed_segment(u->pool, form_of(u, branch), i, passed);
    if (index - passed.first < passed.count) return result(u, successor(u, branch, i), index - passed.first);
  }
}

// Adds the values that the users of one compute from it, and each block argument only once.
IR_LOCAL void add_dependent_values(Unit *u, Value value, List *values, List *arguments) {
  FOR_USES (u, use, value) {
    Node user = user_of(u, use);
    for (uint32_t i = 0; i < result_count(u, user); i++) list_add(&u->scratch, values, result(u, user, i));
    if (!is_known_branch(opcode_of(u, user))) continue;
    Value argument = receiving_argument(u, user, operand_index(u, use));
    uint32_t seen = 0;
    while (seen < arguments->count && arguments->at[seen] != argument) seen++;
    if (seen < arguments->count) continue;
    list_add(&u->scratch, arguments, argument);
    list_add(&u->scratch, values, argument);
  }
}

// Most block arguments count the trips of a loop or gather a sum, and a short search finds where that is
// needed. It goes a whole level at a time, so that the steps which it takes do not follow the use lists.
IR_LOCAL bool is_plainly_live(Unit *u, Value value, uint32_t *steps_left) {
  enum { MOST_SEARCHED_ARGUMENTS = 64 };
  arena_reset(&u->scratch);
  List values = ZEROED, arguments = ZEROED;
  list_add(&u->scratch, &values, value);
  for (uint32_t first = 0, end = 1; first < end; first = end, end = values.count) {
    if (end - first > *steps_left || arguments.count > MOST_SEARCHED_ARGUMENTS) break;
    *steps_left -= end - first;
    for (uint32_t i = first; i < end; i++)
      FOR_USES (u, use, values.at[i])
        if (is_essential_use(u, use)) return true;
    for (uint32_t i = first; i < end; i++) add_dependent_values(u, values.at[i], &values, &arguments);
  }
  return false;
}

// Sweeps and turns remove all that is dead unless it is a block argument, or part of a cycle.
IR_LOCAL bool needs_liveness(Unit *u) {
  if (u->flags & UNIT_HAS_EARLY_USES) return true;
  uint32_t steps_left = u->order_count * 2;
  FOR_BRANCHING_REGIONS (u, region)
    for (Node block = u->next[u->first_child[region]]; block; block = u->next[block])
      for (uint32_t i = 0; i < result_count(u, block); i++)
        if (!is_plainly_live(u, result(u, block, i), &steps_left)) return true;
  return false;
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

IR_FUNCTION bool simplify_regions(Unit *u, RegionSimplify level) {
  bool changed = needs_liveness(u) && erase_dead_values(u);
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
