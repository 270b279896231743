#include "ir/effects.h"

IR_FUNCTION Traits body_effects(Unit *u, Node op, Traits wanted) {
  for (Node node = first_child_of(u, op); node;) {
    Traits traits = form_of(u, node)->traits;
    if (traits & wanted) return traits & wanted;
    node = !is_op(u, node) || traits & EFFECTS_OF_BODY ? walk_next(u, node, op) : walk_past(u, node, op);
  }
  return PURE;
}
