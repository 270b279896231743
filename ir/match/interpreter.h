// Finds the rule that matches an op, by running the pool's table of compiled rules.
#pragma once

#include "ir/match/rule.h"
#include "ir/match/rule_table.h"

// The rules that a pass uses: all, or the folds, apart from the exceptions, which have a bit for each rule.
typedef struct {
  bool only_folds, has_none;
  uint32_t exceptions[MAX_RULES / 32];
} RuleSelection;

IR_INLINE bool is_selected(const RuleSelection *selection, uint32_t rule, bool is_fold) {
  return (is_fold || !selection->only_folds) != (bool)(selection->exceptions[rule / 32] >> rule % 32 & 1);
}

typedef struct {
  Outcome outcome;
  uint32_t rule;
} Match;

// Tries the op's rules in order, until one matches. While the unit is probing this edits nothing.
IR_FUNCTION Match match_rules(Unit *u, const RuleSelection *selection, Node op);
