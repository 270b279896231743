// The counted loops: scf.for, scf.parallel and scf.forall.
#include "ir/analysis/branches.h"
#include "ir/dialects/scf/structured.h"
#include "ir/match/integer_rules.h"

typedef enum { TRIPS_UNKNOWN, TRIPS_NONE, TRIPS_ONE, TRIPS_SEVERAL } Trips;

// A bound or a step: an operand, a number, or both.
typedef struct {
  Value value;
  bool is_constant;
  int64_t number; // Sign-extended.
} LoopBound;

typedef struct {
  LoopBound parts[LOOP_INITS];
} LoopRange;

IR_LOCAL LoopBound loop_bound(Unit *u, Value value) {
  LoopBound bound = {value, false, 0};
  bound.is_constant = constant_integer(u, value, &bound.number);
  return bound;
}

// Whether upper is lower + c, by an addition that does not wrap in the way that the loop compares.
IR_LOCAL bool find_bound_offset(Unit *u, Value lower, Value upper, bool is_unsigned, int64_t *offset) {
  Node sum = upper ? defined_by(u, upper, OP_ARITH_ADDI) : NONE;
  return sum && operand(u, sum, 0) == lower &&
         integer_slot(u, sum, 0) & (is_unsigned ? NO_UNSIGNED_WRAP : NO_SIGNED_WRAP) &&
         constant_integer(u, operand(u, sum, 1), offset);
}

IR_LOCAL Trips count_trips(Unit *u, const LoopRange *range, uint32_t width, bool is_unsigned) {
  LoopBound lower = range->parts[LOOP_LOWER], upper = range->parts[LOOP_UPPER],
            step = range->parts[LOOP_STEP];
  if (lower.value && lower.value == upper.value) return TRIPS_NONE;
  // A step must be positive, so any count is right for one that is not.
  if (step.is_constant && (is_unsigned ? !step.number : step.number <= 0)) return TRIPS_NONE;
  if (lower.is_constant != upper.is_constant) return TRIPS_UNKNOWN;
  if (!lower.is_constant && !find_bound_offset(u, lower.value, upper.value, is_unsigned, &upper.number))
    return TRIPS_UNKNOWN;
  if (is_unsigned && width > 64 && (lower.number | upper.number | step.number) < 0) return TRIPS_UNKNOWN;

  // With this bias, signed numbers are ordered as unsigned ones are.
  width = MINIMUM(width, 64);
  uint64_t bias = is_unsigned || !width ? 0 : 1ULL << (width - 1), stride = zero_extend(step.number, width);
  uint64_t from = zero_extend(lower.number, width) ^ bias, to = zero_extend(upper.number, width) ^ bias;
  if (to <= from) return TRIPS_NONE;
  if (!step.is_constant || !stride) return TRIPS_UNKNOWN;
  if (to - from > stride) return TRIPS_SEVERAL;
  // Once lowered, a loop whose induction variable wraps around goes on.
  return stride > zero_extend(-1, width) - from ? TRIPS_UNKNOWN : TRIPS_ONE;
}

// for i = a to a -> inits; for i = a to a + 1 {body(i)} -> body(a); for i = 0 to 9 {yield x} -> x
NATIVE(simplify_trivial_for) {
  LoopRange range;
  for (uint32_t part = LOOP_LOWER; part <= LOOP_STEP; part++)
    range.parts[part] = loop_bound(u, operand(u, op, part));
  Trips trips = count_trips(u, &range, bit_width(u->pool, operand_type(u, op, LOOP_LOWER)),
                            attribute(u, op, FOR_IS_UNSIGNED));
  if (trips == TRIPS_UNKNOWN) return no_match();
  if (trips == TRIPS_NONE) return replace_with_values(u, op, span_from(operands_of(u, op), LOOP_INITS));
  Node body = entry_block(u, op, 0);
  if (trips == TRIPS_ONE) {
    List arguments = list_copy(&u->scratch, span_from(operands_of(u, op), LOOP_INITS - 1));
    arguments.at[0] = operand(u, op, LOOP_LOWER);
    return to_body(u, body, list_span(arguments));
  }
  if (!only_terminates(u, body)) return no_match();
  Span yielded = operands_of(u, last_child_of(u, body));
  for (uint32_t i = 0; i < yielded.count; i++)
    if (is_defined_within(u, yielded.at[i], op)) return no_match();
  return replace_with_values(u, op, yielded);
}

// The dimensions of an scf.parallel or scf.forall.
typedef struct {
  LoopRange *ranges;
  uint32_t rank;
} LoopNest;

IR_LOCAL LoopNest loop_nest_of(Unit *u, Node op) {
  bool is_forall = opcode_of(u, op) == OP_SCF_FORALL;
  uint32_t rank =
      is_forall ? integers_slot(u, op, FORALL_LISTS).count : operand_group(u, op, LOOP_STEP).count;
  LoopNest nest = {NEW_ARRAY(&u->scratch, LoopRange, rank), rank};
  for (uint32_t part = LOOP_LOWER, next = 0; part <= LOOP_STEP; part++)
    for (uint32_t i = 0; i < rank; i++) {
      LoopBound fixed = {NONE, true, is_forall ? integers_slot(u, op, FORALL_LISTS + part).at[i] : DYNAMIC};
      nest.ranges[i].parts[part] = fixed.number == DYNAMIC ? loop_bound(u, operand(u, op, next++)) : fixed;
    }
  return nest;
}

IR_LOCAL bool is_static_bound(LoopBound bound) { return bound.is_constant && bound.number != DYNAMIC; }

// Gives the loop these dimensions and inits. An scf.forall keeps constants in its lists.
IR_LOCAL void set_loop_nest(Unit *u, Node op, LoopNest nest, Span inits) {
  bool is_forall = opcode_of(u, op) == OP_SCF_FORALL;
  Draft draft = draft_of(u, op);
  int64_t groups[] = {0, 0, 0, inits.count};
  draft.operands.count = 0;
  for (uint32_t part = LOOP_LOWER; part <= LOOP_STEP; part++) {
    IntegerList numbers = ZEROED;
    for (uint32_t i = 0; i < nest.rank; i++) {
      LoopBound bound = nest.ranges[i].parts[part];
      bool is_listed = is_forall && is_static_bound(bound);
      integers_add(&u->scratch, &numbers, is_listed ? bound.number : DYNAMIC);
      if (!is_listed) add_operand(u, &draft, bound.value);
      groups[part] += !is_listed;
    }
    if (is_forall)
      draft.parts.attributes[FORALL_LISTS + part] =
          integers_attribute(u->pool, u->pool->i64_type, integers_of(numbers));
  }
  add_operands(u, &draft, inits);
  draft.parts.attributes[SEGMENT_SIZES] = integers_attribute(u->pool, u->pool->i32_type, integers(groups, 4));
  if (!is_forall) draft.parts.extra = NONE;
  update_op(u, op, &draft);
}

IR_LOCAL Trips count_index_trips(Unit *u, const LoopRange *range) { return count_trips(u, range, 64, false); }

IR_LOCAL Value first_index_of(Unit *u, const LoopRange *range) {
  LoopBound lower = range->parts[LOOP_LOWER];
  return lower.value ? lower.value : create_integer(u, u->pool->index_type, lower.number);
}

// Replaces a loop that has no dimensions left with its body, and each reduction with one run of its own.
IR_LOCAL Outcome inline_sole_iteration(Unit *u, Node op) {
  Node body = entry_block(u, op, 0), terminator = last_child_of(u, body);
  List results = list_copy(&u->scratch, operand_group(u, op, LOOP_INITS));
  inline_block(u, body, span(results.at, result_count(u, body)));
  for (uint32_t i = 0, region = first_child_of(u, terminator); i < operand_count(u, terminator);
       i++, region = next_of(u, region)) {
    Value pair[] = {results.at[i], operand(u, terminator, i)};
    results.at[i] = inline_body(u, first_child_of(u, region), span(pair, 2)).at[0];
  }
  erase_node(u, terminator);
  return replace_with_values(u, op, list_span(results));
}

// A loop with an empty dimension -> its inits; a dimension of one trip -> its lower bound
NATIVE(drop_trivial_dimensions) {
  bool is_forall = opcode_of(u, op) == OP_SCF_FORALL;
  if (is_forall && term_children(u->pool, attribute(u, op, FORALL_MAPPING)).count) return no_match();
  Node body = entry_block(u, op, 0);
  LoopNest nest = loop_nest_of(u, op), rest = {nest.ranges, 0};
  bool *is_single = NEW_ZEROED(&u->scratch, bool, result_count(u, body));
  uint32_t singles = 0;
  for (uint32_t i = 0; i < nest.rank; i++) {
    Trips trips = count_index_trips(u, &nest.ranges[i]);
    if (trips == TRIPS_NONE) return replace_with_values(u, op, operand_group(u, op, LOOP_INITS));
    singles += is_single[i] = trips == TRIPS_ONE;
  }
  // The ops that write the results of an scf.forall are of other dialects, and cannot leave it.
  bool writes_results = is_forall && first_child_of(u, entry_block(u, last_child_of(u, body), 0));
  if (singles == nest.rank ? writes_results : !singles) return no_match();
  TAKE_TURN(u);
  for (uint32_t i = 0; i < nest.rank; i++)
    if (is_single[i])
      replace_value(u, result(u, body, i), first_index_of(u, &nest.ranges[i]));
    else
      rest.ranges[rest.rank++] = nest.ranges[i];
  erase_results(u, body, is_single);
  if (!rest.rank) return inline_sole_iteration(u, op);
  set_loop_nest(u, op, rest, operand_group(u, op, LOOP_INITS));
  return rewritten();
}

// parallel (i) { parallel (j) {body} } -> parallel (i, j) {body}, if the range of j does not depend on i
NATIVE(merge_nested_parallel) {
  Node body = entry_block(u, op, 0), inner = first_child_of(u, body);
  if (opcode_of(u, inner) != OP_SCF_PARALLEL || next_of(u, inner) != last_child_of(u, body) ||
      result_count(u, op) || result_count(u, inner))
    return no_match();
  for (uint32_t i = 0; i < operand_count(u, inner); i++)
    if (owner_of(u, operand(u, inner, i)) == body) return no_match();
  TAKE_TURN(u);
  LoopNest outside = loop_nest_of(u, op), inside = loop_nest_of(u, inner);
  LoopNest both = {NEW_ARRAY(&u->scratch, LoopRange, outside.rank + inside.rank), outside.rank + inside.rank};
  List types = ZEROED;
  for (uint32_t i = 0; i < both.rank; i++) {
    both.ranges[i] = i < outside.rank ? outside.ranges[i] : inside.ranges[i - outside.rank];
    list_add(&u->scratch, &types, u->pool->index_type);
  }
  Node merged = create_block(u, parent_of(u, body), body, list_span(types));
  for (uint32_t i = 0; i < outside.rank; i++) replace_value(u, result(u, body, i), result(u, merged, i));
  insert_at_end(u, merged);
  inline_block(u, entry_block(u, inner, 0), span_from(results_of(u, merged), outside.rank));
  erase_node(u, body);
  set_loop_nest(u, op, both, span(NULL, 0));
  return rewritten();
}

// forall (i) in (%c4) -> forall (i) in (4)
NATIVE(list_constant_bounds) {
  for (uint32_t i = 0; i < operand_count(u, op) - result_count(u, op); i++) {
    if (!is_static_bound(loop_bound(u, operand(u, op, i)))) continue;
    TAKE_TURN(u);
    set_loop_nest(u, op, loop_nest_of(u, op), operand_group(u, op, LOOP_INITS));
    return rewritten();
  }
  return no_match();
}

// Whether a shared output can go: the terminator leaves it alone, or only inserts slices that nothing reads.
IR_LOCAL bool is_idle_output(Unit *u, Value shared, Value final, Node terminator) {
  FOR_USES (u, use, shared) {
    Node user = user_of(u, use);
    if (enclosing_op(u, user) != terminator) continue;
    if (is_used(u, final) || !text_is(form_name(u->pool, form_of(u, user)), "tensor.parallel_insert_slice"))
      return false;
  }
  return true;
}

IR_LOCAL void erase_insertions_into(Unit *u, Value shared, Node terminator) {
  enum { INSERTION_DESTINATION = 1 };
  List insertions = ZEROED;
  FOR_USES (u, use, shared)
    if (enclosing_op(u, user_of(u, use)) == terminator && operand_index(u, use) == INSERTION_DESTINATION)
      list_add(&u->scratch, &insertions, user_of(u, use));
  for (uint32_t i = 0; i < insertions.count; i++) erase_node(u, insertions.at[i]);
}

// r = forall shared_outs(o = t) -> t for r and o, if o is never written or r is never read
NATIVE(drop_idle_outputs) {
  Node body = entry_block(u, op, 0), terminator = last_child_of(u, body);
  uint32_t count = result_count(u, op), rank = result_count(u, body) - count;
  bool *is_idle = NEW_ZEROED(&u->scratch, bool, rank + count) + rank, any = false;
  for (uint32_t i = 0; i < count; i++)
    any |= is_idle[i] = is_idle_output(u, result(u, body, rank + i), result(u, op, i), terminator);
  if (!any) return no_match();
  TAKE_TURN(u);
  Span inits = operand_group(u, op, LOOP_INITS);
  for (uint32_t i = 0; i < count; i++) {
    if (!is_idle[i]) continue;
    erase_insertions_into(u, result(u, body, rank + i), terminator);
    replace_value(u, result(u, body, rank + i), inits.at[i]);
    replace_value(u, result(u, op, i), inits.at[i]);
  }
  set_loop_nest(u, op, loop_nest_of(u, op), without_marked(u, inits, is_idle));
  erase_results(u, body, is_idle - rank);
  erase_results(u, op, is_idle);
  return rewritten();
}

// forall (i) in (1) {body(i)} -> forall (i) in (1) {body(0)}
NATIVE(fix_single_trip_indices) {
  LoopNest nest = loop_nest_of(u, op);
  Outcome progress = no_match();
  for (uint32_t i = 0; i < nest.rank; i++) {
    Value index = result(u, entry_block(u, op, 0), i);
    if (!is_used(u, index) || count_index_trips(u, &nest.ranges[i]) != TRIPS_ONE) continue;
    TAKE_TURN(u);
    replace_value(u, index, first_index_of(u, &nest.ranges[i]));
    progress = rewritten();
  }
  return progress;
}
