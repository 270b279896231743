// A rule is one row in the table at the end of a file in ir/rules/:
//
//   FOLD(opcode, name, expression)      what mlir-opt does in an op's folder; --single-fold runs these too
//   PATTERN(opcode, name, expression)   what it does in a canonicalization pattern
//
// The expression sees the unit `u` and the op `op`, and gives an Outcome. An op's folds are tried before its
// patterns, each in the order of the rows, and the op is visited again after every change.
//
// A row may end in cues, such as `FIRST_FROM(ARITH_SUBI) | ANY_FROM(ANY_CONSTANT)`. The rule is then tried
// only if an operand in that place is defined by such an op. Cues are for speed alone: the rule must still
// check, and a sanitized build makes sure that it would not have matched without them.
//
// The laws:
// 1. A rule refines the program: no new poison, no new undefined behaviour, no change of type. Being right
//    outranks matching mlir-opt.
// 2. It makes progress, so that the fixed point exists. It gives no_match() only if it has edited nothing.
// 3. It matches without editing, because the lanes of a wavefront match many ops at once. It may intern terms
//    and take scratch. Then it either describes its result, or calls TAKE_TURN and edits.
// 4. Nothing it does depends on the numbers of terms or on the order of a use list.
#pragma once

#include "ir/analysis/effects.h"
#include "ir/graph/constants.h"
#include "ir/graph/edit.h"
#include "ir/match/description.h"

IR_INLINE Outcome outcome(OutcomeKind kind, uint32_t payload) {
  Outcome described = {kind, payload, NULL};
  return described;
}

IR_INLINE Outcome no_match(void) { return outcome(NO_MATCH, NONE); }

// The rule has made its edits.
IR_INLINE Outcome rewritten(void) { return outcome(REWRITTEN, NONE); }

// These replace an op that has one result. Given NONE, they do not match.
IR_INLINE Outcome to_value(Value value) { return outcome(value ? TO_VALUE : NO_MATCH, value); }
IR_INLINE Outcome to_constant_form(Term form) { return outcome(form ? TO_CONSTANT : NO_MATCH, form); }
IR_INLINE Outcome to_constant(Unit *u, Node op, Term value) {
  return value ? to_constant_form(constant_form(u->pool, value, result_type(u, op, 0))) : no_match();
}
IR_INLINE Outcome to_poison(Unit *u, Node op) { return to_constant(u, op, u->pool->poison_attribute); }

// A scalar or a splat, as the result's type needs. A tensor of unknown shape has no constant.
IR_INLINE Outcome to_integer(Unit *u, Node op, int64_t value) {
  Term type = result_type(u, op, 0);
  return element_count(u->pool, type) == DYNAMIC ? no_match()
                                                 : to_constant(u, op, integer_or_splat(u, type, value));
}

// op x -> x, for an op that changes nothing if the type stays the same
IR_INLINE Outcome keep_same_typed_operand(Unit *u, Node op) {
  return operand_type(u, op, 0) == result_type(u, op, 0) ? to_value(operand(u, op, 0)) : no_match();
}

// From here on the rule runs alone, and may edit. It may still give no_match() if it has not.
#define TAKE_TURN(u) \
  do { \
    if (UNLIKELY((u)->probing)) return outcome(AWAITS_TURN, NONE); \
  } while (0)

// In a row: every op that has the trait.
#define OP_ANY_COMMUTATIVE OPCODE_COUNT

// One bit for the first operand, and one for any later one. Many opcodes share each.
typedef uint64_t Cues;
#define OP_ANY_CONSTANT 0
#define FIRST_FROM(opcode) (1ULL << OP_##opcode % 32)
#define LATER_FROM(opcode) (FIRST_FROM(opcode) << 32)
#define ANY_FROM(opcode) (FIRST_FROM(opcode) | LATER_FROM(opcode))

typedef Outcome RuleFunction(Unit *u, Node op);

typedef struct {
  const char *name;
  RuleFunction *function;
  Cues cues; // None if it is always tried.
  uint16_t opcode;
  bool is_fold;
} RuleRow;

#define EXPRESSION_OF_ROW(expression, ...) (expression)
#define RULE_FUNCTION(opcode, name, ...) \
  IR_LOCAL Outcome rule_##opcode##_##name(Unit *u, Node op) { return EXPRESSION_OF_ROW(__VA_ARGS__, 0); }

// Ends a file of rules. `set` is the file's name, and ROWS(FOLD, PATTERN) its table. The host calls a rule
// through its row, and the device through a switch.
#if IR_ON_DEVICE
#define RULE_NUMBER(opcode, name, ...) RULE_NUMBER_##opcode##_##name,
#define RULE_CASE(opcode, name, ...) \
  case RULE_NUMBER_##opcode##_##name: return rule_##opcode##_##name(u, op);
#define RULE_SET(set, ROWS) \
  ROWS(RULE_FUNCTION, RULE_FUNCTION) \
  enum { ROWS(RULE_NUMBER, RULE_NUMBER) }; \
  IR_FUNCTION Outcome apply_##set##_rule(Unit *u, Node op, uint32_t row) { \
    switch (row) { ROWS(RULE_CASE, RULE_CASE) } \
    return no_match(); \
  }
#else
#define CUES_OF_ROW(expression, cues, ...) (cues)
#define FOLD_ROW(opcode, name, ...) \
  {#name, rule_##opcode##_##name, CUES_OF_ROW(__VA_ARGS__, 0, 0), OP_##opcode, true},
#define PATTERN_ROW(opcode, name, ...) \
  {#name, rule_##opcode##_##name, CUES_OF_ROW(__VA_ARGS__, 0, 0), OP_##opcode, false},
#define RULE_SET(set, ROWS) \
  ROWS(RULE_FUNCTION, RULE_FUNCTION) \
  const RuleRow set##_rules[] = {ROWS(FOLD_ROW, PATTERN_ROW){NULL, NULL, 0, 0, false}};
#endif
