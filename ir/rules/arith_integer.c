#include "ir/rule.h"

// x op identity -> x
IR_LOCAL Outcome right_identity(Unit *u, Node op, int64_t identity) {
  int64_t right = 0;
  return constant_integer_or_splat(u, operand(u, op, 1), &right) && right == identity
             ? to_value(operand(u, op, 0))
             : no_match();
}

#define ARITH_INTEGER_RULES(FOLD, PATTERN) \
  FOLD(ARITH_ADDI, plus_zero, right_identity(u, op, 0)) \
  FOLD(ARITH_MULI, times_one, right_identity(u, op, 1))

RULE_SET(arith_integer, ARITH_INTEGER_RULES)
