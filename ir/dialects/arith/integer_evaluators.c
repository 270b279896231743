// Arithmetic on integer constants, and what the rules on integers ask about it.
#include "ir/match/integer_rules.h"

IR_INLINE uint32_t operand_width(const Elements *e) { return bit_width(e->u->pool, e->operand_type); }

// It declines what is undefined.
IR_LOCAL bool integer_element(const Elements *e, IntegerOperation operation) {
  return compute_integer(&e->u->scratch, operation, operand_width(e), e->operands[0], e->operands[1],
                         e->result);
}

EVALUATOR(add, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_ADD); }
EVALUATOR(sub, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_SUBTRACT); }
EVALUATOR(mul, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_MULTIPLY); }
EVALUATOR(mulsi_high, 2, INTEGERS, SAME_AS_OPERANDS) {
  return integer_element(e, INTEGER_MULTIPLY_HIGH_SIGNED);
}
EVALUATOR(mului_high, 2, INTEGERS, SAME_AS_OPERANDS) {
  return integer_element(e, INTEGER_MULTIPLY_HIGH_UNSIGNED);
}
EVALUATOR(divui, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_DIVIDE_UNSIGNED); }
EVALUATOR(ceildivui, 2, INTEGERS, SAME_AS_OPERANDS) {
  return integer_element(e, INTEGER_CEIL_DIVIDE_UNSIGNED);
}
EVALUATOR(remui, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_REMAINDER_UNSIGNED); }
EVALUATOR(remsi, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_REMAINDER_SIGNED); }
EVALUATOR(divsi_wrapping, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_DIVIDE_SIGNED); }
EVALUATOR(ceildivsi_wrapping, 2, INTEGERS, SAME_AS_OPERANDS) {
  return integer_element(e, INTEGER_CEIL_DIVIDE_SIGNED);
}
EVALUATOR(floordivsi_wrapping, 2, INTEGERS, SAME_AS_OPERANDS) {
  return integer_element(e, INTEGER_FLOOR_DIVIDE_SIGNED);
}
EVALUATOR(shl, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_SHIFT_LEFT); }
EVALUATOR(shrsi, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_SHIFT_RIGHT_SIGNED); }
EVALUATOR(shrui, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_SHIFT_RIGHT_UNSIGNED); }
EVALUATOR(maxsi, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_MAXIMUM_SIGNED); }
EVALUATOR(maxui, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_MAXIMUM_UNSIGNED); }
EVALUATOR(minsi, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_MINIMUM_SIGNED); }
EVALUATOR(minui, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_MINIMUM_UNSIGNED); }
EVALUATOR(and, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_AND); }
EVALUATOR(or, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_OR); }
EVALUATOR(xor, 2, INTEGERS, SAME_AS_OPERANDS) { return integer_element(e, INTEGER_XOR); }

IR_INLINE bool is_least_operand(const Elements *e, uint32_t index) {
  return is_signed_limit(operand_width(e), e->operands[index], false);
}

IR_LOCAL bool quotient_fits(const Elements *e) {
  return !is_least_operand(e, 0) || !integer_equals(operand_width(e), e->operands[1], -1);
}

EVALUATOR(divsi, 2, INTEGERS, SAME_AS_OPERANDS) { return quotient_fits(e) && evaluate_divsi_wrapping(e); }
EVALUATOR(floordivsi, 2, INTEGERS, SAME_AS_OPERANDS) {
  return quotient_fits(e) && evaluate_floordivsi_wrapping(e);
}

// mlir-opt rounds up by negating, which the least number does not survive, and so leaves those alone.
EVALUATOR(ceildivsi, 2, INTEGERS, SAME_AS_OPERANDS) {
  bool negates_least = !integer_equals(operand_width(e), e->operands[0], 0) &&
                       (is_least_operand(e, 0) || is_least_operand(e, 1));
  return quotient_fits(e) && !negates_least && evaluate_ceildivsi_wrapping(e);
}

EVALUATOR(carry, 2, INTEGERS, BOOLEANS) {
  *e->result =
      integer_overflows(&e->u->scratch, INTEGER_ADD, false, operand_width(e), e->operands[0], e->operands[1]);
  return true;
}

IR_LOCAL bool compared_element(const Elements *e, IntegerPredicate predicate) {
  *e->result = compare_integers(predicate, operand_width(e), e->operands[0], e->operands[1]);
  return true;
}

EVALUATOR(eq, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_EQ); }
EVALUATOR(ne, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_NE); }
EVALUATOR(slt, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_SLT); }
EVALUATOR(sle, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_SLE); }
EVALUATOR(sgt, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_SGT); }
EVALUATOR(sge, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_SGE); }
EVALUATOR(ult, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_ULT); }
EVALUATOR(ule, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_ULE); }
EVALUATOR(ugt, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_UGT); }
EVALUATOR(uge, 2, INTEGERS, BOOLEANS) { return compared_element(e, PREDICATE_UGE); }

IR_LOCAL bool resized_element(const Elements *e, bool is_signed) {
  resize_integer(e->operands[0], operand_width(e), is_signed, e->result,
                 bit_width(e->u->pool, e->result_type));
  return true;
}

EVALUATOR(resize_signed, 1, INTEGERS, INTEGERS) { return resized_element(e, true); }
EVALUATOR(resize_unsigned, 1, INTEGERS, INTEGERS) { return resized_element(e, false); }
EVALUATOR(bitcast, 1, NUMBERS, NUMBERS) {
  return operand_width(e) == bit_width(e->u->pool, e->result_type) && resized_element(e, false);
}

// Which of nsw and nuw hold for an operation on two scalar constants.
IR_LOCAL int64_t flags_that_hold(Unit *u, IntegerOperation operation, Term a, Term b) {
  Term type = attribute_type(u->pool, a);
  if (kind_of(u->pool, a) != ATTRIBUTE_INTEGER || attribute_type(u->pool, b) != type) return DYNAMIC;
  int64_t flags = 0;
  for (int is_signed = 0; is_signed < 2; is_signed++)
    if (!integer_overflows(&u->scratch, operation, is_signed, bit_width(u->pool, type),
                           term_integers(u->pool, a).at, term_integers(u->pool, b).at))
      flags |= is_signed ? NO_SIGNED_WRAP : NO_UNSIGNED_WRAP;
  return flags;
}

PRIMITIVE(int64_t, sum_flags, AttributeTerm, a, AttributeTerm, b) {
  return flags_that_hold(u, INTEGER_ADD, a, b);
}
PRIMITIVE(int64_t, difference_flags, AttributeTerm, a, AttributeTerm, b) {
  return flags_that_hold(u, INTEGER_SUBTRACT, a, b);
}
PRIMITIVE(int64_t, product_flags, AttributeTerm, a, AttributeTerm, b) {
  return flags_that_hold(u, INTEGER_MULTIPLY, a, b);
}
