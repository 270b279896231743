// Small matches and whole rewrites that the rules of many dialects share.
#pragma once

#include "ir/match/primitives.h"

// The operand of the op with this opcode that makes our first operand, or NONE.
IR_INLINE Value operand_behind(const Unit *u, Node op, Opcode opcode) {
  Node source = defined_by(u, operand(u, op, 0), opcode);
  return source ? operand(u, source, 0) : NONE;
}

// Gives an operand a new value, unless that is NONE.
IR_INLINE Outcome with_operand(Unit *u, Node op, uint32_t index, Value value) {
  return LIKELY(!value) ? no_match() : to_operand(u, op, index, value);
}

// Replaces an op with values from outside it.
IR_INLINE Outcome replace_with_values(Unit *u, Node op, Span values) {
  Description d = ZEROED;
  REQUIRE(values.count == result_count(u, op));
  return to_values(u, &d, values);
}

// Erases an op whose results, if it has any, are unused.
IR_INLINE Outcome erase_idle_op(Unit *u, Node op) {
  return replace_with_values(u, op,
                             span(NEW_ZEROED(&u->scratch, Value, result_count(u, op)), result_count(u, op)));
}

// Replaces an op with the operands of `source`, which may be the op itself or lie inside it.
IR_INLINE Outcome replace_with_operands(Unit *u, Node op, Node source) {
  return replace_with_values(u, op, operands_of(u, source));
}
