#include "ir/rule.h"

enum { WAIT_COUNTERS = 5 }; // load, store, ds, exp and tensor.

// wait a; wait b -> wait min(a, b), for each counter, unsigned
IR_LOCAL Outcome fuse_counter_waits(Unit *u, Node op) {
  Node next = next_of(u, op);
  if (opcode_of(u, next) != OP_AMDGPU_MEMORY_COUNTER_WAIT) return no_match();
  TAKE_TURN(u);
  Draft fused = draft_of(u, op);
  for (uint32_t counter = 0; counter < WAIT_COUNTERS; counter++) {
    Term ours = attribute(u, op, counter), theirs = attribute(u, next, counter);
    if (theirs &&
        (!ours || (uint32_t)integer_value(u->pool, theirs) < (uint32_t)integer_value(u->pool, ours)))
      fused.parts.attributes[counter] = theirs;
  }
  update_op(u, op, &fused);
  erase_node(u, next);
  return rewritten();
}

#define AMDGPU_RULES(FOLD, PATTERN) \
  PATTERN(AMDGPU_MEMORY_COUNTER_WAIT, fuse_adjacent, fuse_counter_waits(u, op))

RULE_SET(amdgpu, AMDGPU_RULES)
