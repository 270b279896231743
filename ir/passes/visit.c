#include "ir/passes/visit.h"

// NODE_STABLE, if all the ops that define this one's operands are.
IR_INLINE uint16_t stability_of_definers(const Unit *u, Node op) {
  uint16_t stable = NODE_STABLE;
  Span operands = operands_of(u, op);
  for (uint32_t i = 0; i < operands.count; i++) stable &= u->state[u->definer[operands.at[i]]];
  return stable;
}

IR_INLINE void begin_visit(Unit *u, Node op) {
  u->visited = u->insertion_before = op;
  u->insertion_block = u->parent[op];
  u->used_context = false;
  arena_reset(&u->scratch);
}

IR_LOCAL void commit_match(Run *run, Node op, Match match) {
  Unit *u = run->unit;
  apply_outcome(u, op, match.outcome);
  run->report->recent_rules[run->report->rewrites++ % RECENT_RULES] = (uint16_t)match.rule;
  if (run->rule_counts) run->rule_counts[match.rule]++;
  run->changed = true;
  run->fuel--;
}

// Gives whether it may have queued other ops.
IR_INLINE __attribute__((always_inline)) bool visit_one(Run *run, Unit *u, Node op, Node turn,
                                                        const Match *known) {
  u->state[op] &= (uint16_t)~NODE_QUEUED;
  if (UNLIKELY(is_erased(u, op) || op == ROOT || !run->fuel)) return false;
  begin_visit(u, op);
  if (is_dead(u, op)) {
    erase_node(u, op);
    return run->changed = true;
  }
  Match match = known ? *known : match_rules(u, &run->pass->rules, op);
  if (LIKELY(match.outcome.kind == NO_MATCH)) {
    uint16_t stable = stability_of_definers(u, op);
    u->state[op] =
        (uint16_t)((u->state[op] & ~NODE_IDLE) | stable | (stable && !u->used_context ? NODE_IDLE : 0));
    return false;
  }
  u->edited_elsewhere |= op != turn && op < u->first_fresh_node;
  commit_match(run, op, match);
  return true;
}

IR_LOCAL void visit_queued(Run *run, Node turn) {
  Unit *u = run->unit;
  while (u->revisit_count) visit_one(run, u, u->revisits[--u->revisit_count], turn, NULL);
}

IR_FUNCTION void visit_op(Run *run, Node op, const Match *known) {
  if (visit_one(run, run->unit, op, op, known)) visit_queued(run, op);
}

IR_FUNCTION void visit_in_order(Run *run) {
  Unit *u = run->unit;
  for (const Node *op = u->order, *end = op + u->order_count; op < end; op++)
    if (u->state[*op] & (NODE_ERASED | NODE_IDLE))
      u->state[*op] &= (uint16_t)~NODE_QUEUED;
    else if (visit_one(run, u, *op, *op, NULL))
      visit_queued(run, *op);
}

IR_FUNCTION void fold_in_place(Run *run, Node op) {
  while (!is_erased(run->unit, op) && run->fuel) {
    begin_visit(run->unit, op);
    Match match = match_rules(run->unit, &run->pass->rules, op);
    if (match.outcome.kind == NO_MATCH) break;
    commit_match(run, op, match);
  }
}

IR_FUNCTION void forget_revisits(Unit *u) {
  while (u->revisit_count) u->state[u->revisits[--u->revisit_count]] &= (uint16_t)~NODE_QUEUED;
}
