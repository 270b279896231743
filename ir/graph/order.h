// Phases take a unit's nodes from its `order`, a tile of one node for each lane at a time. They leave the
// tree alone while they work, and say in the state of each node what has become of it. Then the order is
// compacted, and the tree is linked from it. Edits do the opposite: they keep the tree, from which the order
// is made anew.
#pragma once

#include "ir/graph/unit.h"

// Where uses come before definitions, or tell their types, what a phase finds depends on the order of its
// steps. Such a unit is taken one node at a time on every device.
IR_INLINE uint32_t tile_width(const Unit *u) {
  return !IS_ONE_LANE && u->flags & (UNIT_HAS_EARLY_USES | UNIT_HAS_UNTYPED_VALUES) ? 1U : (uint32_t)LANES;
}

// The count of nodes in the next tile, of the `left` that remain.
IR_INLINE uint32_t tile_size(uint32_t width, uint32_t left) { return IS_ONE_LANE ? 1 : MINIMUM(width, left); }

// Makes `order` that of the text, unless it is already.
LANE_FUNCTION void order_as_text(Unit *u);

// Says that a new op belongs just before an op of the order, or a constant at the start of a block. Those
// that are attached to one node will stand in the order of the calls. This takes `mark` and `link`.
IR_INLINE void attach_node(Unit *u, Node node, Node holder) {
  u->link[node] = u->state[holder] & NODE_HAS_ATTACHED ? u->mark[holder] : NONE;
  u->mark[holder] = node;
  u->state[holder] |= NODE_HAS_ATTACHED;
}

// Drops the erased nodes from the order, and adds the attached ones.
LANE_FUNCTION void compact_order(Unit *u);

// Makes the ops of each block those that a compact order gives it.
LANE_FUNCTION void link_ops(Unit *u);

// For a unit with early uses, whose users a phase may have passed before it replaced what they use.
LANE_FUNCTION void forward_early_uses(Unit *u);

// Makes the use lists from the order, unless the unit has them.
LANE_FUNCTION void link_uses(Unit *u);

// Empties a part of `table` with at least this many slots, or all of it.
LANE_FUNCTION void clear_node_table(Unit *u, uint32_t slots);

// One lane calls this, once it has written a new order to the spare one.
IR_INLINE void swap_orders(Unit *u, uint32_t count) {
  Node *spare = u->order;
  u->order = u->spare_order;
  u->spare_order = spare;
  u->order_count = count;
}
