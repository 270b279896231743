// Sweeps and turns remove all that is dead unless it is a block argument, or part of a cycle. Finding those
// takes one lane through the whole unit, so the lanes first look whether there can be any.
#include "ir/analysis/branches.h"
#include "ir/graph/order.h"
#include "ir/passes/simplify_regions.h"

enum { MOST_FOLLOWED_VALUES = 1024 };

// Whether a use keeps its value alive whatever else is dead.
IR_LOCAL bool is_essential_use(Unit *u, Use use) {
  Node user = user_of(u, use);
  Opcode opcode = opcode_of(u, user);
  if (is_known_branch(opcode)) return !is_jump(opcode) && !operand_index(u, use);
  return !is_removable(u, user);
}

// The argument that a known branch passes an operand to.
IR_LOCAL Value receiving_argument(Unit *u, Node branch, uint32_t index) {
  Segment passed = ZEROED;
  for (uint32_t i = 0;; i++) {
    passed = passed_segment(u->pool, form_of(u, branch), i, passed);
    if (index - passed.first < passed.count) return result(u, successor(u, branch, i), index - passed.first);
  }
}

// Adds the values that the users of one compute from it, and each block argument only once.
IR_LOCAL void add_dependent_values(Unit *u, Value value, List *values, List *arguments) {
  FOR_USES (u, use, value) {
    if (values->count > MOST_FOLLOWED_VALUES) return;
    Node user = user_of(u, use);
    for (uint32_t i = 0; i < result_count(u, user); i++) list_add(&u->scratch, values, result(u, user, i));
    if (!is_known_branch(opcode_of(u, user))) continue;
    Value argument = receiving_argument(u, user, operand_index(u, use));
    uint32_t seen = 0;
    while (seen < arguments->count && arguments->at[seen] != argument) seen++;
    if (seen < arguments->count) continue;
    list_add(&u->scratch, arguments, argument);
    list_add(&u->scratch, values, argument);
  }
}

// Most block arguments count the trips of a loop or gather a sum, and a short search finds where that is
// needed. It goes a whole level at a time, so that its answer does not follow the order of the use lists.
IR_LOCAL bool is_plainly_live(Unit *u, Value value) {
  List values = ZEROED, arguments = ZEROED;
  list_add(&u->scratch, &values, value);
  for (uint32_t first = 0, end = 1; first < end && end <= MOST_FOLLOWED_VALUES;
       first = end, end = values.count) {
    for (uint32_t i = first; i < end; i++)
      FOR_USES (u, use, values.at[i])
        if (is_essential_use(u, use)) return true;
    for (uint32_t i = first; i < end; i++) add_dependent_values(u, values.at[i], &values, &arguments);
  }
  return false;
}

LANE_FUNCTION bool may_have_dead_values(Unit *u) {
  if (u->flags & UNIT_HAS_EARLY_USES || !(u->flags & UNIT_HAS_BRANCHES))
    return u->flags & UNIT_HAS_EARLY_USES;
  order_as_text(u);
  uint32_t count = 0;
  for (uint32_t first = ROOT, end = u->order_count; first < end; first += LANES) {
    PER_LANE(Node, node);
    FOR_LANES
      OWN(node) = first + lane < end ? u->order[first + lane] : NONE;
    LaneMask found =
        VOTE(u->state[OWN(node)] & NODE_STRUCTURE && result_count(u, OWN(node)) && previous_of(u, OWN(node)));
    FOR_LANES
      if (has_lane(found, lane)) u->queue[count + rank_in(found, lane)] = OWN(node);
    count += count_lanes(found);
  }
  barrier();
  for (uint32_t first = 0; first < count; first += LANES)
    for (uint32_t i = 0; VOTE(first + lane < count && i < result_count(u, u->queue[first + lane])); i++) {
      ON_LEADER
        arena_reset(&u->scratch);
      if (VOTE(first + lane < count && i < result_count(u, u->queue[first + lane]) &&
               !is_plainly_live(u, result(u, u->queue[first + lane], i))))
        return true;
    }
  return u->flags & UNIT_HAS_EARLY_USES;
}
