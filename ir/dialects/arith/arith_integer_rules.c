// Sums, products and quotients.
#include "ir/match/integer_rules.h"

// (a - b) + b -> a, and b + (a - b) -> a
IR_LOCAL Outcome sum_undoes_difference(Unit *u, Node op) {
  for (uint32_t side = 0; side < 2; side++) {
    Node difference = defined_by(u, operand(u, op, side), OP_ARITH_SUBI);
    if (difference && right_of(u, difference) == operand(u, op, 1 - side))
      return to_value(left_of(u, difference));
  }
  return no_match();
}

// (a + b) - b -> a, and (a + b) - a -> b
IR_LOCAL Outcome difference_undoes_sum(Unit *u, Node op) {
  return to_value(operand_beside(u, defined_by(u, left_of(u, op), OP_ARITH_ADDI), right_of(u, op)));
}

// x + y * -1 -> x - y, and y * -1 + x -> x - y
IR_LOCAL Outcome sum_with_negation(Unit *u, Node op) {
  for (uint32_t side = 2; side--;) {
    Node product = defined_by(u, operand(u, op, side), OP_ARITH_MULI);
    if (product && is_constant_equal(u, right_of(u, product), -1))
      return to_new_op(u, op, OP_ARITH_SUBI, NONE, operand(u, op, 1 - side), left_of(u, product), NONE);
  }
  return no_match();
}

IR_INLINE int64_t shared_wrap_flags(const Unit *u, Node a, Node b) {
  return integer_slot(u, a, 0) & integer_slot(u, b, 0);
}

// (a - b) - a -> 0 - b
IR_LOCAL Outcome difference_minus_minuend(Unit *u, Node op) {
  Node inner = defined_by(u, left_of(u, op), OP_ARITH_SUBI);
  Term type = result_type(u, op, 0);
  if (!inner || left_of(u, inner) != right_of(u, op) || element_count(u->pool, type) == DYNAMIC)
    return no_match();
  TAKE_TURN(u);
  return to_new_op(u, op, OP_ARITH_SUBI, flags_attribute(u->pool, shared_wrap_flags(u, op, inner)),
                   create_integer(u, type, 0), right_of(u, inner), NONE);
}

// Two constants that become one: `first operation second`.
typedef struct {
  IntegerOperation operation;
  Term first, second;
} ConstantPair;

IR_LOCAL Term merge_pair(Unit *u, Node op, ConstantPair pair) {
  Term constants[] = {pair.first, pair.second};
  return map_elements(u, op, span(constants, 2), result_type(u, op, 0), integer_element, pair.operation);
}

IR_LOCAL bool pair_overflows(Unit *u, Node op, ConstantPair pair, bool is_signed) {
  return integer_overflows(&u->scratch, pair.operation, is_signed, bit_width(u->pool, result_type(u, op, 0)),
                           term_integers(u->pool, pair.first).at, term_integers(u->pool, pair.second).at);
}

// x + c, x - c or c - x
typedef struct {
  Value variable;
  Term constant; // NONE if the op is none of these.
  bool negates_variable, negates_constant;
} Displacement;

IR_INLINE Displacement displacement_of(const Unit *u, Node op) {
  bool subtracts = opcode_of(u, op) == OP_ARITH_SUBI;
  Displacement plain = {left_of(u, op), scalar_integer_of(u, right_of(u, op)), false, subtracts};
  if (plain.constant || !subtracts) return plain;
  Displacement reversed = {right_of(u, op), scalar_integer_of(u, left_of(u, op)), true, false};
  return reversed;
}

// Two displacements in a row -> one, as in (c0 - x) + c1 -> (c0 + c1) - x.
// The new op has the same exact value, and so the flags of both, unless its constant has wrapped.
IR_LOCAL Outcome merge_displacements(Unit *u, Node op) {
  Displacement outer = displacement_of(u, op);
  Node inner_op = outer.constant ? defining_op(u, outer.variable) : NONE;
  if (opcode_of(u, inner_op) != OP_ARITH_ADDI && opcode_of(u, inner_op) != OP_ARITH_SUBI) return no_match();
  Displacement inner = displacement_of(u, inner_op);
  if (!inner.constant) return no_match();

  bool negates_variable = inner.negates_variable != outer.negates_variable,
       negates_inner = inner.negates_constant != outer.negates_variable,
       is_sum = negates_inner == outer.negates_constant;
  ConstantPair pair = {is_sum ? INTEGER_ADD : INTEGER_SUBTRACT,
                       negates_inner ? outer.constant : inner.constant,
                       negates_inner ? inner.constant : outer.constant};
  // mlir-opt keeps none for (x + c0) - c1.
  bool keeps_flags = !outer.negates_constant || opcode_of(u, inner_op) != OP_ARITH_ADDI;
  int64_t flags = keeps_flags ? shared_wrap_flags(u, op, inner_op) : 0;
  if (flags & NO_SIGNED_WRAP && pair_overflows(u, op, pair, true)) flags &= ~NO_SIGNED_WRAP;
  // In the other cases, an unsigned wrap means that the result was poison already.
  if (flags & NO_UNSIGNED_WRAP && is_sum == negates_variable && pair_overflows(u, op, pair, false))
    flags &= ~NO_UNSIGNED_WRAP;

  TAKE_TURN(u);
  Value merged = create_constant(u, merge_pair(u, op, pair));
  bool subtracts = negates_variable || (is_sum && negates_inner);
  return to_new_op(u, op, subtracts ? OP_ARITH_SUBI : OP_ARITH_ADDI, flags_attribute(u->pool, flags),
                   negates_variable ? merged : inner.variable, negates_variable ? inner.variable : merged,
                   NONE);
}

// (x * c0) * c1 -> x * (c0 * c1)
// If the constant wraps, the result was poison unless x is 0, or x is -1 and the constant is 2^(width-1).
IR_LOCAL Outcome merge_factors(Unit *u, Node op) {
  Node inner = defined_by(u, left_of(u, op), OP_ARITH_MULI);
  if (!inner) return no_match();
  ConstantPair pair = {INTEGER_MULTIPLY, scalar_integer_of(u, right_of(u, inner)),
                       scalar_integer_of(u, right_of(u, op))};
  Term merged = pair.first && pair.second ? merge_pair(u, op, pair) : NONE;
  if (!merged) return no_match();
  int64_t flags = shared_wrap_flags(u, op, inner);
  if (flags & NO_SIGNED_WRAP &&
      is_signed_limit(bit_width(u->pool, result_type(u, op, 0)), term_integers(u->pool, merged).at, false) &&
      pair_overflows(u, op, pair, true))
    flags &= ~NO_SIGNED_WRAP;
  TAKE_TURN(u);
  return to_new_op(u, op, OP_ARITH_MULI, flags_attribute(u->pool, flags), left_of(u, inner),
                   create_constant(u, merged), NONE);
}

// (a * b) / b -> a, if the product cannot wrap
IR_LOCAL Outcome quotient_undoes_product(Unit *u, Node op, int64_t flag) {
  Node product = defined_by(u, left_of(u, op), OP_ARITH_MULI);
  return to_value(product && integer_slot(u, product, 0) & flag ? operand_beside(u, product, right_of(u, op))
                                                                : NONE);
}

// x % 1 -> 0
IR_LOCAL Outcome remainder_by_one(Unit *u, Node op) {
  return is_constant_equal(u, right_of(u, op), 1) ? to_integer(u, op, 0) : no_match();
}

#define ARITH_INTEGER_RULES(FOLD, PATTERN) \
  FOLD(ARITH_ADDI, plus_zero, right_identity(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ADDI, undoes_difference, sum_undoes_difference(u, op), ANY_FROM(ARITH_SUBI)) \
  FOLD(ARITH_ADDI, constants, fold_integers(u, op, INTEGER_ADD), ANY_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_ADDI, merge_constants, merge_displacements(u, op), LATER_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_ADDI, negated_operand, sum_with_negation(u, op), ANY_FROM(ARITH_MULI)) \
  FOLD(ARITH_SUBI, same_operands, zero_if_same(u, op)) \
  FOLD(ARITH_SUBI, minus_zero, right_identity(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SUBI, undoes_sum, difference_undoes_sum(u, op), FIRST_FROM(ARITH_ADDI)) \
  FOLD(ARITH_SUBI, constants, fold_integers(u, op, INTEGER_SUBTRACT), ANY_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_SUBI, merge_constants, merge_displacements(u, op), \
          ANY_FROM(ARITH_ADDI) | ANY_FROM(ARITH_SUBI)) \
  PATTERN(ARITH_SUBI, minus_minuend, difference_minus_minuend(u, op), FIRST_FROM(ARITH_SUBI)) \
  FOLD(ARITH_MULI, times_zero, right_absorber(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MULI, times_one, right_identity(u, op, 1), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MULI, constants, fold_integers(u, op, INTEGER_MULTIPLY), ANY_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_MULI, merge_constants, merge_factors(u, op), FIRST_FROM(ARITH_MULI)) \
  FOLD(ARITH_DIVUI, by_one, right_identity(u, op, 1), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_DIVUI, undoes_product, quotient_undoes_product(u, op, NO_UNSIGNED_WRAP), \
       FIRST_FROM(ARITH_MULI)) \
  FOLD(ARITH_DIVUI, constants, fold_integers(u, op, INTEGER_DIVIDE_UNSIGNED), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_DIVSI, by_one, right_identity(u, op, 1), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_DIVSI, undoes_product, quotient_undoes_product(u, op, NO_SIGNED_WRAP), FIRST_FROM(ARITH_MULI)) \
  FOLD(ARITH_DIVSI, constants, fold_integers(u, op, INTEGER_DIVIDE_SIGNED), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_CEILDIVUI, by_one, right_identity(u, op, 1), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_CEILDIVUI, constants, fold_integers(u, op, INTEGER_CEIL_DIVIDE_UNSIGNED), \
       ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_CEILDIVSI, by_one, right_identity(u, op, 1), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_CEILDIVSI, constants, fold_integers(u, op, INTEGER_CEIL_DIVIDE_SIGNED), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_FLOORDIVSI, by_one, right_identity(u, op, 1), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_FLOORDIVSI, constants, fold_integers(u, op, INTEGER_FLOOR_DIVIDE_SIGNED), \
       ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_REMUI, by_one, remainder_by_one(u, op), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_REMUI, constants, fold_integers(u, op, INTEGER_REMAINDER_UNSIGNED), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_REMSI, by_one, remainder_by_one(u, op), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_REMSI, constants, fold_integers(u, op, INTEGER_REMAINDER_SIGNED), ANY_FROM(ANY_CONSTANT))

RULE_SET(arith_integer, ARITH_INTEGER_RULES)
