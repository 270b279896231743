// Finds the rule that matches an op, by running the pool's table of compiled rules.
#pragma once

#include "ir/graph/operands.h"
#include "ir/graph/releases.h"
#include "ir/match/primitives.h"
#include "ir/match/rule_table.h"

// The rules that a pass uses: all, or the folds, apart from the exceptions, which have a bit for each rule.
typedef struct {
  bool only_folds, has_none, has_exceptions;
  uint32_t exceptions[MAX_RULES / 32];
} RuleSelection;

IR_INLINE bool is_selected(const RuleSelection *selection, uint32_t rule, bool is_fold) {
  return (is_fold || !selection->only_folds) != (bool)(selection->exceptions[rule / 32] >> rule % 32 & 1);
}

typedef struct {
  Outcome outcome;
  uint32_t rule;
} Match;

// The programs that may match. A form loses those that have failed for a reason that lies in it alone. That
// only saves work, so it does not matter which lane or thread has found out what.
IR_INLINE __attribute__((always_inline)) ProgramMask find_programs(const Form *form, uint32_t state,
                                                                   const Operands *seen) {
  if (!seen->programs || state & NODE_CYCLIC) return 0;
  const Value *values = seen->values;
  bool has_equal = values[0] == values[1] || values[0] == values[2] || values[1] == values[2];
  return has_equal ? seen->programs : seen->programs & form->summary.if_distinct;
}

IR_INLINE const RuleProgram *program_of(const Unit *u, const ListedProgram *listed) {
  return (const RuleProgram *)table_words(u->pool->rules, listed->offset);
}

IR_FUNCTION Outcome run_program(Unit *u, const RuleProgram *program, Node op);

// Gives what a rule's outcome comes to in a unit for another release, or for an op in generic syntax.
IR_FUNCTION Outcome adapt_outcome(Unit *u, Node op, Outcome outcome);

IR_INLINE __attribute__((always_inline)) Outcome try_program(Unit *u, Node op, const ListedProgram *listed) {
  Outcome outcome =
      listed->native ? call_native(listed->native, u, op) : run_program(u, program_of(u, listed), op);
  // Without use lists, a rule that has looked at its context has seen nothing true.
  if (UNLIKELY(*context_flag(u) && !u->has_use_lists)) outcome.kind = AWAITS_TURN;
  if (outcome.kind == NO_MATCH) return outcome;
  if (outcome.kind == TO_VALUE && outcome.payload == result(u, op, 0)) return no_match();
  bool may_need_adapting =
      u->flags & UNIT_IS_FOR_OTHER_RELEASE || form_of(u, op)->header.detail & STYLE_GENERIC;
  return UNLIKELY(may_need_adapting) ? adapt_outcome(u, op, outcome) : outcome;
}

// Tries one program if it is selected; or, from the last bit of a mask on, all that are left.
IR_FUNCTION Match match_with_care(Unit *u, const RuleSelection *selection, Node op,
                                  const ListedProgram *listed, bool takes_rest);

// Tries those programs in order, until one matches. While the unit is probing this edits nothing.
IR_INLINE __attribute__((always_inline)) Match match_programs(Unit *u, const RuleSelection *selection,
                                                              Node op, ProgramMask programs) {
  const ListedProgram *list = listed_programs(u->pool->rules, form_of(u, op)->summary.listed);
  Match match;
  do {
    uint32_t place = lowest_bit(programs);
    const ListedProgram *listed = list + place;
    if (UNLIKELY(listed->needs_care || selection->only_folds || selection->has_exceptions)) {
      const Match careful = match_with_care(u, selection, op, listed, place == LAST_PROGRAM_BIT);
      match = careful;
      continue;
    }
    match.outcome = try_program(u, op, listed);
    match.rule = listed->rule;
    if (UNLIKELY(match.outcome.kind == NO_MATCH && match.outcome.payload))
      atomic_and((uint32_t *)&form_of(u, op)->summary.programs, ~(programs & -programs));
  } while (match.outcome.kind == NO_MATCH && (programs &= programs - 1));
  return match;
}

IR_FUNCTION Match match_rules(Unit *u, const RuleSelection *selection, Node op);
