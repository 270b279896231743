// Rounds of visits in program order, until one changes nothing.
#include "ir/passes/simplify_regions.h"
#include "ir/passes/visit.h"

// No rule set that makes progress comes near these.
enum { REWRITES_PER_NODE = 64, SPARE_REWRITES = 4096, SPARE_ROUNDS = 64 };

// Queues all ops, and gathers the constants if need be.
IR_LOCAL void prepare_visits(Unit *u) {
  u->first_node_of_round = u->node_count;
  forget_revisits(u);
  Node *order = u->order, *end = order;
  for (Node node = u->first_child[ROOT]; node;) {
    if (LIKELY(!(u->state[node] & NODE_STRUCTURE))) {
      u->state[node] |= NODE_QUEUED;
      *end++ = node;
    }
    node = LIKELY(!u->first_child[node] && u->next[node]) ? u->next[node] : walk_next(u, node, ROOT);
  }
  u->order_count = (uint32_t)(end - order);
  if (u->constants_need_hoisting) gather_constants(u, span(order, u->order_count));
}

IR_LOCAL uint32_t rewrite_allowance(const Unit *u) {
  return (uint32_t)MINIMUM((uint64_t)u->node_count * REWRITES_PER_NODE + SPARE_REWRITES, UINT32_MAX);
}

IR_LOCAL void begin_round(Run *run) {
  uint32_t limit = run->pass->max_rewrites;
  run->round++;
  run->report->rounds++;
  run->changed = erase_unreachable_blocks(run->unit);
  run->fuel = run->round_fuel = limit ? MINIMUM(limit, run->allowance) : run->allowance;
  prepare_visits(run->unit);
}

// An earlier pass may have had other rules, and CSE does not keep track.
IR_LOCAL void unsettle_all(const Run *run) {
  Unit *u = run->unit;
  for (Node node = ROOT; run->report->rounds && node < u->node_count; node++)
    if (!(u->state[node] & NODE_STRUCTURE)) u->state[node] &= (uint16_t)~(NODE_STABLE | NODE_IDLE);
}

IR_FUNCTION void begin_canonicalization(Run *run) {
  run->allowance = rewrite_allowance(run->unit);
  run->most_rounds = run->unit->node_count + SPARE_ROUNDS;
  run->changed_earlier = run->has_simple_regions = false;
  unsettle_all(run);
  run->unit->constants_need_hoisting = true;
  begin_round(run);
}

IR_FUNCTION bool end_round(Run *run) {
  Unit *u = run->unit;
  run->allowance -= run->round_fuel - run->fuel;
  u->visited = NONE;
  if (run->pass->region_simplify != SIMPLIFY_DISABLED && (run->changed || !run->has_simple_regions)) {
    bool changed = simplify_regions(u, run->pass->region_simplify);
    run->changed |= changed;
    run->has_simple_regions = !changed && !u->constants_need_hoisting;
  }
  run->changed_earlier |= run->changed;
  if (run->changed && run->round != run->pass->max_rounds) {
    if (run->allowance && run->round < run->most_rounds) {
      begin_round(run);
      return true;
    }
    run->report->status = UNIT_DIVERGED;
  }
  if (run->changed && run->pass->options[MUST_CONVERGE]) run->report->status = UNIT_DIVERGED;
  u->has_dead_ops = run->changed;
  if (u->constants_need_hoisting) {
    prepare_visits(u);
    for (uint32_t i = 0; i < u->order_count; i++) u->state[u->order[i]] &= (uint16_t)~NODE_QUEUED;
  }
  run->changed = run->changed_earlier;
  run->round = 0;
  return false;
}

IR_FUNCTION void fold_once(Run *run) {
  Unit *u = run->unit;
  u->constants_need_hoisting = u->has_dead_ops = true;
  prepare_visits(u);
  run->fuel = rewrite_allowance(u);
  for (uint32_t i = 0; i < u->order_count; i++) {
    fold_in_place(run, u->order[i]);
    u->state[u->order[i]] &= (uint16_t)~NODE_QUEUED;
  }
  if (!run->fuel) run->report->status = UNIT_DIVERGED;
  for (Node op = ROOT, end = u->node_count; op < end; op++)
    if (!is_erased(u, op) && has_trait(u, op, CONSTANT) && is_dead(u, op)) erase_node(u, op);
}
