#include "ir/dialects/memref/casts.h"
#include "ir/graph/slots/memref.h"

// launch blocks(b) in (1) { b } -> launch blocks(b) in (1) { 0 }, and the same for threads
IR_LOCAL Outcome zero_only_launch_ids(Unit *u, Node op) {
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
IR_LOCAL Outcome mark_reduction_uniform(Unit *u, Node op) {
  if (attribute(u, op, REDUCE_IS_UNIFORM) || opcode_of(u, enclosing_op(u, op)) != OP_GPU_LAUNCH ||
      previous_of(u, parent_of(u, op)))
    return no_match();
  TAKE_TURN(u);
  set_attribute(u, op, REDUCE_IS_UNIFORM, u->pool->unit_attribute);
  return rewritten();
}

// subgroup_reduce(x) cluster(size = 1) -> x
IR_LOCAL Outcome fold_single_lane_reduction(Unit *u, Node op) {
  return to_value(integer_slot(u, op, REDUCE_CLUSTER_SIZE) == 1 ? operand(u, op, 0) : NONE);
}

// subgroup_broadcast(subgroup_broadcast(x)) -> subgroup_broadcast(x), within the block of the inner one. In a
// later block, lanes that left a loop on different trips have met again, each with the value of its own trip.
IR_LOCAL Outcome fold_repeated_subgroup_broadcast(Unit *u, Node op) {
  Node inner = defined_by(u, operand(u, op, 0), OP_GPU_SUBGROUP_BROADCAST);
  return to_value(inner && is_inside(u, op, parent_of(u, inner)) ? operand(u, op, 0) : NONE);
}

// memcpy(cast(x), y) -> memcpy(x, y), and the same for the source
IR_LOCAL Outcome fold_memcpy_of_cast(Unit *u, Node op) {
  uint32_t target = operand_count(u, op) - 2;
  for (uint32_t i = 0; i < 2; i++) {
    Value source = ranked_cast_source(u, operand(u, op, target + i));
    if (source && shapes_may_match(u->pool, type_of(u, source), operand_type(u, op, target + 1 - i)))
      return with_operand(u, op, target + i, source);
  }
  return no_match();
}

// m = alloc; memcpy m, x; dealloc m -> m = alloc; dealloc m
IR_LOCAL Outcome erase_unread_memcpy(Unit *u, Node op) {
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
IR_LOCAL Outcome drop_ready_tokens(Unit *u, Node op) {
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
IR_LOCAL Outcome simplify_gpu_wait(Unit *u, Node op) {
  if (!result_count(u, op)) return operand_count(u, op) ? no_match() : erase_idle_op(u, op);
  if (operand_count(u, op) == 1) return to_value(operand(u, op, 0));
  return is_used(u, result(u, op, 0)) ? no_match() : erase_idle_op(u, op);
}

#define GPU_RULES(FOLD, PATTERN) \
  PATTERN(GPU_LAUNCH, only_ids, zero_only_launch_ids(u, op)) \
  PATTERN(GPU_BARRIER, repeated, erase_repeated_op(u, op)) \
  FOLD(GPU_ALL_REDUCE, uniform, mark_reduction_uniform(u, op)) \
  FOLD(GPU_SUBGROUP_REDUCE, single_lane, fold_single_lane_reduction(u, op)) \
  FOLD(GPU_SUBGROUP_REDUCE, uniform, mark_reduction_uniform(u, op)) \
  FOLD(GPU_SUBGROUP_BROADCAST, repeated, fold_repeated_subgroup_broadcast(u, op)) \
  FOLD(GPU_MEMCPY, of_cast, fold_memcpy_of_cast(u, op)) \
  PATTERN(GPU_MEMCPY, never_read, erase_unread_memcpy(u, op)) \
  FOLD(GPU_MEMSET, of_cast, fold_memref_cast(u, op, operand_count(u, op) - 2)) \
  PATTERN(GPU_WAIT, ready_tokens, drop_ready_tokens(u, op)) \
  PATTERN(GPU_WAIT, trivial, simplify_gpu_wait(u, op))

RULE_SET(gpu, GPU_RULES)
