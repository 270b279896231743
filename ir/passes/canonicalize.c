// Canonicalization is rounds of the phases in ir/passes/phases.h. Simplifying and sweeping leave nothing for
// themselves to do, so another round follows only if ops were edited in their turns.
#include "ir/analysis/dominance_order.h"
#include "ir/graph/queue.h"
#include "ir/passes/phases.h"
#include "ir/passes/simplify_regions.h"

enum { SPARE_ROUNDS = 64, MOST_POSITIONS = 1 << (32 - STEP_BITS) };

typedef enum {
  ONLY_CONSTANTS, // Merge and hoist them.
  SIMPLIFY_AND_SWEEP,
} Effort;

// Phases 1 to 4, which leave a tree with use lists. Gives whether they changed more than the constants.
IR_LOCAL bool simplify_and_compact(Run *run, Effort effort) {
  Unit *u = run->unit;
  order_definitions_first(u);
  uint32_t old_count = u->order_count;
  bool is_swept = u->has_use_lists && !u->has_dead_ops, erases = effort == SIMPLIFY_AND_SWEEP;
  REQUIRE(old_count < MOST_POSITIONS);
  bool has_moved_constants = gather_constants(u);
  ON_LEADER {
    u->has_use_lists = false;
    run->has_settled_ops = true;
  }
  bool changed = simplify_ops(run, erases);
  if (is_swept && !has_moved_constants && !changed) {
    ON_LEADER {
      swap_orders(u, old_count);
      u->queue_count = 0;
      u->has_use_lists = true;
    }
    return false;
  }
  compact_order(u);
  forward_early_uses(u);
  if (erases && !(u->flags & UNIT_HAS_EARLY_USES))
    changed |= sweep_dead_ops(u);
  else
    link_uses(u);
  changed |= place_constants(u, erases);
  compact_order(u);
  link_ops(u);
  return changed;
}

// Queues the ops that are dead or that some rule matches, of those that simplifying could not decide.
IR_LOCAL void probe_for_turns(Run *run, bool takes_all) {
  Unit *u = run->unit;
  uint32_t count = 0, kept = 0;
  uint32_t wanted = takes_all ? 0 : NODE_NEEDS_TURN, judged = wanted | NODE_STRUCTURE | NODE_ERASED;
  for (uint32_t first = ROOT + 1, end = u->order_count; first < end; first += LANES) {
    LaneMask found = VOTE(first + lane < end && (u->state[u->order[first + lane]] & judged) == wanted);
    FOR_LANES
      if (has_lane(found, lane)) u->queue[count + rank_in(found, lane)] = u->order[first + lane];
    count += count_lanes(found);
  }
  ON_LEADER
    u->probing = true;
  for (uint32_t first = 0; first < count; first += LANES) {
    PER_LANE(Node, op);
    ON_LEADER
      arena_reset(&u->scratch);
    FOR_LANES
      OWN(op) = first + lane < count ? u->queue[first + lane] : NONE;
    LaneMask found = VOTE(OWN(op) && (takes_all || is_dead(u, OWN(op)) ||
                                      match_rules(u, &run->pass->rules, OWN(op)).outcome.kind != NO_MATCH));
    FOR_LANES
      if (has_lane(found, lane)) u->state[u->queue[kept + rank_in(found, lane)] = OWN(op)] |= NODE_QUEUED;
    kept += count_lanes(found);
  }
  ON_LEADER {
    u->probing = false;
    u->queue_count = kept; // A sorted array is a heap.
    u->first_node_of_round = u->node_count;
  }
}

// Edits to blocks queue nothing, so the next round sweeps after them.
LANE_STEP void take_turns_and_simplify_regions(Run *run) {
  Unit *u = run->unit;
  RegionSimplify level = run->pass->region_simplify;
  ON_LEADER {
    run->changed = false;
    run->fuel = run->pass->max_rewrites ? run->pass->max_rewrites : UINT64_MAX;
    take_turns(run, true);
    u->has_dead_ops |= level != SIMPLIFY_DISABLED && run->changed && erase_unreachable_blocks(u);
    u->has_dead_ops |= !run->fuel;
  }
  bool can_wait = run->changed && level == SIMPLIFY_NORMAL && !run->pass->max_rounds; // For the next round.
  bool seeks_dead_values = level != SIMPLIFY_DISABLED && !can_wait && may_have_dead_values(u);
  ON_LEADER {
    u->has_dead_ops |= simplify_regions(u, level, seeks_dead_values);
    run->changed |= u->has_dead_ops;
  }
}

// Gives whether the round changed anything, and leaves in `run->changed` whether its turns did.
LANE_STEP bool run_round(Run *run) {
  Unit *u = run->unit;
  // With a limit on rewrites, each must be counted in program order.
  bool is_limited = run->pass->max_rewrites;
  bool changed = simplify_and_compact(run, is_limited ? ONLY_CONSTANTS : SIMPLIFY_AND_SWEEP);
  ON_LEADER {
    run->report->rounds++;
    u->has_dead_ops = erase_unreachable_blocks(u);
  }
  probe_for_turns(run, is_limited || u->flags & UNIT_HAS_EARLY_USES);
  take_turns_and_simplify_regions(run);
  return changed || run->changed;
}

// An earlier pass may have had other rules, and CSE does not keep track.
LANE_STEP void unsettle_all(Run *run) {
  Unit *u = run->unit;
  FOR_EACH (node, ROOT, run->has_settled_ops ? u->node_count : ROOT)
    u->state[node] &= ~(uint32_t)NODE_SETTLED;
  barrier();
}

LANE_FUNCTION void canonicalize_unit(Run *run) {
  Unit *u = run->unit;
  const Pass *pass = run->pass;
  unsettle_all(run);
  order_as_text(u);
  bool changed = false;
  for (uint32_t round = 1, most_rounds = u->order_count + SPARE_ROUNDS;; round++) {
    bool round_changed = run_round(run), is_last = round == pass->max_rounds;
    changed |= round_changed;
    if ((is_last && round_changed && pass->options[MUST_CONVERGE]) || (run->changed && round == most_rounds))
      ON_LEADER
        run->report->status = UNIT_DIVERGED;
    if (!run->changed || is_last || run->report->status != UNIT_DONE) break;
  }
  if (run->report->status == UNIT_DONE && u->constants_need_hoisting) {
    simplify_and_compact(run, ONLY_CONSTANTS);
    ON_LEADER
      u->has_dead_ops = true;
  }
  ON_LEADER
    run->changed = changed;
}

IR_LOCAL void fold_each_op(Run *run) {
  Unit *u = run->unit;
  for (uint32_t at = ROOT + 1; at < u->order_count && run->report->status == UNIT_DONE; at++) {
    if (!is_op(u, u->order[at])) continue;
    run->fuel = (uint64_t)u->order_count * MOST_STEPS + UINT16_MAX;
    fold_in_place(run, u->order[at]);
    if (!run->fuel) run->report->status = UNIT_DIVERGED;
  }
  for (Node op = ROOT, end = u->node_count; op < end; op++)
    if (!is_erased(u, op) && has_trait(u, op, CONSTANT) && is_dead(u, op)) erase_node(u, op);
}

LANE_FUNCTION void fold_once(Run *run) {
  simplify_and_compact(run, ONLY_CONSTANTS);
  ON_LEADER {
    run->unit->first_node_of_round = run->unit->node_count;
    run->unit->has_dead_ops = true;
    fold_each_op(run);
  }
}

LANE_FUNCTION bool erase_dead_ops(Run *run) {
  Unit *u = run->unit;
  order_definitions_first(u);
  bool changed = !(u->flags & UNIT_HAS_EARLY_USES) && sweep_dead_ops(u);
  if (changed) {
    compact_order(u);
    link_ops(u);
  }
  link_uses(u);
  ON_LEADER {
    u->first_node_of_round = u->node_count;
    for (uint32_t at = ROOT + 1; at < u->order_count; at++) {
      Node op = u->order[at];
      if (u->state[op] & NODE_STRUCTURE || (!u->first_child[op] && !(u->flags & UNIT_HAS_EARLY_USES)))
        continue;
      u->state[op] |= NODE_NEEDS_TURN;
      if (is_dead(u, op)) enqueue_op(u, op, 0);
    }
    run->fuel = UINT64_MAX;
    take_turns(run, false);
    u->has_dead_ops = false;
  }
  return changed;
}
