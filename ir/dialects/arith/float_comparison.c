// Comparisons of floats that a constant decides, or that are really of integers.
#include "ir/match/float_rules.h"
#include "ir/numbers/wide_integer.h"

enum { ANY_ORDER = REAL_LESS | REAL_EQUAL | REAL_GREATER };

// The orders for which the predicate of a cmpf holds.
IR_LOCAL uint32_t accepted_orders(const Unit *u, Node op) {
  enum { L = REAL_LESS, E = REAL_EQUAL, G = REAL_GREATER, U = REAL_UNORDERED };
  const uint8_t orders[] = {0,     E,     G,         G | E, L,         L | E,     L | G, L | E | G,
                            U | E, U | G, U | G | E, U | L, U | L | E, U | L | G, U,     U | L | E | G};
  return orders[integer_slot(u, op, 0)];
}

// c1 cmp c2 -> c, and x cmp NaN -> c, for scalars
NATIVE(fold_float_comparison) {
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
NATIVE(compare_converted_integer) {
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
  Description d = ZEROED;
  Value bound = describe_constant(u, &d, scalar_attribute(u->pool, type, words));
  Term predicate = i64_attribute(u->pool, integer_predicate_of_orders(orders, is_signed));
  Value compared =
      describe_value_op(u, &d, OP_ARITH_CMPI, u->pool->i1_type, predicate, operand(u, cast, 0), bound, NONE);
  return to_values(u, &d, span(&compared, 1));
}
