// Finds the rule that matches an op.
#pragma once

#include "ir/match/rule.h"

enum { MAX_RULES = 1024, MAX_SCHEDULED_RULES = 1024 };

// A rule in a schedule. The list of an opcode ends with an entry whose `number` is 0.
typedef struct {
  RuleFunction *function; // The host's.
  Cues cues;              // All of them if it is always tried.
  uint16_t number;        // Among all rules, from 1.
  uint16_t set, row;
} ScheduledRule;

typedef struct {
  Cues cues[OPCODE_COUNT]; // Of all its rules.
  uint16_t first[OPCODE_COUNT];
  ScheduledRule rules[MAX_SCHEDULED_RULES];
} RuleSelection;

typedef struct {
  Outcome outcome;
  uint32_t rule;
} Match;

// Tries the op's rules in order, until one matches. While the unit is probing this edits nothing.
IR_FUNCTION Match match_rules(Unit *u, const RuleSelection *rules, Node op);
