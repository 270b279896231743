// The ops of the math dialect on floats.
#include "ir/match/float_rules.h"
#include "ir/numbers/float_functions.h"

IR_LOCAL bool absolute_float_element(const Elements *e) {
  return give_real(e, real_absolute(real_operand(e, 0)));
}

// A NaN that is spelled as -0 has its sign bit set.
IR_LOCAL bool copy_sign_element(const Elements *e) {
  Real sign = real_operand(e, 1);
  FloatSpecials specials = float_layout(float_format_of(e->u->pool, e->result_type)).specials;
  bool negative = sign.negative || (sign.kind == REAL_NAN && specials == NAN_NEGATIVE_ZERO);
  return give_real(e, with_sign(real_operand(e, 0), negative));
}

// In some small formats the integer above the largest value is out of range.
IR_LOCAL bool integral_element(const Elements *e) {
  Real whole = real_to_integral(real_operand(e, 0), (Rounding)e->choice);
  Real largest = largest_float(float_format_of(e->u->pool, e->result_type));
  return !(is_finite_real(whole) && real_compare(real_absolute(whole), largest) == REAL_GREATER) &&
         give_real(e, whole);
}

IR_LOCAL Real library_function(Opcode opcode, Real x, Real y) {
  switch (opcode) {
  case OP_MATH_POWF: return real_power(x, y);
  case OP_MATH_ROUND: return real_to_integral(x, TO_NEAREST_AWAY);
  case OP_MATH_TRUNC: return real_to_integral(x, TOWARD_ZERO);
  case OP_MATH_SQRT: return real_square_root(x);
  case OP_MATH_EXP: return real_exp(x);
  case OP_MATH_EXP2: return real_exp2(x);
  case OP_MATH_EXPM1: return real_expm1(x);
  case OP_MATH_LOG: return real_log(x);
  case OP_MATH_LOG2: return real_log2(x);
  case OP_MATH_LOG10: return real_log10(x);
  case OP_MATH_LOG1P: return real_log1p(x);
  case OP_MATH_SIN: return real_sin(x);
  case OP_MATH_COS: return real_cos(x);
  case OP_MATH_TAN: return real_tan(x);
  case OP_MATH_ASIN: return real_asin(x);
  case OP_MATH_ACOS: return real_acos(x);
  case OP_MATH_ATAN: return real_atan(x);
  case OP_MATH_SINH: return real_sinh(x);
  case OP_MATH_COSH: return real_cosh(x);
  case OP_MATH_TANH: return real_tanh(x);
  case OP_MATH_ASINH: return real_asinh(x);
  case OP_MATH_ACOSH: return real_acosh(x);
  case OP_MATH_ATANH: return real_atanh(x);
  case OP_MATH_ERF: return real_erf(x);
  case OP_MATH_ERFC: return real_erfc(x);
  default: return real_atan2(x, y);
  }
}

// Where mlir-opt leaves the op alone.
IR_LOCAL bool is_left_of_domain(Opcode opcode, Real x) {
  if (opcode == OP_MATH_LOG1P) return real_add(x, real_of(1)).negative;
  return x.negative && (opcode == OP_MATH_LOG || opcode == OP_MATH_LOG2 || opcode == OP_MATH_LOG10 ||
                        opcode == OP_MATH_SQRT);
}

// What mlir-opt asks of the C library, which has only float and double.
IR_LOCAL bool library_element(const Elements *e) {
  Opcode opcode = (Opcode)e->choice;
  FloatFormat format = float_format_of(e->u->pool, e->result_type);
  Real x = real_operand(e, 0), y = e->operands[1] ? real_operand(e, 1) : x;
  if ((format != FLOAT_F32 && format != FLOAT_F64) || is_left_of_domain(opcode, x)) return false;
  bool has_nan = x.kind == REAL_NAN || y.kind == REAL_NAN;
  if (has_nan && opcode != OP_MATH_POWF) return give_real(e, real_add(x, y));
  Real value = library_function(opcode, x, y);
  // A new NaN may have either sign. These are the ones that glibc gives on x86.
  if (value.kind == REAL_NAN && !has_nan) value.negative = opcode != OP_MATH_ASIN && opcode != OP_MATH_ACOS;
  return give_real(e, value);
}

IR_LOCAL Outcome fold_library_call(Unit *u, Node op) {
  return fold_elements(u, op, library_element, opcode_of(u, op));
}

// class(c) -> true or false, for a scalar or a splat
IR_LOCAL Outcome classify_float(Unit *u, Node op) {
  Real x;
  if (!constant_real(u, operand(u, op, 0), &x)) return no_match();
  int32_t least = least_exponent(float_layout(element_format(u->pool, operand_type(u, op, 0))));
  switch (opcode_of(u, op)) {
  case OP_MATH_ISFINITE: return to_integer(u, op, is_finite_real(x));
  case OP_MATH_ISINF: return to_integer(u, op, x.kind == REAL_INFINITE);
  case OP_MATH_ISNAN: return to_integer(u, op, x.kind == REAL_NAN);
  default: return to_integer(u, op, x.kind == REAL_NONZERO && x.exponent >= least);
  }
}

#define MATH_RULES(FOLD, PATTERN) \
  FOLD(MATH_ABSF, constants, fold_elements(u, op, absolute_float_element, 0)) \
  FOLD(MATH_COPYSIGN, constants, fold_elements(u, op, copy_sign_element, 0)) \
  FOLD(MATH_CEIL, constants, fold_elements(u, op, integral_element, UPWARD)) \
  FOLD(MATH_FLOOR, constants, fold_elements(u, op, integral_element, DOWNWARD)) \
  FOLD(MATH_ROUNDEVEN, constants, fold_elements(u, op, integral_element, TO_NEAREST_EVEN)) \
  FOLD(MATH_ROUND, constants, fold_library_call(u, op)) \
  FOLD(MATH_TRUNC, constants, fold_library_call(u, op)) \
  FOLD(MATH_SQRT, constants, fold_library_call(u, op)) \
  FOLD(MATH_POWF, constants, fold_library_call(u, op)) \
  FOLD(MATH_EXP, constants, fold_library_call(u, op)) \
  FOLD(MATH_EXP2, constants, fold_library_call(u, op)) \
  FOLD(MATH_EXPM1, constants, fold_library_call(u, op)) \
  FOLD(MATH_LOG, constants, fold_library_call(u, op)) \
  FOLD(MATH_LOG2, constants, fold_library_call(u, op)) \
  FOLD(MATH_LOG10, constants, fold_library_call(u, op)) \
  FOLD(MATH_LOG1P, constants, fold_library_call(u, op)) \
  FOLD(MATH_SIN, constants, fold_library_call(u, op)) \
  FOLD(MATH_COS, constants, fold_library_call(u, op)) \
  FOLD(MATH_TAN, constants, fold_library_call(u, op)) \
  FOLD(MATH_ASIN, constants, fold_library_call(u, op)) \
  FOLD(MATH_ACOS, constants, fold_library_call(u, op)) \
  FOLD(MATH_ATAN, constants, fold_library_call(u, op)) \
  FOLD(MATH_ATAN2, constants, fold_library_call(u, op)) \
  FOLD(MATH_SINH, constants, fold_library_call(u, op)) \
  FOLD(MATH_COSH, constants, fold_library_call(u, op)) \
  FOLD(MATH_TANH, constants, fold_library_call(u, op)) \
  FOLD(MATH_ASINH, constants, fold_library_call(u, op)) \
  FOLD(MATH_ACOSH, constants, fold_library_call(u, op)) \
  FOLD(MATH_ATANH, constants, fold_library_call(u, op)) \
  FOLD(MATH_ERF, constants, fold_library_call(u, op)) \
  FOLD(MATH_ERFC, constants, fold_library_call(u, op)) \
  FOLD(MATH_ISFINITE, constants, classify_float(u, op)) \
  FOLD(MATH_ISINF, constants, classify_float(u, op)) \
  FOLD(MATH_ISNAN, constants, classify_float(u, op)) \
  FOLD(MATH_ISNORMAL, constants, classify_float(u, op))

RULE_SET(math, MATH_RULES)
