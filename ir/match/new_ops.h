// The instructions of a rule that describe ops. Each gives NONE, or no match, where a type would change or a
// user's rule would make an op that is not valid.
#pragma once

#include "ir/match/rule.h"
#include "ir/match/rule_table.h"

// A program while it runs.
typedef struct {
  Unit *u;
  const RuleProgram *program;
  Description description;
  int64_t registers[MAX_RULE_REGISTERS];
} RuleState;

IR_INLINE uint32_t new_op_words(const NewOp *op) {
  return (uint32_t)sizeof *op / 4 + op->operand_count + op->attribute_count + op->constraint_count;
}

// The form of an arith.constant or ub.poison.
IR_FUNCTION Term checked_constant_form(RuleState *state, Term value, Term type);

IR_FUNCTION Value build_constant(RuleState *state, Term value, Term type);
IR_FUNCTION Value build_op(RuleState *state, const NewOp *op, Term type);

IR_FUNCTION Outcome build_values(RuleState *state, Span registers);
IR_FUNCTION Outcome build_replacement(RuleState *state, const NewOp *op);
IR_FUNCTION Outcome build_update(RuleState *state, const NewOp *changes);
