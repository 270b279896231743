// What the rules on integers share.
#pragma once

#include "ir/match/primitives.h"
#include "ir/numbers/wide_integer.h"

// Slot 0 of addi, subi, muli, shli and trunci.
enum { NO_SIGNED_WRAP = 1, NO_UNSIGNED_WRAP = 2 };

IR_INLINE Value left_of(const Unit *u, Node op) { return operand(u, op, 0); }
IR_INLINE Value right_of(const Unit *u, Node op) { return operand(u, op, 1); }

// The other operand of a binary op that has this one. NONE if it has not, or if the op is NONE.
IR_INLINE Value operand_beside(const Unit *u, Node op, Value value) {
  if (!op) return NONE;
  return right_of(u, op) == value ? left_of(u, op) : left_of(u, op) == value ? right_of(u, op) : NONE;
}

IR_INLINE IntegerPredicate predicate_of(const Unit *u, Node comparison) {
  return (IntegerPredicate)integer_slot(u, comparison, 0);
}
