#include "ir/analysis/effects.h"

IR_FUNCTION Traits body_effects(Unit *u, Node op, Traits wanted) {
  // A loop nest mostly ends in a store, so the last op before each terminator is tried first.
  for (Node last = op; has_trait(u, last, EFFECTS_OF_BODY) || last == op;) {
    Node block = u->first_child[first_child_of(u, last)];
    if (!u->first_child[block]) break;
    last = u->previous[last_child_of(u, block)];
    if (has_trait(u, last, wanted)) return form_of(u, last)->traits & wanted;
  }
  for (Node node = first_child_of(u, op); node;) {
    Traits traits = form_of(u, node)->traits;
    if (traits & wanted) return traits & wanted;
    node = !is_op(u, node) || traits & EFFECTS_OF_BODY ? walk_next(u, node, op) : walk_past(u, node, op);
  }
  return PURE;
}
