// The ops that wait for their turn, in a heap. The order in which they leave depends only on their places in
// the unit, and never on the order in which they came, which follows the use lists.
//
// An op whose operands have changed comes first, in program order, so that it sees what defines them at its
// simplest. An op whose surroundings have changed comes late, and one whose body has changed comes last. Such
// a visit may cost as much as the op has uses or nested ops, so it waits for other changes to gather. These
// two kinds go backwards, as deaths do.
#pragma once

#include "ir/graph/unit.h"

// The op must not be in the queue. `delay` is 0, NODE_QUEUED_LATE or NODE_QUEUED_LAST.
IR_FUNCTION void enqueue_op(Unit *u, Node op, uint32_t delay);

// NONE if the queue is empty. The op may have been erased meanwhile.
IR_FUNCTION Node dequeue_op(Unit *u);

IR_INLINE void revisit(Unit *u, Node op) {
  if (u->is_taking_turns && op > ROOT && !(u->state[op] & (NODE_QUEUED | NODE_ERASED))) enqueue_op(u, op, 0);
}

IR_INLINE void revisit_for_context(Unit *u, Node op, uint32_t delay) {
  if ((u->state[op] & (NODE_NEEDS_TURN | NODE_QUEUED | NODE_ERASED)) == NODE_NEEDS_TURN && op > ROOT &&
      u->is_taking_turns)
    enqueue_op(u, op, delay);
}
