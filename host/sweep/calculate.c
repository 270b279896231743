// Evaluates expressions. Integers stay exact, and a float makes the operation one on doubles.
#include <math.h>

#include "host/sweep/instructions.h"
#include "ir/base/checked.h"
#include "ir/terms/affine/expression.h"

static const Scalar no_value = {VALUE_NONE};

static Scalar truth(bool holds) { return (Scalar){VALUE_BOOL, holds}; }
static Scalar whole(int64_t value) { return (Scalar){VALUE_INTEGER, value}; }
static Scalar unless_nan(double real) { return isnan(real) ? no_value : real_scalar(real); }
static bool is_true(Scalar value) { return is_number(value) && !is_false(value); }

static Scalar integer_power(int64_t base, int64_t exponent) {
  int64_t power = 1;
  for (; exponent > 0; exponent >>= 1)
    if ((exponent & 1 && !checked_multiply(power, base, &power)) ||
        (exponent > 1 && !checked_multiply(base, base, &base)))
      return no_value;
  return exponent ? no_value : whole(power);
}

static Scalar calculate_integers(Action action, int64_t a, int64_t b) {
  int64_t result = 0;
  bool divides = b && (a != INT64_MIN || b != -1), shifts = b >= 0 && b < 63;
  switch (action) {
  case DO_BIT_OR: return whole(a | b);
  case DO_BIT_XOR: return whole(a ^ b);
  case DO_BIT_AND: return whole(a & b);
  case DO_SHIFT_LEFT: return shifts && checked_multiply(a, 1LL << b, &result) ? whole(result) : no_value;
  case DO_SHIFT_RIGHT: return shifts ? whole(a >> b) : no_value;
  case DO_ADD: return checked_add(a, b, &result) ? whole(result) : no_value;
  case DO_SUBTRACT: return checked_subtract(a, b, &result) ? whole(result) : no_value;
  case DO_MULTIPLY: return checked_multiply(a, b, &result) ? whole(result) : no_value;
  case DO_CEIL_DIVIDE: return divides ? whole(ceil_quotient(a, b)) : no_value;
  case DO_MODULO: return divides ? whole(a % b + (a % b && (a < 0) != (b < 0) ? b : 0)) : no_value;
  case DO_POWER: return integer_power(a, b);
  case DO_MINIMUM: return whole(MINIMUM(a, b));
  case DO_MAXIMUM: return whole(MAXIMUM(a, b));
  default: return divides ? whole(floor_quotient(a, b)) : no_value;
  }
}

static Scalar calculate_reals(Action action, double a, double b) {
  if (b == 0 && action >= DO_DIVIDE && action <= DO_MODULO) return no_value;
  switch (action) {
  case DO_ADD: return unless_nan(a + b);
  case DO_SUBTRACT: return unless_nan(a - b);
  case DO_MULTIPLY: return unless_nan(a * b);
  case DO_DIVIDE: return unless_nan(a / b);
  case DO_FLOOR_DIVIDE: return unless_nan(floor(a / b));
  case DO_CEIL_DIVIDE: return unless_nan(ceil(a / b));
  case DO_MODULO: return unless_nan(a - floor(a / b) * b);
  case DO_POWER: return unless_nan(pow(a, b));
  case DO_MINIMUM: return unless_nan(fmin(a, b));
  case DO_MAXIMUM: return unless_nan(fmax(a, b));
  default: return no_value;
  }
}

static Scalar compare_scalars(Action action, Scalar a, Scalar b) {
  if (!is_number(a) || !is_number(b))
    return action <= DO_UNEQUAL ? truth(same_scalar(a, b) == (action == DO_EQUAL)) : no_value;
  bool is_real = a.kind == VALUE_FLOAT || b.kind == VALUE_FLOAT,
       is_less = is_real ? as_real(a) < as_real(b) : a.bits < b.bits,
       is_greater = is_real ? as_real(a) > as_real(b) : a.bits > b.bits,
       is_equal = is_real ? as_real(a) == as_real(b) : a.bits == b.bits;
  switch (action) {
  case DO_EQUAL: return truth(is_equal);
  case DO_UNEQUAL: return truth(!is_equal);
  case DO_LESS: return truth(is_less);
  case DO_AT_MOST: return truth(is_less || is_equal);
  case DO_GREATER: return truth(is_greater);
  default: return truth(is_greater || is_equal);
  }
}

static Scalar calculate_binary(Action action, Scalar a, Scalar b, bool divides_integers) {
  bool are_numbers = is_number(a) && is_number(b);
  if (action == DO_OR) return is_true(a) || is_true(b) ? truth(true) : are_numbers ? truth(false) : no_value;
  if (action == DO_AND)
    return is_false(a) || is_false(b) ? truth(false) : are_numbers ? truth(true) : no_value;
  if (!a.kind || !b.kind) return no_value;
  if (action <= DO_AT_LEAST) return compare_scalars(action, a, b);
  if (!are_numbers) return no_value;
  if (a.kind == VALUE_FLOAT || b.kind == VALUE_FLOAT || (action == DO_DIVIDE && !divides_integers))
    return calculate_reals(action, as_real(a), as_real(b));
  return calculate_integers(action, a.bits, b.bits);
}

static Scalar calculate_unary(Action action, Scalar a, bool divides_integers) {
  if (!is_number(a)) return no_value;
  if (action == DO_NOT) return truth(is_false(a));
  if (action == DO_LOG2 && !(as_real(a) > 0)) return no_value;
  if (action == DO_LOG2)
    return divides_integers && a.kind != VALUE_FLOAT ? whole(63 - __builtin_clzll((uint64_t)a.bits))
                                                     : real_scalar(log2(as_real(a)));
  return calculate_binary(DO_MULTIPLY, a, whole(action == DO_NEGATE || as_real(a) < 0 ? -1 : 1), false);
}

static Scalar look_up(const Instruction *instruction, const Subject *subject) {
  int64_t number = instruction->value.bits;
  if (instruction->action == DO_CONSTANT) return instruction->value;
  if (instruction->action == DO_PARAMETER)
    return value_of(&subject->space->parameters[number], subject->candidate);
  if (!subject->features) return no_value;
  if (instruction->action == DO_KNOWN) return truth(subject->is_known);
  return subject->features[number] == UNKNOWN_COUNT ? no_value : whole((int64_t)subject->features[number]);
}

Scalar evaluate_expression(const SweepExpression *expression, const Subject *subject) {
  Scalar stack[MOST_INSTRUCTIONS + 1], *top = stack;
  *top = no_value;
  for (const Instruction *at = expression->instructions; at < expression->instructions + expression->count;
       at++)
    if (at->action < DO_NEGATE) {
      *++top = look_up(at, subject);
    } else if (at->action < DO_OR) {
      *top = calculate_unary(at->action, *top, expression->divides_integers);
    } else if (at->action < DO_CHOOSE) {
      top--;
      *top = calculate_binary(at->action, top[0], top[1], expression->divides_integers);
    } else {
      top -= 2;
      *top = is_number(*top) ? top[is_false(*top) ? 2 : 1] : no_value;
    }
  return *top;
}
