#include "ir/passes/visit.h"

#if IR_ON_DEVICE
#define RULE_FILE(set) IR_FUNCTION Outcome apply_##set##_rule(Unit *u, Node op, uint32_t row);
#include "rule_files.def"
#undef RULE_FILE

enum {
#define RULE_FILE(set) RULE_FILE_##set,
#include "rule_files.def"
#undef RULE_FILE
};

IR_LOCAL Outcome apply_rule(const ScheduledRule *rule, Unit *u, Node op) {
  switch (rule->set) {
#define RULE_FILE(set) \
  case RULE_FILE_##set: return apply_##set##_rule(u, op, rule->row);
#include "rule_files.def"
#undef RULE_FILE
  }
  return no_match();
}
#else
IR_INLINE Outcome apply_rule(const ScheduledRule *rule, Unit *u, Node op) { return rule->function(u, op); }
#endif

IR_INLINE __attribute__((always_inline)) Match first_match(Unit *u, const RuleSchedule *schedule, Node op) {
  uint16_t first = u->state[op] & NODE_CYCLIC ? 0 : schedule->first[opcode_of(u, op)];
  for (const ScheduledRule *rule = &schedule->rules[first]; rule->number; rule++) {
    Match match = {apply_rule(rule, u, op), 0};
    if (LIKELY(match.outcome.kind == NO_MATCH)) continue;
    match.rule = rule->number;
    if (match.outcome.kind != TO_VALUE || match.outcome.payload != result(u, op, 0)) return match;
  }
  Match none = {no_match(), 0};
  return none;
}

IR_FUNCTION Match match_rules(const Run *run, Node op) {
  return first_match(run->unit, &run->pass->schedule, op);
}

IR_INLINE void begin_visit(Unit *u, Node op) {
  u->visited = u->insertion_before = op;
  u->insertion_block = u->parent[op];
  u->used_context = false;
  arena_reset(&u->scratch);
}

IR_LOCAL void commit_match(Run *run, Node op, Match match) {
  Unit *u = run->unit;
  if (match.outcome.kind != REWRITTEN) {
    uint32_t payload = match.outcome.payload;
    replace_value(u, result(u, op, 0),
                  match.outcome.kind == TO_VALUE ? payload : constant_from_form(u, payload));
    erase_node(u, op);
  }
  run->report->recent_rules[run->report->rewrites++ % RECENT_RULES] = (uint16_t)match.rule;
  if (run->rule_counts) run->rule_counts[match.rule]++;
  run->changed = true;
  run->fuel--;
}

IR_INLINE void settle(Unit *u, Node op) {
  uint16_t stable = NODE_STABLE;
  Span operands = operands_of(u, op);
  for (uint32_t i = 0; i < operands.count; i++) stable &= u->state[u->definer[operands.at[i]]];
  u->state[op] =
      (uint16_t)((u->state[op] & ~NODE_IDLE) | stable | (stable && !u->used_context ? NODE_IDLE : 0));
}

IR_FUNCTION void visit_op(Run *run, Node op, const Match *known) {
  Unit *u = run->unit;
  for (Node turn = op;; known = NULL) {
    u->state[op] &= (uint16_t)~NODE_QUEUED;
    if (!is_erased(u, op) && op != ROOT && run->fuel) {
      begin_visit(u, op);
      if (is_dead(u, op)) {
        erase_node(u, op);
        run->changed = true;
      } else {
        Match match = UNLIKELY(known) ? *known : first_match(u, &run->pass->schedule, op);
        if (match.outcome.kind != NO_MATCH) {
          u->edited_elsewhere |= op != turn && op < u->first_fresh_node;
          commit_match(run, op, match);
        } else {
          settle(u, op);
        }
      }
    }
    if (!u->revisit_count) return;
    op = u->revisits[--u->revisit_count];
  }
}

IR_FUNCTION void visit_in_order(Run *run) {
  Unit *u = run->unit;
  for (const Node *op = u->order, *end = op + u->order_count; op < end; op++)
    if (u->state[*op] & (NODE_ERASED | NODE_IDLE))
      u->state[*op] &= (uint16_t)~NODE_QUEUED;
    else
      visit_op(run, *op, NULL);
}

IR_FUNCTION void fold_in_place(Run *run, Node op) {
  while (!is_erased(run->unit, op) && run->fuel) {
    begin_visit(run->unit, op);
    Match match = match_rules(run, op);
    if (match.outcome.kind == NO_MATCH) break;
    commit_match(run, op, match);
  }
}

IR_FUNCTION void forget_revisits(Unit *u) {
  while (u->revisit_count) u->state[u->revisits[--u->revisit_count]] &= (uint16_t)~NODE_QUEUED;
}
