#include "ir/graph/order.h"

#include "ir/graph/links.h"

// Edits among blocks can leave a use ahead of its definition in the text.
LANE_STEP void find_early_uses(Unit *u) {
  PER_LANE(bool, is_early);
  FOR_LANES
    OWN(is_early) = false;
  FOR_EACH (at, ROOT, u->order_count) {
    Span operands = operands_of(u, u->order[at]);
    for (uint32_t i = 0; i < operands.count; i++)
      OWN(is_early) |= u->position[u->definer[operands.at[i]]] >= at;
  }
  if (ballot(is_early))
    ON_LEADER
      u->flags |= UNIT_HAS_EARLY_USES;
}

// Between edits, ops that have no regions follow one another as they did in the old order, so the lanes take
// each such run at once.
LANE_FUNCTION void order_as_text(Unit *u) {
  if (!u->is_edited && !u->is_in_dominance_order) return;
  uint32_t count = ROOT;
  for (Node node = ROOT; node;) {
    uint32_t old = u->position[node], run = 1;
    PER_LANE(Node, member);
    FOR_LANES
      OWN(member) = !lane ? node : old + lane < u->order_count ? u->order[old + lane] : NONE;
    LaneMask ends = VOTE(lane + 1 == LANES || old + lane + 1 >= u->order_count ||
                         u->first_child[OWN(member)] || u->next[OWN(member)] != u->order[old + lane + 1]);
    run += first_lane(ends);
    FOR_LANES
      if (lane < run) u->position[u->spare_order[count + lane] = OWN(member)] = count + lane;
    barrier();
    count += run;
    node = walk_next(u, run == 1 ? node : u->order[old + run - 1], ROOT);
  }
  ON_LEADER {
    swap_orders(u, count);
    u->is_edited = u->is_in_dominance_order = false;
  }
  if ((u->flags & (UNIT_HAS_BRANCHES | UNIT_HAS_EARLY_USES)) == UNIT_HAS_BRANCHES) find_early_uses(u);
}

IR_LOCAL uint32_t count_with_attached(const Unit *u, Node holder) {
  uint32_t count = !is_erased(u, holder);
  for (Node node = u->mark[holder]; node; node = u->link[node]) count++;
  return count;
}

IR_INLINE void put_in_order(Unit *u, Node node, uint32_t at) { u->position[u->spare_order[at] = node] = at; }

IR_LOCAL void put_with_attached(Unit *u, Node holder, uint32_t first, uint32_t end) {
  u->state[holder] &= ~(uint32_t)NODE_HAS_ATTACHED;
  if (!is_erased(u, holder)) put_in_order(u, holder, u->state[holder] & NODE_STRUCTURE ? first : --end);
  for (Node node = u->mark[holder]; node; node = u->link[node]) put_in_order(u, node, --end);
}

LANE_FUNCTION void compact_order(Unit *u) {
  uint32_t count = ROOT;
  for (uint32_t first = ROOT, end = u->order_count; first < end; first += LANES) {
    PER_LANE(Node, node);
    PER_LANE(uint32_t, state);
    PER_LANE(uint32_t, size);
    PER_LANE(uint32_t, offset);
    FOR_LANES {
      OWN(node) = first + lane < end ? u->order[first + lane] : NONE;
      OWN(state) = first + lane < end ? u->state[OWN(node)] : (uint32_t)NODE_ERASED;
      OWN(offset) = OWN(size) = UNLIKELY(OWN(state) & NODE_HAS_ATTACHED) ? count_with_attached(u, OWN(node))
                                                                         : !(OWN(state) & NODE_ERASED);
    }
    uint32_t total = sum_over_lanes(offset);
    FOR_LANES {
      if (UNLIKELY(OWN(state) & NODE_HAS_ATTACHED))
        put_with_attached(u, OWN(node), count + OWN(offset), count + OWN(offset) + OWN(size));
      else if (IS_ONE_LANE ||
               OWN(size)) // One lane spares the branch: the next node overwrites an erased one.
        put_in_order(u, OWN(node), count + OWN(offset));
    }
    count += total;
  }
  ON_LEADER
    swap_orders(u, count);
}

// The order has left a node, and goes on with one that is not its sibling.
IR_INLINE void end_siblings(Unit *u, Node last) {
  if (u->state[last] & NODE_STRUCTURE) return;
  u->next[last] = NONE;
  u->previous[u->order[u->position[u->parent[last]] + 1]] = last;
}

// In pre-order a node follows its parent, or else its previous sibling and all inside that. Gives the one of
// those two, having ended the blocks on the way.
IR_LOCAL Node climb_to_level(Unit *u, Node before, Node parent) {
  if (key_of(u, before) == KEY_BLOCK) u->first_child[before] = NONE;
  for (; before != parent && u->parent[before] != parent; before = u->parent[before]) end_siblings(u, before);
  return before;
}

LANE_FUNCTION void link_ops(Unit *u) {
  FOR_EACH (at, ROOT + 1, u->order_count) {
    Node node = u->order[at], before = u->order[at - 1], parent = u->parent[node];
    if (UNLIKELY(u->parent[before] != parent || u->state[node] & NODE_STRUCTURE)) {
      if (before != parent) before = climb_to_level(u, before, parent);
      if (u->state[node] & NODE_STRUCTURE) continue;
      if (before == parent) {
        u->first_child[parent] = node;
        continue;
      }
    }
    u->next[before] = node;
    u->previous[node] = before;
  }
  ON_LEADER
    climb_to_level(u, u->order[u->order_count - 1], ROOT);
}

LANE_FUNCTION void forward_early_uses(Unit *u) {
  if (!(u->flags & UNIT_HAS_EARLY_USES)) return;
  FOR_EACH (at, ROOT, u->order_count) forward_operands(u, u->order[at], form_of(u, u->order[at]));
  barrier();
}

LANE_FUNCTION void link_uses(Unit *u) {
  if (u->has_use_lists) return;
  clear_words(u->first_use, u->value_count);
  barrier();
  FOR_EACH (at, ROOT, u->order_count) link_operands(u, u->order[at], form_of(u, u->order[at]));
  ON_LEADER
    u->has_use_lists = true;
}

LANE_FUNCTION void clear_node_table(Unit *u, uint32_t slots) {
  uint32_t size = 64;
  while (size < slots && size < u->table_capacity) size *= 2;
  clear_words(u->table, size);
  ON_LEADER {
    u->table_mask = size - 1;
    u->has_constant_table = false;
  }
}
