#include "ir/dialects/memref/casts.h"
#include "ir/graph/slots/memref.h"

// launch blocks(b) in (1) { b } -> launch blocks(b) in (1) { 0 }, and the same for threads
NATIVE(zero_only_launch_ids) {
  Node body = entry_block(u, op, 0);
  Outcome done = no_match();
  for (uint32_t i = 0; i < BODY_GRID_SIZES; i++) {
    int64_t size = 0;
    Value id = result(u, body, i);
    if (!constant_integer(u, operand_group(u, op, LAUNCH_GRID + i).at[0], &size) || size != 1 ||
        !is_used(u, id))
      continue;
    TAKE_TURN(u);
    replace_value(u, id, create_integer(u, u->pool->index_type, 0));
    done = rewritten();
  }
  return done;
}

// reduce(x) -> reduce(x) uniform, in the entry block of a launch, which every thread runs
NATIVE(mark_reduction_uniform) {
  if (attribute(u, op, REDUCE_IS_UNIFORM) || opcode_of(u, enclosing_op(u, op)) != OP_GPU_LAUNCH ||
      previous_of(u, parent_of(u, op)))
    return no_match();
  TAKE_TURN(u);
  set_attribute(u, op, REDUCE_IS_UNIFORM, u->pool->unit_attribute);
  return rewritten();
}

// subgroup_broadcast(subgroup_broadcast(x)) -> subgroup_broadcast(x), within the block of the inner one. In a
// later block, lanes that left a loop on different trips have met again, each with the value of its own trip.
NATIVE(fold_repeated_subgroup_broadcast) {
  Node inner = defined_by(u, operand(u, op, 0), OP_GPU_SUBGROUP_BROADCAST);
  return to_value(inner && is_inside(u, op, parent_of(u, inner)) ? operand(u, op, 0) : NONE);
}

// m = alloc; memcpy m, x; dealloc m -> m = alloc; dealloc m
NATIVE(erase_unread_memcpy) {
  Span dependencies = subspan(operands_of(u, op), 0, operand_count(u, op) - 2);
  Value target = operand(u, op, dependencies.count);
  Opcode maker = opcode_of(u, defining_op(u, target));
  if ((maker != OP_MEMREF_ALLOC && maker != OP_MEMREF_ALLOCA && maker != OP_GPU_ALLOC) ||
      dependencies.count != result_count(u, op))
    return no_match();
  FOR_USES (u, use, target) {
    Opcode user = opcode_of(u, user_of(u, use));
    if (user_of(u, use) != op && user != OP_MEMREF_DEALLOC && user != OP_GPU_DEALLOC) return no_match();
  }
  return dependencies.count ? to_value(dependencies.at[0]) : erase_idle_op(u, op);
}

IR_LOCAL bool is_ready_token(const Unit *u, Value token) {
  Node wait = defined_by(u, token, OP_GPU_WAIT);
  return wait && !operand_count(u, wait);
}

// wait [wait async [], t] -> wait [t]
NATIVE(drop_ready_tokens) {
  List pending = ZEROED;
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    if (!is_ready_token(u, operand(u, op, i))) list_add(&u->scratch, &pending, operand(u, op, i));
  if (pending.count == operand_count(u, op)) return no_match();
  TAKE_TURN(u);
  Draft draft = draft_of(u, op);
  draft.operands = pending;
  update_op(u, op, &draft);
  return rewritten();
}

// wait [] -> nothing;  wait async [t] -> t;  an unused wait async -> nothing
NATIVE(simplify_gpu_wait) {
  if (!result_count(u, op)) return operand_count(u, op) ? no_match() : erase_idle_op(u, op);
  if (operand_count(u, op) == 1) return to_value(operand(u, op, 0));
  return is_used(u, result(u, op, 0)) ? no_match() : erase_idle_op(u, op);
}
