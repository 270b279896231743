// Dominator trees, and a walk of a unit in which every op comes after all that dominate it.
// Both use the `mark` and `link` columns of blocks.
#pragma once

#include "ir/graph/unit.h"

// Leaves each block's immediate dominator in `mark`, and the next block of the tree's pre-order in `link`.
// The entry block's dominator is the region, and an unreachable block's is NONE. It needs no use lists.
IR_FUNCTION void find_dominators(Unit *u, Arena *scratch, Node region);

IR_INLINE bool is_reachable(const Unit *u, Node block) { return u->mark[block]; }

// The reachable ops inside ROOT, each after the ops inside it; NONE at the end. The blocks that dominate
// the current op are NODE_OPEN. The current op may be erased. Each step may release the unit's scratch.
IR_FUNCTION Node begin_dominance_walk(Unit *u);
IR_FUNCTION Node continue_dominance_walk(Unit *u, Node op);
IR_INLINE Node next_in_dominance_walk(Unit *u, Node op) {
  Node next = u->next[op];
  return LIKELY(next && !u->first_child[next]) ? next : continue_dominance_walk(u, op);
}

// Whether uses in this block may come before their definitions.
IR_INLINE bool is_graph_block(const Unit *u, Node block) {
  Node region = u->parent[block];
  return has_trait(u, u->parent[region], GRAPH_REGIONS) && !u->next[u->first_child[region]];
}

// The first use that its definition does not dominate, or NONE.
IR_FUNCTION Use find_undominated_use(Unit *u);
