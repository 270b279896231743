// The list of all rules.
#include <stdio.h>

#include "host/dialects/rules/compiler.h"
#include "host/engine/entry.h"

size_t wavefold_dialects_rule_count(const WavefoldDialects *dialects) {
  return rules_of(dialects)->rule_limit - 1;
}

bool wavefold_dialects_rule(const WavefoldDialects *dialects, size_t index, WavefoldRule *rule) {
  if (index >= wavefold_dialects_rule_count(dialects)) return false;
  snprintf(rule->name, sizeof rule->name, "%s", rule_name(rules_of(dialects), (uint32_t)index + 1));
  rule->is_fold = rule_record(rules_of(dialects), (uint32_t)index + 1)->is_fold;
  return true;
}

size_t wavefold_rule_count(void) { return wavefold_dialects_rule_count(NULL); }
bool wavefold_rule(size_t index, WavefoldRule *rule) { return wavefold_dialects_rule(NULL, index, rule); }
