#include "ir/analysis/dominance_order.h"

#include "ir/analysis/branches.h"
#include "ir/analysis/dominance.h"

IR_INLINE void append_to_order(Unit *u, Node node) {
  u->position[node] = u->order_count;
  u->order[u->order_count++] = node;
}

IR_LOCAL void append_unreachable_blocks(Unit *u, Node region) {
  FOR_CHILDREN (u, block, region)
    for (Node node = is_reachable(u, block) ? NONE : block; node; node = walk_next(u, node, block)) {
      append_to_order(u, node);
      if (is_op(u, node)) u->state[node] |= NODE_CYCLIC;
    }
}

// Gives the block of the same region that comes next, or NONE.
IR_LOCAL Node close_dominated_blocks(Unit *u, Node block) {
  Node region = u->parent[block], next = u->link[block], stays_open = next ? u->mark[next] : region;
  for (; block != stays_open; block = u->mark[block]) u->link[block] = u->order_count;
  if (!next) append_unreachable_blocks(u, region);
  return next;
}

IR_LOCAL void walk_by_dominance(Unit *u) {
  u->order_count = ROOT;
  for (Node node = ROOT; node;) {
    append_to_order(u, node);
    Node next = u->first_child[node];
    if (next && u->form[node] == u->pool->region_form) {
      arena_reset(&u->scratch);
      find_dominators(u, &u->scratch, node);
    }
    for (; !next && node != ROOT; node = u->parent[node])
      next = u->state[node] & NODE_STRUCTURE && opcode_of(u, node) == OP_BLOCK
                 ? close_dominated_blocks(u, node)
                 : u->next[node];
    node = next;
  }
  u->is_edited = false;
  u->is_in_dominance_order = true;
}

// Whether the text has the blocks of every region in a pre-order of its dominator tree, as it mostly does. If
// so, each has the end of what it dominates in `link`. The end of each region must be in its `link`.
IR_LOCAL bool has_text_in_dominance_order(Unit *u) {
  FOR_BRANCHING_REGIONS (u, region) {
    arena_reset(&u->scratch);
    find_dominators(u, &u->scratch, region);
    FOR_CHILDREN (u, block, region) {
      Node next = u->next[block], stays_open = next ? u->mark[next] : region;
      for (Node closed = block; closed != stays_open; closed = u->mark[closed]) {
        if (closed == region) return false;
        u->link[closed] = next ? u->position[next] : u->link[region];
      }
    }
  }
  return true;
}

LANE_FUNCTION void order_by_dominance(Unit *u) {
  order_as_text(u);
  FOR_EACH (at, ROOT, u->order_count) {
    Node node = u->order[at];
    if (LIKELY(!(u->state[node] & NODE_STRUCTURE))) continue;
    Node past = walk_past(u, node, ROOT);
    u->link[node] = past ? u->position[past] : u->order_count;
  }
  ON_LEADER
    if (u->flags & UNIT_HAS_BRANCHES && !has_text_in_dominance_order(u)) walk_by_dominance(u);
}

LANE_FUNCTION void order_definitions_first(Unit *u) {
  order_as_text(u);
  if (u->flags & UNIT_HAS_EARLY_USES) order_by_dominance(u);
}
