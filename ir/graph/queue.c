#include "ir/graph/queue.h"

enum { QUEUE_DELAYS = NODE_QUEUED_LATE | NODE_QUEUED_LAST };

// New ops share the place of the op that made them, and come before it in the order of their making.
IR_INLINE bool leaves_queue_before(const Unit *u, Node a, Node b) {
  uint32_t delay = u->state[a] & QUEUE_DELAYS;
  if (delay != (u->state[b] & QUEUE_DELAYS)) return delay < (u->state[b] & QUEUE_DELAYS);
  if (u->position[a] != u->position[b]) return (u->position[a] < u->position[b]) == !delay;
  return a - u->first_node_of_round < b - u->first_node_of_round;
}

IR_INLINE void raise_in_queue(Unit *u, Node op, uint32_t at) {
  for (; at && leaves_queue_before(u, op, u->queue[(at - 1) / 2]); at = (at - 1) / 2)
    u->queue[at] = u->queue[(at - 1) / 2];
  u->queue[at] = op;
}

IR_FUNCTION void enqueue_op(Unit *u, Node op, uint32_t delay) {
  u->state[op] |= NODE_QUEUED | delay;
  raise_in_queue(u, op, u->queue_count++);
}

IR_FUNCTION Node dequeue_op(Unit *u) {
  if (!u->queue_count) return NONE;
  Node op = u->queue[0];
  uint32_t count = --u->queue_count, at = 0;
  for (uint32_t child = 1; child < count; at = child, child = at * 2 + 1) {
    child += child + 1 < count && leaves_queue_before(u, u->queue[child + 1], u->queue[child]);
    u->queue[at] = u->queue[child];
  }
  raise_in_queue(u, u->queue[count], at);
  u->state[op] &= ~(uint32_t)(NODE_QUEUED | QUEUE_DELAYS);
  return op;
}
