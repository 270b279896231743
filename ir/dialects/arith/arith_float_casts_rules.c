// Conversions from and to floats.
#include "ir/match/float_rules.h"
#include "ir/match/rewrites.h"

enum { TRUNCF_ROUNDING_SLOT = 1 };

// Only a conversion that loses nothing folds, so the rounding mode does not matter. A format with no zero
// has just one value for it.
IR_LOCAL bool exact_conversion_element(const Elements *e) {
  Real x = real_operand(e, 0);
  bool is_zero_scale = x.kind == REAL_ZERO && float_format_of(e->u->pool, e->result_type) == FLOAT_F8E8M0FNU;
  return !is_signaling(x) && (store_real(e, x) == ENCODED_EXACTLY || is_zero_scale);
}

IR_LOCAL bool integer_to_float_element(const Elements *e) {
  return give_real(e, real_of_integer_words(e->operands[0], e->choice == OP_ARITH_SITOFP,
                                            bit_width(e->u->pool, e->operand_types[0])));
}

IR_LOCAL bool float_to_integer_element(const Elements *e) {
  return real_to_integer_words(real_operand(e, 0), e->choice == OP_ARITH_FPTOSI,
                               bit_width(e->u->pool, e->result_type), e->result);
}

// extf(truncf(x)) -> x, if both may be contracted and no direction of rounding is asked for
IR_LOCAL Outcome extension_of_float_truncation(Unit *u, Node op) {
  Node inner = defined_by(u, operand(u, op, 0), OP_ARITH_TRUNCF);
  bool matches = inner && operand_type(u, inner, 0) == result_type(u, op, 0) &&
                 !attribute(u, inner, TRUNCF_ROUNDING_SLOT) && has_fast_math(u, op, FAST_CONTRACT) &&
                 has_fast_math(u, inner, FAST_CONTRACT);
  return matches ? to_value(operand(u, inner, 0)) : no_match();
}

// Whether every value of one format is a value of a wider one, in which the normal ones are normal.
IR_LOCAL bool float_format_fits(FloatFormat narrow, FloatFormat wide) {
  FloatLayout from = float_layout(narrow), to = float_layout(wide);
  return from.precision <= to.precision && least_exponent(from) >= least_exponent(to) &&
         to.specials != NAN_NEGATIVE_ZERO &&
         real_compare(largest_float(narrow), largest_float(wide)) != REAL_GREATER;
}

// truncf(extf(x)) -> x, or truncf(x)
IR_LOCAL Outcome truncation_of_float_extension(Unit *u, Node op) {
  Node inner = defined_by(u, operand(u, op, 0), OP_ARITH_EXTF);
  if (!inner) return no_match();
  Term from = operand_type(u, inner, 0), to = result_type(u, op, 0);
  if (!float_format_fits(element_format(u->pool, from), element_format(u->pool, result_type(u, inner, 0))))
    return no_match();
  if (from == to) return to_value(operand(u, inner, 0));
  if (bit_width(u->pool, element_type(u->pool, from)) <= bit_width(u->pool, element_type(u->pool, to)))
    return no_match();
  return with_operand(u, op, 0, operand(u, inner, 0));
}

// Rounding twice is not rounding once. The middle format must hold each integer of this many bits, sign
// aside, unless it overflows the last format either way.
IR_LOCAL bool integer_is_rounded_once(int32_t bits, FloatFormat middle, FloatFormat last) {
  FloatLayout layout = float_layout(middle);
  if (layout.specials == IEEE_SPECIALS) bits = MINIMUM(bits, largest_float(last).exponent + 1);
  return layout.precision > 1 && bits <= layout.precision && bits <= largest_float(middle).exponent;
}

// truncf(itofp(x)) -> itofp(x)
IR_LOCAL Outcome truncation_of_converted_integer(Unit *u, Node op, Opcode conversion) {
  Node inner = defined_by(u, operand(u, op, 0), conversion);
  if (!inner || attribute(u, op, TRUNCF_ROUNDING_SLOT)) return no_match();
  Term type = result_type(u, op, 0);
  int32_t width = (int32_t)bit_width(u->pool, element_type(u->pool, operand_type(u, inner, 0)));
  if (!integer_is_rounded_once(width - (conversion == OP_ARITH_SITOFP),
                               element_format(u->pool, result_type(u, inner, 0)),
                               element_format(u->pool, type)))
    return no_match();
  TAKE_TURN(u);
  return to_value(create_value(u, conversion, type, NONE, operand(u, inner, 0), NONE, NONE));
}

#define ARITH_FLOAT_CAST_RULES(FOLD, PATTERN) \
  FOLD(ARITH_EXTF, of_truncation, extension_of_float_truncation(u, op), FIRST_FROM(ARITH_TRUNCF)) \
  FOLD(ARITH_EXTF, constants, fold_elements(u, op, exact_conversion_element, 0), FIRST_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_TRUNCF, of_extension, truncation_of_float_extension(u, op), FIRST_FROM(ARITH_EXTF)) \
  FOLD(ARITH_TRUNCF, constants, fold_elements(u, op, exact_conversion_element, 0), FIRST_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_TRUNCF, of_signed_integer, truncation_of_converted_integer(u, op, OP_ARITH_SITOFP), \
          FIRST_FROM(ARITH_SITOFP)) \
  PATTERN(ARITH_TRUNCF, of_unsigned_integer, truncation_of_converted_integer(u, op, OP_ARITH_UITOFP), \
          FIRST_FROM(ARITH_UITOFP)) \
  FOLD(ARITH_SITOFP, constants, fold_elements(u, op, integer_to_float_element, OP_ARITH_SITOFP)) \
  FOLD(ARITH_UITOFP, constants, fold_elements(u, op, integer_to_float_element, OP_ARITH_UITOFP)) \
  FOLD(ARITH_FPTOSI, constants, fold_elements(u, op, float_to_integer_element, OP_ARITH_FPTOSI)) \
  FOLD(ARITH_FPTOUI, constants, fold_elements(u, op, float_to_integer_element, OP_ARITH_FPTOUI))

RULE_SET(arith_float_casts, ARITH_FLOAT_CAST_RULES)
