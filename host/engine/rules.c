#include "host/engine/rules.h"

#include <pthread.h>

#define RULE_FILE(set) extern const RuleRow set##_rules[];
#include "rule_files.def"
#undef RULE_FILE

static const RuleRow *const rule_files[] = {
#define RULE_FILE(set) set##_rules,
#include "rule_files.def"
#undef RULE_FILE
};

static ScheduledRule numbered[MAX_RULES];
static uint32_t limit = 1;

static void number_rules(void) {
  for (size_t set = 0; set < COUNT_OF(rule_files); set++)
    for (uint16_t row = 0; rule_files[set][row].name; row++, limit++) {
      REQUIRE(limit < MAX_RULES);
      const RuleRow *rule = &rule_files[set][row];
      numbered[limit] = (ScheduledRule){rule->function, rule->cues ? rule->cues : ~(Cues)0, (uint16_t)limit,
                                        (uint16_t)set, row};
    }
}

uint32_t rule_limit(void) {
  static pthread_once_t once = PTHREAD_ONCE_INIT;
  pthread_once(&once, number_rules);
  return limit;
}

const RuleRow *rule_row(uint32_t number) {
  REQUIRE(number < rule_limit());
  return &rule_files[numbered[number].set][numbered[number].row];
}

void append_rule_name(Buffer *out, uint32_t number) {
  const RuleRow *row = rule_row(number);
  buffer_format(out, "%s/%s", row->opcode == OP_ANY_COMMUTATIVE ? "commutative" : opcode_name(row->opcode),
                row->name);
}

void schedule_rules(RuleSelection *schedule, const bool *enabled) {
  // Chains of rule numbers, for each opcode and for commutative ops.
  uint16_t folds[OPCODE_COUNT + 1] = {0}, patterns[OPCODE_COUNT + 1] = {0}, next[MAX_RULES];
  for (uint32_t number = rule_limit() - 1; number; number--) {
    if (!enabled[number]) continue;
    const RuleRow *row = rule_row(number);
    uint16_t *head = &(row->is_fold ? folds : patterns)[row->opcode];
    next[number] = *head;
    *head = (uint16_t)number;
  }
  uint16_t count = 1;
  schedule->rules[0] = (ScheduledRule){0};
  for (int opcode = 0; opcode < OPCODE_COUNT; opcode++) {
    bool may_commute = opcode == OP_UNKNOWN || opcode_traits(opcode) & COMMUTATIVE;
    uint16_t chains[] = {folds[opcode], may_commute ? folds[OP_ANY_COMMUTATIVE] : 0, patterns[opcode]},
             first = count;
    schedule->cues[opcode] = 0;
    for (size_t i = 0; i < COUNT_OF(chains); i++)
      for (uint16_t number = chains[i]; number; number = next[number]) {
        REQUIRE(count + 2 < MAX_SCHEDULED_RULES);
        schedule->rules[count++] = numbered[number];
        schedule->cues[opcode] |= numbered[number].cues;
      }
    schedule->first[opcode] = count > first ? first : 0;
    if (count > first) schedule->rules[count++] = (ScheduledRule){0};
  }
}
