// affine.for, affine.parallel and affine.if.
#include "ir/dialects/affine/steps.h"
#include "ir/match/primitives.h"

// Gives an op another map in a slot, and other inputs in place of a range of its operands.
IR_LOCAL Outcome with_map_and_inputs(Unit *u, Node op, uint32_t slot, Segment old, Term map, Span inputs) {
  TAKE_TURN(u);
  Draft draft = draft_of(u, op);
  Span operands = operands_of(u, op);
  draft.operands.count = old.first;
  add_operands(u, &draft, inputs);
  add_operands(u, &draft, span_from(operands, old.first + old.count));
  draft.parts.attributes[slot] = map;
  if (opcode_of(u, op) == OP_AFFINE_FOR) {
    int64_t sizes[AFFINE_FOR_INITS + 1];
    copy_bytes(sizes, integers_slot(u, op, SEGMENT_SIZES).at, sizeof sizes);
    sizes[slot - AFFINE_FOR_MAPS] = inputs.count;
    draft.parts.attributes[SEGMENT_SIZES] =
        integers_attribute(u->pool, u->pool->i32_type, integers(sizes, COUNT_OF(sizes)));
  }
  update_op(u, op, &draft);
  return rewritten();
}

// The map in a slot, whose inputs are a range of the operands, takes in the ops that define them.
IR_LOCAL Outcome simplify_map_in_slot(Unit *u, Node op, uint32_t slot, Segment segment, MapRole role) {
  Span inputs = subspan(operands_of(u, op), segment.first, segment.count);
  AppliedMap simpler = simplify_map_once(u, role, applied_map(attribute(u, op, slot), inputs));
  return simpler.map ? with_map_and_inputs(u, op, slot, segment, simpler.map, simpler.inputs) : no_match();
}

// A bound becomes a constant, or takes in the ops that define its inputs and loses its needless results.
IR_LOCAL Outcome simplify_for_bound(Unit *u, Node op, AffineBound bound) {
  uint32_t slot = AFFINE_FOR_MAPS + bound;
  Term map = attribute(u, op, slot);
  Segment segment = form_segment(u->pool, form_of(u, op), bound);
  Span inputs = operand_group(u, op, bound);
  int64_t constant;
  if ((!inputs.count && is_constant_map(u->pool, map, &constant)) || !is_rewritable_map(u->pool, map))
    return no_match();
  if (extreme_result(fold_map_results(u, map, inputs), map_result_count(u->pool, map), bound == LOWER_BOUND,
                     &constant))
    return with_map_and_inputs(u, op, slot, segment, constant_map(u->pool, &u->scratch, constant),
                               span(NULL, 0));
  return simplify_map_in_slot(u, op, slot, segment, (MapRole)bound);
}

typedef enum { AFFINE_TRIPS_UNKNOWN, AFFINE_TRIPS_NONE, AFFINE_TRIPS_ONE, AFFINE_TRIPS_SEVERAL } AffineTrips;

IR_LOCAL AffineTrips affine_trips(const Unit *u, Node op) {
  int64_t lower, upper;
  if (!constant_loop_bound(u, op, LOWER_BOUND, &lower) || !constant_loop_bound(u, op, UPPER_BOUND, &upper))
    return AFFINE_TRIPS_UNKNOWN;
  if (upper <= lower) return AFFINE_TRIPS_NONE;
  return (uint64_t)upper - (uint64_t)lower <= (uint64_t)integer_slot(u, op, AFFINE_FOR_STEP)
             ? AFFINE_TRIPS_ONE
             : AFFINE_TRIPS_SEVERAL;
}

// A loop that never runs gives its initial values.
NATIVE(fold_idle_affine_loop) {
  if (!result_count(u, op) || affine_trips(u, op) != AFFINE_TRIPS_NONE) return no_match();
  TAKE_TURN(u);
  replace_op(u, op, operand_group(u, op, AFFINE_FOR_INITS));
  return rewritten();
}

// A loop that only yields gives what it yields, if that does not depend on the number of trips.
NATIVE(fold_empty_affine_loop) {
  Node body = entry_block(u, op, 0), yield = first_child_of(u, body);
  if (!result_count(u, op) || next_of(u, yield)) return no_match();
  AffineTrips trips = affine_trips(u, op);
  List values = list_copy(&u->scratch, operands_of(u, yield));
  for (uint32_t i = 0; i < values.count; i++) {
    if (owner_of(u, values.at[i]) != body) {
      if (trips < AFFINE_TRIPS_ONE) return no_match();
      continue;
    }
    uint32_t argument = result_index(u, values.at[i]);
    if (!argument || (argument != i + 1 && trips != AFFINE_TRIPS_ONE)) return no_match();
    values.at[i] = operand_group(u, op, AFFINE_FOR_INITS).at[argument - 1];
  }
  TAKE_TURN(u);
  replace_op(u, op, list_span(values));
  return rewritten();
}

IR_LOCAL Outcome simplify_parallel_bound(Unit *u, Node op, AffineBound bound) {
  uint32_t count = map_input_count(u->pool, attribute(u, op, AFFINE_PARALLEL_MAPS + bound));
  Segment segment = {bound == LOWER_BOUND ? 0 : operand_count(u, op) - count, count};
  return simplify_map_in_slot(u, op, AFFINE_PARALLEL_MAPS + bound, segment, ROLE_PARALLEL_BOUND);
}

NATIVE(simplify_affine_condition) {
  Segment segment = {0, operand_count(u, op)};
  return segment.count ? simplify_map_in_slot(u, op, AFFINE_MAP_SLOT, segment, ROLE_CONDITION) : no_match();
}

// if c {...} else {} -> if c {...}
NATIVE(drop_empty_affine_else) {
  Node block = entry_block(u, op, 1);
  if (!block || result_count(u, op) || next_of(u, first_child_of(u, block))) return no_match();
  TAKE_TURN(u);
  erase_node(u, block);
  return rewritten();
}

// if (0 == 0) {a} else {b} -> a, and if (1 == 0) {a} else {b} -> b
NATIVE(inline_decided_affine_if) {
  Term set = attribute(u, op, AFFINE_MAP_SLOT);
  int64_t side;
  if (!is_constant_map(u->pool, set, &side) || (side != 0 && side != 1) || !set_equalities(u->pool, set)[0])
    return no_match();
  Node block = entry_block(u, op, (uint32_t)side);
  if (!block && result_count(u, op)) return no_match();
  TAKE_TURN(u);
  if (!block) {
    erase_node(u, op);
    return rewritten();
  }
  Node yield = last_child_of(u, block);
  inline_block(u, block, span(NULL, 0));
  replace_op(u, op, operands_of(u, yield));
  erase_node(u, yield);
  return rewritten();
}

NATIVE(simplify_lower_bound) { return simplify_for_bound(u, op, LOWER_BOUND); }
NATIVE(simplify_upper_bound) { return simplify_for_bound(u, op, UPPER_BOUND); }
NATIVE(simplify_lower_bounds) { return simplify_parallel_bound(u, op, LOWER_BOUND); }
NATIVE(simplify_upper_bounds) { return simplify_parallel_bound(u, op, UPPER_BOUND); }
