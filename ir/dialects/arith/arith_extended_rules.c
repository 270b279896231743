// Sums and products with a second result for what overflows.
#include "ir/match/integer_rules.h"

IR_LOCAL Outcome to_both_halves(Unit *u, Node op, Value low, Value high) {
  Value halves[] = {low, high};
  replace_op(u, op, span(halves, 2));
  return rewritten();
}

// x op c -> (x or c, 0), where `low` is that operand
IR_LOCAL Outcome nothing_overflows(Unit *u, Node op, int64_t constant, uint32_t low) {
  if (!is_constant_equal(u, right_of(u, op), constant)) return no_match();
  TAKE_TURN(u);
  return to_both_halves(u, op, operand(u, op, low), create_integer(u, result_type(u, op, 1), 0));
}

IR_LOCAL bool carry_element(const Elements *elements) {
  Unit *u = elements->u;
  *elements->result =
      integer_overflows(&u->scratch, INTEGER_ADD, false, bit_width(u->pool, elements->operand_types[0]),
                        elements->operands[0], elements->operands[1]);
  return true;
}

// c0 op c1 -> (low, high), and poison op x -> (poison, poison). A sum has a carry for its high half.
IR_LOCAL Outcome fold_both_halves(Unit *u, Node op, IntegerOperation high_operation) {
  Term constants[] = {constant_of(u, left_of(u, op)), constant_of(u, right_of(u, op))};
  Term low_type = result_type(u, op, 0), high_type = result_type(u, op, 1), low = u->pool->poison_attribute,
       high = low;
  if (constants[0] != low && constants[1] != low) {
    bool is_sum = high_operation == INTEGER_ADD;
    low = map_elements(u, op, span(constants, 2), low_type, integer_element,
                       is_sum ? INTEGER_ADD : INTEGER_MULTIPLY);
    high = map_elements(u, op, span(constants, 2), high_type, is_sum ? carry_element : integer_element,
                        high_operation);
    if (!low || !high) return no_match();
  }
  TAKE_TURN(u);
  Value low_value = constant_from_form(u, constant_form(u->pool, low, low_type));
  return to_both_halves(u, op, low_value, constant_from_form(u, constant_form(u->pool, high, high_type)));
}

// x op y -> the plain op, if nothing uses the high half
IR_LOCAL Outcome high_half_unused(Unit *u, Node op, Opcode plain) {
  if (is_used(u, result(u, op, 1))) return no_match();
  TAKE_TURN(u);
  return to_both_halves(
      u, op, create_value(u, plain, result_type(u, op, 0), NONE, left_of(u, op), right_of(u, op), NONE),
      NONE);
}

// x * 1 -> (x, extsi(x < 0)). A signed i1 has no 1.
IR_LOCAL Outcome signed_product_with_one(Unit *u, Node op) {
  Term type = result_type(u, op, 0);
  if (!is_constant_equal(u, right_of(u, op), 1) || element_width(u, type) == 1) return no_match();
  TAKE_TURN(u);
  Value is_negative =
      create_value(u, OP_ARITH_CMPI, with_element(u->pool, type, u->pool->i1_type),
                   i64_attribute(u->pool, PREDICATE_SLT), left_of(u, op), create_integer(u, type, 0), NONE);
  // extsi does not make an index.
  Opcode widening = element_type(u->pool, type) == u->pool->index_type ? OP_ARITH_INDEX_CAST : OP_ARITH_EXTSI;
  return to_both_halves(u, op, left_of(u, op),
                        create_value(u, widening, type, NONE, is_negative, NONE, NONE));
}

#define ARITH_EXTENDED_RULES(FOLD, PATTERN) \
  FOLD(ARITH_ADDUI_EXTENDED, plus_zero, nothing_overflows(u, op, 0, 0)) \
  FOLD(ARITH_ADDUI_EXTENDED, constants, fold_both_halves(u, op, INTEGER_ADD)) \
  PATTERN(ARITH_ADDUI_EXTENDED, carry_unused, high_half_unused(u, op, OP_ARITH_ADDI)) \
  FOLD(ARITH_MULSI_EXTENDED, times_zero, nothing_overflows(u, op, 0, 1)) \
  FOLD(ARITH_MULSI_EXTENDED, constants, fold_both_halves(u, op, INTEGER_MULTIPLY_HIGH_SIGNED)) \
  PATTERN(ARITH_MULSI_EXTENDED, high_unused, high_half_unused(u, op, OP_ARITH_MULI)) \
  PATTERN(ARITH_MULSI_EXTENDED, times_one, signed_product_with_one(u, op)) \
  FOLD(ARITH_MULUI_EXTENDED, times_zero, nothing_overflows(u, op, 0, 1)) \
  FOLD(ARITH_MULUI_EXTENDED, times_one, nothing_overflows(u, op, 1, 0)) \
  FOLD(ARITH_MULUI_EXTENDED, constants, fold_both_halves(u, op, INTEGER_MULTIPLY_HIGH_UNSIGNED)) \
  PATTERN(ARITH_MULUI_EXTENDED, high_unused, high_half_unused(u, op, OP_ARITH_MULI))

RULE_SET(arith_extended, ARITH_EXTENDED_RULES)
