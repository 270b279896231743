#include "ir/match/interpreter.h"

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

IR_FUNCTION Match match_rules(Unit *u, const RuleSelection *rules, Node op) {
  Match none = {no_match(), 0};
  Opcode opcode = opcode_of(u, op) < OPCODE_COUNT ? opcode_of(u, op) : OP_UNKNOWN;
  if (!rules->cues[opcode] || u->state[op] & NODE_CYCLIC) return none;
  Cues cues = 1ULL << 63;
  Span operands = operands_of(u, op);
  for (uint32_t i = 0; i < operands.count; i++) {
    const Form *definer = form_of(u, owner_of(u, operands.at[i]));
    cues |= 1ULL << ((definer->traits & CONSTANT ? 0 : definer->opcode % 32) + (i ? 32 : 0));
  }
  for (const ScheduledRule *rule = &rules->rules[rules->first[opcode]]; rule->number; rule++) {
    if (!(rule->cues & cues)) continue;
    Match match = {apply_rule(rule, u, op), rule->number};
    if (LIKELY(match.outcome.kind == NO_MATCH)) continue;
    if (match.outcome.kind != TO_VALUE || match.outcome.payload != result(u, op, 0)) return match;
  }
  return none;
}
