#include "ir/graph/operands.h"

IR_FUNCTION __attribute__((noinline)) uint64_t step_more_operands(Unit *u, Use first, Use end) {
  uint32_t states = 0, moved = 0;
  for (; first < end; first += GROUP_SIZE) {
    Value values[GROUP_SIZE];
    FOR_GROUP (i) {
      Value old = value_or_none(u, first + i, end);
      moved |= (values[i] = u->new_value[old]) ^ old;
      states |= u->state[u->definer[values[i]]];
    }
    FOR_GROUP (i)
      if (first + i < end) u->used_value[first + i] = values[i];
  }
  return (uint64_t)moved << 32 | states;
}

IR_FUNCTION __attribute__((noinline, cold)) Operands step_operands_to_end(Unit *u, Node op) {
  Operands seen;
  do seen = step_operands(u, op, form_of(u, op));
  while (seen.all_states & NODE_REPLACED);
  seen.moved = true;
  return seen;
}
