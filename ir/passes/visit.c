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

// What the ops that define an op's operands have to say.
typedef struct {
  Cues cues;
  uint16_t stable; // NODE_STABLE, if all of them are.
} Definers;

IR_INLINE Definers definers_of(const Unit *u, Node op, const Form *form) {
  Definers definers = {1ULL << 63, NODE_STABLE}; // Some cue, for the rules that are always tried.
  const Value *values = u->used_value + u->first_operand[op];
  for (uint32_t i = 0, place = 0; i < form->operand_count; i++, place = 32) {
    uint16_t state = u->state[u->definer[values[i]]];
    definers.cues |= 1ULL << ((state >> NODE_CUE_SHIFT) + place);
    definers.stable &= state;
  }
  return definers;
}

IR_INLINE __attribute__((always_inline)) Match first_match(Unit *u, const RuleSchedule *schedule, Node op,
                                                           uint16_t opcode, Cues cues) {
#ifdef WAVEFOLD_CHECK_CUES
  const Cues tried = ~(Cues)0;
#else
  const Cues tried = cues;
#endif
  Match none = {no_match(), 0};
  if (!(schedule->cues[opcode] & tried) || u->state[op] & NODE_CYCLIC) return none;
  for (const ScheduledRule *rule = &schedule->rules[schedule->first[opcode]]; rule->number; rule++) {
    if (!(rule->cues & tried)) continue;
    Match match = {apply_rule(rule, u, op), 0};
    if (LIKELY(match.outcome.kind == NO_MATCH)) continue;
    REQUIRE(rule->cues & cues);
    match.rule = rule->number;
    if (match.outcome.kind != TO_VALUE || match.outcome.payload != result(u, op, 0)) return match;
  }
  return none;
}

IR_FUNCTION Match match_rules(const Run *run, Node op) {
  const Form *form = form_of(run->unit, op);
  return first_match(run->unit, &run->pass->schedule, op, form->opcode,
                     definers_of(run->unit, op, form).cues);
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
  const Form *form = form_of(u, op);
  Definers definers = definers_of(u, op, form);
  Match match = known ? *known : first_match(u, &run->pass->schedule, op, form->opcode, definers.cues);
  if (LIKELY(match.outcome.kind == NO_MATCH)) {
    u->state[op] = (uint16_t)((u->state[op] & ~NODE_IDLE) | definers.stable |
                              (definers.stable && !u->used_context ? NODE_IDLE : 0));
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
    Match match = match_rules(run, op);
    if (match.outcome.kind == NO_MATCH) break;
    commit_match(run, op, match);
  }
}

IR_FUNCTION void forget_revisits(Unit *u) {
  while (u->revisit_count) u->state[u->revisits[--u->revisit_count]] &= (uint16_t)~NODE_QUEUED;
}
