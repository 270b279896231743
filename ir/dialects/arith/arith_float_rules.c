// Arithmetic on floats and their comparison.
#include "ir/match/float_rules.h"
#include "ir/match/rewrites.h"
#include "ir/numbers/wide_integer.h"

// Arithmetic.

// `wanted` is the order of the result to the other operand, with -0 less than +0.
IR_LOCAL Real float_extremum(Real a, Real b, RealOrder wanted, bool skips_nan) {
  if (a.kind == REAL_NAN) return quieted(skips_nan ? b : a);
  if (b.kind == REAL_NAN) return skips_nan ? a : quieted(b);
  RealOrder order = a.negative == b.negative ? real_compare(b, a) : b.negative ? REAL_LESS : REAL_GREATER;
  return order == wanted ? b : a;
}

IR_LOCAL bool float_arithmetic_element(const Elements *e) {
  Real a = real_operand(e, 0);
  if (e->choice == OP_ARITH_NEGF) return give_real(e, real_negate(a));
  Real b = real_operand(e, 1);
  switch (e->choice) {
  case OP_ARITH_ADDF: return give_real(e, real_add(a, b));
  case OP_ARITH_SUBF: return give_real(e, real_subtract(a, b));
  case OP_ARITH_MULF: return give_real(e, real_multiply(a, b));
  case OP_ARITH_DIVF: return give_real(e, real_divide(a, b));
  case OP_ARITH_REMF: return give_real(e, real_remainder(a, b));
  case OP_ARITH_MAXIMUMF: return give_real(e, float_extremum(a, b, REAL_GREATER, false));
  case OP_ARITH_MAXNUMF: return give_real(e, float_extremum(a, b, REAL_GREATER, true));
  case OP_ARITH_MINIMUMF: return give_real(e, float_extremum(a, b, REAL_LESS, false));
  default: return give_real(e, float_extremum(a, b, REAL_LESS, true));
  }
}

IR_LOCAL Outcome fold_float_arithmetic(Unit *u, Node op) {
  return fold_elements(u, op, float_arithmetic_element, opcode_of(u, op));
}

// x op identity -> x. Any NaN stands for all.
IR_LOCAL Outcome float_identity(Unit *u, Node op, RealKind kind, bool negative) {
  Real c;
  bool matches = constant_real(u, operand(u, op, 1), &c) && c.kind == kind &&
                 (kind == REAL_NAN || c.negative == negative);
  return matches ? to_value(operand(u, op, 0)) : no_match();
}

// x op 1 -> x
IR_LOCAL Outcome float_by_one(Unit *u, Node op) {
  Real c;
  bool matches = constant_real(u, operand(u, op, 1), &c) && real_compare(c, real_of(1)) == REAL_EQUAL;
  return matches ? to_value(operand(u, op, 0)) : no_match();
}

// x * 0 -> 0, if neither a NaN nor the sign of a zero matters
IR_LOCAL Outcome float_times_zero(Unit *u, Node op) {
  Real c;
  bool matches = has_fast_math(u, op, FAST_NO_NANS | FAST_NO_SIGNED_ZEROS) &&
                 constant_real(u, operand(u, op, 1), &c) && c.kind == REAL_ZERO;
  return matches ? to_value(operand(u, op, 1)) : no_match();
}

// -x op -y -> x op y
IR_LOCAL Outcome float_negations_cancel(Unit *u, Node op) {
  Node left = defined_by(u, operand(u, op, 0), OP_ARITH_NEGF);
  Node right = left ? defined_by(u, operand(u, op, 1), OP_ARITH_NEGF) : NONE;
  if (!right) return no_match();
  TAKE_TURN(u);
  return to_value(create_value(u, opcode_of(u, op), result_type(u, op, 0), attribute(u, op, FAST_MATH_SLOT),
                               operand(u, left, 0), operand(u, right, 0), NONE));
}

// Comparison.

enum { ANY_ORDER = REAL_LESS | REAL_EQUAL | REAL_GREATER };

// The orders for which the predicate of a cmpf holds.
IR_LOCAL uint32_t accepted_orders(const Unit *u, Node op) {
  enum { L = REAL_LESS, E = REAL_EQUAL, G = REAL_GREATER, U = REAL_UNORDERED };
  const uint8_t orders[] = {0,     E,     G,         G | E, L,         L | E,     L | G, L | E | G,
                            U | E, U | G, U | G | E, U | L, U | L | E, U | L | G, U,     U | L | E | G};
  return orders[integer_slot(u, op, 0)];
}

// c1 cmp c2 -> c, and x cmp NaN -> c, for scalars
IR_LOCAL Outcome fold_float_comparison(Unit *u, Node op) {
  if (result_type(u, op, 0) != u->pool->i1_type) return no_match();
  Real a = real_of(0), b = a;
  bool has_left = constant_real(u, operand(u, op, 0), &a),
       has_right = constant_real(u, operand(u, op, 1), &b);
  RealOrder order = real_compare(a, b);
  if (order != REAL_UNORDERED && !(has_left && has_right)) return no_match();
  return to_integer(u, op, (accepted_orders(u, op) & order) != 0);
}

// Whether each integer of this many bits, sign aside, compares with `c` just as its nearest float does.
IR_LOCAL bool conversion_keeps_order(FloatFormat format, int32_t bits, Real c) {
  FloatLayout layout = float_layout(format);
  bool may_overflow = largest_float(format).exponent < bits;
  if (layout.precision == 1 ||
      (may_overflow && (layout.specials != IEEE_SPECIALS || c.kind == REAL_INFINITE)))
    return false;
  return c.kind != REAL_NONZERO || c.exponent < layout.precision || c.exponent > bits;
}

// The orders that an integer of this many bits, sign aside, can have to `c`. At either end of the range
// that is taken to be all of them.
IR_LOCAL uint32_t possible_orders(int32_t bits, bool is_signed, Real c) {
  Real limit = make_real(false, 1, bits);
  if (real_compare(c, real_subtract(limit, real_of(1))) == REAL_GREATER) return REAL_LESS;
  if (real_compare(c, is_signed ? real_negate(limit) : real_of(0)) == REAL_LESS) return REAL_GREATER;
  return is_whole_real(c) ? ANY_ORDER : REAL_LESS | REAL_GREATER;
}

IR_LOCAL IntegerPredicate integer_predicate_of_orders(uint32_t orders, bool is_signed) {
  switch (orders) {
  case REAL_EQUAL: return PREDICATE_EQ;
  case REAL_LESS: return is_signed ? PREDICATE_SLT : PREDICATE_ULT;
  case REAL_LESS | REAL_EQUAL: return is_signed ? PREDICATE_SLE : PREDICATE_ULE;
  case REAL_GREATER: return is_signed ? PREDICATE_SGT : PREDICATE_UGT;
  case REAL_GREATER | REAL_EQUAL: return is_signed ? PREDICATE_SGE : PREDICATE_UGE;
  default: return PREDICATE_NE;
  }
}

// itofp(x) cmp c -> x cmp trunc(c), or a constant
IR_LOCAL Outcome compare_converted_integer(Unit *u, Node op) {
  Node cast = defining_op(u, operand(u, op, 0));
  bool is_signed = opcode_of(u, cast) == OP_ARITH_SITOFP;
  if (!is_signed && opcode_of(u, cast) != OP_ARITH_UITOFP) return no_match();
  Term type = operand_type(u, cast, 0);
  uint32_t width = bit_width(u->pool, type);
  int32_t bits = (int32_t)width - is_signed;
  Real c;
  if (!width || !constant_real(u, operand(u, op, 1), &c) || c.kind == REAL_NAN ||
      !conversion_keeps_order(float_format_of(u->pool, operand_type(u, op, 1)), bits, c))
    return no_match();

  uint32_t possible = possible_orders(bits, is_signed, c), orders = accepted_orders(u, op) & possible;
  if (!orders || orders == possible) return to_integer(u, op, orders != 0);
  // A fraction is cut off toward zero, which leaves an integer on that side of it.
  if (!(possible & REAL_EQUAL) && orders == (c.negative ? REAL_GREATER : REAL_LESS)) orders |= REAL_EQUAL;
  int64_t *words = NEW_ARRAY(&u->scratch, int64_t, words_for_width(width));
  REQUIRE(real_to_integer_words(c, is_signed, width, words));
  TAKE_TURN(u);
  Value bound = create_constant(u, scalar_attribute(u->pool, type, words));
  Term predicate = i64_attribute(u->pool, integer_predicate_of_orders(orders, is_signed));
  return to_value(
      create_value(u, OP_ARITH_CMPI, u->pool->i1_type, predicate, operand(u, cast, 0), bound, NONE));
}

#define ARITH_FLOAT_RULES(FOLD, PATTERN) \
  FOLD(ARITH_NEGF, twice, to_value(operand_behind(u, op, OP_ARITH_NEGF))) \
  FOLD(ARITH_NEGF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ADDF, plus_negative_zero, float_identity(u, op, REAL_ZERO, true), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_ADDF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SUBF, minus_zero, float_identity(u, op, REAL_ZERO, false), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SUBF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MULF, times_one, float_by_one(u, op), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MULF, times_zero, float_times_zero(u, op), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MULF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_MULF, of_negations, float_negations_cancel(u, op), FIRST_FROM(ARITH_NEGF)) \
  FOLD(ARITH_DIVF, by_one, float_by_one(u, op), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_DIVF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_DIVF, of_negations, float_negations_cancel(u, op), FIRST_FROM(ARITH_NEGF)) \
  FOLD(ARITH_REMF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MAXIMUMF, with_itself, idempotent_operands(u, op)) \
  FOLD(ARITH_MAXIMUMF, with_negative_infinity, float_identity(u, op, REAL_INFINITE, true), \
       LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MAXIMUMF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MINIMUMF, with_itself, idempotent_operands(u, op)) \
  FOLD(ARITH_MINIMUMF, with_infinity, float_identity(u, op, REAL_INFINITE, false), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MINIMUMF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MAXNUMF, with_itself, idempotent_operands(u, op)) \
  FOLD(ARITH_MAXNUMF, with_nan, float_identity(u, op, REAL_NAN, false), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MAXNUMF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MINNUMF, with_itself, idempotent_operands(u, op)) \
  FOLD(ARITH_MINNUMF, with_nan, float_identity(u, op, REAL_NAN, false), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_MINNUMF, constants, fold_float_arithmetic(u, op), ANY_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_CMPF, constants, fold_float_comparison(u, op), ANY_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_CMPF, of_converted_integer, compare_converted_integer(u, op))

RULE_SET(arith_float, ARITH_FLOAT_RULES)
