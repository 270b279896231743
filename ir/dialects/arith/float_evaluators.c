// Arithmetic on float constants, and conversions from and to them.
#include "ir/match/float_rules.h"

// `wanted` is the order of the result to the other operand, with -0 less than +0.
IR_LOCAL Real float_extremum(Real a, Real b, RealOrder wanted, bool skips_nan) {
  if (a.kind == REAL_NAN) return quieted(skips_nan ? b : a);
  if (b.kind == REAL_NAN) return skips_nan ? a : quieted(b);
  RealOrder order = a.negative == b.negative ? real_compare(b, a) : b.negative ? REAL_LESS : REAL_GREATER;
  return order == wanted ? b : a;
}

EVALUATOR(negf, 1, FLOATS, SAME_AS_OPERANDS) { return give_real(e, real_negate(real_operand(e, 0))); }
EVALUATOR(addf, 2, FLOATS, SAME_AS_OPERANDS) {
  return give_real(e, real_add(real_operand(e, 0), real_operand(e, 1)));
}
EVALUATOR(subf, 2, FLOATS, SAME_AS_OPERANDS) {
  return give_real(e, real_subtract(real_operand(e, 0), real_operand(e, 1)));
}
EVALUATOR(mulf, 2, FLOATS, SAME_AS_OPERANDS) {
  return give_real(e, real_multiply(real_operand(e, 0), real_operand(e, 1)));
}
EVALUATOR(divf, 2, FLOATS, SAME_AS_OPERANDS) {
  return give_real(e, real_divide(real_operand(e, 0), real_operand(e, 1)));
}
EVALUATOR(remf, 2, FLOATS, SAME_AS_OPERANDS) {
  return give_real(e, real_remainder(real_operand(e, 0), real_operand(e, 1)));
}

IR_LOCAL bool extremum_element(const Elements *e, RealOrder wanted, bool skips_nan) {
  return give_real(e, float_extremum(real_operand(e, 0), real_operand(e, 1), wanted, skips_nan));
}

EVALUATOR(maximumf, 2, FLOATS, SAME_AS_OPERANDS) { return extremum_element(e, REAL_GREATER, false); }
EVALUATOR(maxnumf, 2, FLOATS, SAME_AS_OPERANDS) { return extremum_element(e, REAL_GREATER, true); }
EVALUATOR(minimumf, 2, FLOATS, SAME_AS_OPERANDS) { return extremum_element(e, REAL_LESS, false); }
EVALUATOR(minnumf, 2, FLOATS, SAME_AS_OPERANDS) { return extremum_element(e, REAL_LESS, true); }

// A format with no zero has just one value for it.
EVALUATOR(convert_exactly, 1, FLOATS, FLOATS) {
  Real x = real_operand(e, 0);
  bool is_zero_scale = x.kind == REAL_ZERO && float_format_of(e->u->pool, e->result_type) == FLOAT_F8E8M0FNU;
  return !is_signaling(x) && (store_real(e, x) == ENCODED_EXACTLY || is_zero_scale);
}

IR_LOCAL bool integer_to_float(const Elements *e, bool is_signed) {
  return give_real(e,
                   real_of_integer_words(e->operands[0], is_signed, bit_width(e->u->pool, e->operand_type)));
}

IR_LOCAL bool float_to_integer(const Elements *e, bool is_signed) {
  return real_to_integer_words(real_operand(e, 0), is_signed, bit_width(e->u->pool, e->result_type),
                               e->result);
}

EVALUATOR(sitofp, 1, INTEGERS, FLOATS) { return integer_to_float(e, true); }
EVALUATOR(uitofp, 1, INTEGERS, FLOATS) { return integer_to_float(e, false); }
EVALUATOR(fptosi, 1, FLOATS, INTEGERS) { return float_to_integer(e, true); }
EVALUATOR(fptoui, 1, FLOATS, INTEGERS) { return float_to_integer(e, false); }

IR_INLINE bool have_float_formats(const Pool *pool, Term a, Term b) {
  return is_float(pool, element_type(pool, a)) && is_float(pool, element_type(pool, b));
}

// Whether every value of one format is a value of a wider one, in which the normal ones are normal.
PRIMITIVE(bool, holds_all_floats, TypeTerm, wide_type, TypeTerm, narrow_type) {
  if (!have_float_formats(u->pool, wide_type, narrow_type)) return false;
  FloatFormat narrow = element_format(u->pool, narrow_type), wide = element_format(u->pool, wide_type);
  FloatLayout from = float_layout(narrow), to = float_layout(wide);
  return from.precision <= to.precision && least_exponent(from) >= least_exponent(to) &&
         to.specials != NAN_NEGATIVE_ZERO &&
         real_compare(largest_float(narrow), largest_float(wide)) != REAL_GREATER;
}

// Rounding twice is not rounding once. The middle format must hold each integer of this many bits, sign
// aside, unless it overflows the last format either way.
PRIMITIVE(bool, is_rounded_once, int64_t, bits, TypeTerm, middle_type, TypeTerm, last_type) {
  if (!have_float_formats(u->pool, middle_type, last_type)) return false;
  FloatFormat middle = element_format(u->pool, middle_type), last = element_format(u->pool, last_type);
  FloatLayout layout = float_layout(middle);
  if (layout.specials == IEEE_SPECIALS) bits = MINIMUM(bits, largest_float(last).exponent + 1);
  return layout.precision > 1 && bits <= layout.precision && bits <= largest_float(middle).exponent;
}
