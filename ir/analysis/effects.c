#include "ir/analysis/effects.h"

// What linalg.index reads is the state of its parent's loops, which nothing outside can see.
IR_INLINE Traits outward_traits(const Unit *u, Node node) {
  return opcode_of(u, node) == OP_LINALG_INDEX ? (Traits)PURE : form_of(u, node)->traits;
}

IR_FUNCTION Traits body_effects(Unit *u, Node op, Traits wanted) {
  // A loop nest mostly ends in a store, so the last op before each terminator is tried first.
  for (Node last = op; has_trait(u, last, EFFECTS_OF_BODY) || last == op;) {
    Node block = u->first_child[first_child_of(u, last)];
    if (!u->first_child[block]) break;
    last = u->previous[last_child_of(u, block)];
    if (outward_traits(u, last) & wanted) return outward_traits(u, last) & wanted;
  }
  for (Node node = first_child_of(u, op); node;) {
    Traits traits = outward_traits(u, node);
    if (traits & wanted) return traits & wanted;
    node = !is_op(u, node) || traits & EFFECTS_OF_BODY ? walk_next(u, node, op) : walk_past(u, node, op);
  }
  return PURE;
}
