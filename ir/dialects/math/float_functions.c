// The ops of the math dialect on floats.
#include "ir/numbers/float_functions.h"
#include "ir/match/float_rules.h"

EVALUATOR(absf, 1, FLOATS, SAME_AS_OPERANDS) { return give_real(e, real_absolute(real_operand(e, 0))); }

// A NaN that is spelled as -0 has its sign bit set.
EVALUATOR(copysign, 2, FLOATS, SAME_AS_OPERANDS) {
  Real sign = real_operand(e, 1);
  FloatSpecials specials = float_layout(float_format_of(e->u->pool, e->result_type)).specials;
  bool negative = sign.negative || (sign.kind == REAL_NAN && specials == NAN_NEGATIVE_ZERO);
  return give_real(e, with_sign(real_operand(e, 0), negative));
}

// In some small formats the integer above the largest value is out of range.
IR_LOCAL bool integral_element(const Elements *e, Rounding rounding) {
  Real whole = real_to_integral(real_operand(e, 0), rounding);
  Real largest = largest_float(float_format_of(e->u->pool, e->result_type));
  return !(is_finite_real(whole) && real_compare(real_absolute(whole), largest) == REAL_GREATER) &&
         give_real(e, whole);
}

EVALUATOR(ceil, 1, FLOATS, SAME_AS_OPERANDS) { return integral_element(e, UPWARD); }
EVALUATOR(floor, 1, FLOATS, SAME_AS_OPERANDS) { return integral_element(e, DOWNWARD); }
EVALUATOR(roundeven, 1, FLOATS, SAME_AS_OPERANDS) { return integral_element(e, TO_NEAREST_EVEN); }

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
IR_LOCAL bool library_element(const Elements *e, Opcode opcode) {
  FloatFormat format = float_format_of(e->u->pool, e->result_type);
  Real x = real_operand(e, 0), y = real_operand(e, 1);
  if ((format != FLOAT_F32 && format != FLOAT_F64) || is_left_of_domain(opcode, x)) return false;
  bool has_nan = x.kind == REAL_NAN || y.kind == REAL_NAN;
  if (has_nan && opcode != OP_MATH_POWF) return give_real(e, real_add(x, y));
  Real value = library_function(opcode, x, y);
  // A new NaN may have either sign. These are the ones that glibc gives on x86.
  if (value.kind == REAL_NAN && !has_nan) value.negative = opcode != OP_MATH_ASIN && opcode != OP_MATH_ACOS;
  return give_real(e, value);
}

EVALUATOR(round, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ROUND); }
EVALUATOR(trunc, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_TRUNC); }
EVALUATOR(sqrt, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_SQRT); }
EVALUATOR(powf, 2, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_POWF); }
EVALUATOR(exp, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_EXP); }
EVALUATOR(exp2, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_EXP2); }
EVALUATOR(expm1, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_EXPM1); }
EVALUATOR(log, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_LOG); }
EVALUATOR(log2, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_LOG2); }
EVALUATOR(log10, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_LOG10); }
EVALUATOR(log1p, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_LOG1P); }
EVALUATOR(sin, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_SIN); }
EVALUATOR(cos, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_COS); }
EVALUATOR(tan, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_TAN); }
EVALUATOR(asin, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ASIN); }
EVALUATOR(acos, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ACOS); }
EVALUATOR(atan, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ATAN); }
EVALUATOR(atan2, 2, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ATAN2); }
EVALUATOR(sinh, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_SINH); }
EVALUATOR(cosh, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_COSH); }
EVALUATOR(tanh, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_TANH); }
EVALUATOR(asinh, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ASINH); }
EVALUATOR(acosh, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ACOSH); }
EVALUATOR(atanh, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ATANH); }
EVALUATOR(erf, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ERF); }
EVALUATOR(erfc, 1, FLOATS, SAME_AS_OPERANDS) { return library_element(e, OP_MATH_ERFC); }

IR_INLINE bool give_boolean(const Elements *e, bool value) {
  *e->result = value;
  return true;
}

EVALUATOR(isfinite, 1, FLOATS, BOOLEANS) { return give_boolean(e, is_finite_real(real_operand(e, 0))); }
EVALUATOR(isinf, 1, FLOATS, BOOLEANS) { return give_boolean(e, real_operand(e, 0).kind == REAL_INFINITE); }
EVALUATOR(isnan, 1, FLOATS, BOOLEANS) { return give_boolean(e, real_operand(e, 0).kind == REAL_NAN); }

EVALUATOR(isnormal, 1, FLOATS, BOOLEANS) {
  Real x = real_operand(e, 0);
  int32_t least = least_exponent(float_layout(float_format_of(e->u->pool, e->operand_type)));
  return give_boolean(e, x.kind == REAL_NONZERO && x.exponent >= least);
}
