// Logic, shifts, minima and maxima.
#include "ir/match/integer_rules.h"
#include "ir/match/rewrites.h"

// The constant of all ones, if one operand is the other xor that constant.
IR_LOCAL Value complementing_mask(Unit *u, Node op) {
  for (uint32_t side = 2; side--;) {
    Node flip = defined_by(u, operand(u, op, side), OP_ARITH_XORI);
    if (flip && left_of(u, flip) == operand(u, op, 1 - side) && is_constant_equal(u, right_of(u, flip), -1))
      return right_of(u, flip);
  }
  return NONE;
}

// x & ~x -> 0
IR_LOCAL Outcome and_with_complement(Unit *u, Node op) {
  return complementing_mask(u, op) ? to_integer(u, op, 0) : no_match();
}

// a & (a & b) -> a & b, in any order
IR_LOCAL Outcome and_repeats_operand(Unit *u, Node op) {
  for (uint32_t side = 0; side < 2; side++)
    if (operand_beside(u, defined_by(u, operand(u, op, side), OP_ARITH_ANDI), operand(u, op, 1 - side)))
      return to_value(operand(u, op, side));
  return no_match();
}

// (x ^ a) ^ a -> x, in any order
IR_LOCAL Outcome xor_undoes_xor(Unit *u, Node op) {
  Value rest = operand_beside(u, defined_by(u, left_of(u, op), OP_ARITH_XORI), right_of(u, op));
  return to_value(rest ? rest
                       : operand_beside(u, defined_by(u, right_of(u, op), OP_ARITH_XORI), left_of(u, op)));
}

// (a P b) ^ true -> a inverted(P) b
IR_LOCAL Outcome negated_comparison(Unit *u, Node op) {
  Node comparison = defined_by(u, left_of(u, op), OP_ARITH_CMPI);
  if (!comparison || !scalar_integer_of(u, right_of(u, op)) || !is_constant_equal(u, right_of(u, op), 1))
    return no_match();
  return to_new_op(u, op, OP_ARITH_CMPI,
                   i64_attribute(u->pool, inverted_predicate(predicate_of(u, comparison))),
                   left_of(u, comparison), right_of(u, comparison), NONE);
}

// extend(a) op extend(b) -> extend(a op b)
IR_LOCAL Outcome logic_before_extension(Unit *u, Node op) {
  Value a = NONE, b = NONE;
  Opcode extension = shared_extension(u, op, &a, &b);
  if (!extension) return no_match();
  TAKE_TURN(u);
  return to_new_op(u, op, extension, NONE, create_value(u, opcode_of(u, op), type_of(u, a), NONE, a, b, NONE),
                   NONE, NONE);
}

// c0 shift c1 -> c. As in mlir-opt, poison stays an operand.
IR_LOCAL Outcome fold_shift(Unit *u, Node op, IntegerOperation operation) {
  return constant_of(u, left_of(u, op)) ? fold_defined_elements(u, op, integer_element, operation)
                                        : no_match();
}

// max(x, greatest) -> greatest, and max(x, least) -> x; the reverse for min
IR_LOCAL Outcome extremum_with_limit(Unit *u, Node op, bool is_signed, bool is_maximum) {
  const int64_t *words = constant_of(u, right_of(u, op)) ? uniform_words(u, right_of(u, op)) : NULL;
  if (!words) return no_match();
  uint32_t width = element_width(u, result_type(u, op, 0));
  for (int greatest = 0; greatest < 2; greatest++)
    if (is_signed ? is_signed_limit(width, words, greatest) : integer_equals(width, words, -greatest))
      return to_value(operand(u, op, (bool)greatest == is_maximum));
  return no_match();
}

#define EXTREMUM_RULES(FOLD, opcode, operation, is_signed, is_maximum) \
  FOLD(opcode, same_operands, idempotent_operands(u, op)) \
  FOLD(opcode, with_limit, extremum_with_limit(u, op, is_signed, is_maximum), LATER_FROM(ANY_CONSTANT)) \
  FOLD(opcode, constants, fold_integers(u, op, operation), ANY_FROM(ANY_CONSTANT))

#define ARITH_BITWISE_RULES(FOLD, PATTERN) \
  FOLD(ARITH_ANDI, with_zero, right_absorber(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ANDI, with_ones, right_identity(u, op, -1), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ANDI, with_complement, and_with_complement(u, op), ANY_FROM(ARITH_XORI)) \
  FOLD(ARITH_ANDI, repeats_operand, and_repeats_operand(u, op), ANY_FROM(ARITH_ANDI)) \
  FOLD(ARITH_ANDI, constants, fold_integers(u, op, INTEGER_AND), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ANDI, same_operands, idempotent_operands(u, op)) \
  PATTERN(ARITH_ANDI, of_extensions, logic_before_extension(u, op), \
          FIRST_FROM(ARITH_EXTUI) | FIRST_FROM(ARITH_EXTSI)) \
  FOLD(ARITH_ORI, with_zero, right_identity(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ORI, with_ones, right_absorber(u, op, -1), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ORI, with_complement, to_value(complementing_mask(u, op))) \
  FOLD(ARITH_ORI, constants, fold_integers(u, op, INTEGER_OR), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ORI, same_operands, idempotent_operands(u, op)) \
  PATTERN(ARITH_ORI, of_extensions, logic_before_extension(u, op), \
          FIRST_FROM(ARITH_EXTUI) | FIRST_FROM(ARITH_EXTSI)) \
  FOLD(ARITH_XORI, with_zero, right_identity(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_XORI, same_operands, zero_if_same(u, op)) \
  FOLD(ARITH_XORI, undoes_xor, xor_undoes_xor(u, op), ANY_FROM(ARITH_XORI)) \
  FOLD(ARITH_XORI, constants, fold_integers(u, op, INTEGER_XOR), ANY_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_XORI, of_comparison, negated_comparison(u, op), FIRST_FROM(ARITH_CMPI)) \
  PATTERN(ARITH_XORI, of_extensions, logic_before_extension(u, op), \
          FIRST_FROM(ARITH_EXTUI) | FIRST_FROM(ARITH_EXTSI)) \
  FOLD(ARITH_SHLI, by_zero, right_identity(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SHLI, constants, fold_shift(u, op, INTEGER_SHIFT_LEFT), FIRST_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SHRUI, by_zero, right_identity(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SHRUI, constants, fold_shift(u, op, INTEGER_SHIFT_RIGHT_UNSIGNED), FIRST_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SHRSI, by_zero, right_identity(u, op, 0), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SHRSI, constants, fold_shift(u, op, INTEGER_SHIFT_RIGHT_SIGNED), FIRST_FROM(ANY_CONSTANT)) \
  EXTREMUM_RULES(FOLD, ARITH_MAXSI, INTEGER_MAXIMUM_SIGNED, true, true) \
  EXTREMUM_RULES(FOLD, ARITH_MAXUI, INTEGER_MAXIMUM_UNSIGNED, false, true) \
  EXTREMUM_RULES(FOLD, ARITH_MINSI, INTEGER_MINIMUM_SIGNED, true, false) \
  EXTREMUM_RULES(FOLD, ARITH_MINUI, INTEGER_MINIMUM_UNSIGNED, false, false)

RULE_SET(arith_bitwise, ARITH_BITWISE_RULES)
