// TOSA's arithmetic on constants, its clamps, and the guards of its identities.
#include "ir/base/checked.h"
#include "ir/graph/slots/tosa.h"
#include "ir/match/float_rules.h"
#include "ir/match/rewrites.h"

// TOSA takes a signless integer as signed, except for a boolean.
IR_INLINE bool is_signed_in_tosa(const Pool *pool, Term type) {
  return signedness_of(pool, type) != UNSIGNED && bit_width(pool, type) > 1;
}

IR_LOCAL Real tosa_number(const Pool *pool, Term type, const int64_t *words) {
  return is_float(pool, type)
             ? float_of_words(pool, type, words)
             : real_of_integer_words(words, is_signed_in_tosa(pool, type), bit_width(pool, type));
}

IR_LOCAL bool give_tosa_comparison(const Elements *e, RealOrder wanted, RealOrder also_wanted) {
  const Pool *pool = e->u->pool;
  RealOrder order = real_compare(tosa_number(pool, e->operand_type, e->operands[0]),
                                 tosa_number(pool, e->operand_type, e->operands[1]));
  *e->result = order == wanted || order == also_wanted;
  return bit_width(pool, e->operand_type) <= 64;
}

EVALUATOR(tosa_equal, 2, NUMBERS, BOOLEANS) { return give_tosa_comparison(e, REAL_EQUAL, REAL_EQUAL); }
EVALUATOR(tosa_greater, 2, NUMBERS, BOOLEANS) { return give_tosa_comparison(e, REAL_GREATER, REAL_GREATER); }
EVALUATOR(tosa_greater_equal, 2, NUMBERS, BOOLEANS) {
  return give_tosa_comparison(e, REAL_GREATER, REAL_EQUAL);
}

EVALUATOR(tosa_reciprocal, 1, FLOATS, SAME_AS_OPERANDS) {
  return give_real(e, real_divide(real_of(1), real_operand(e, 0)));
}

// Of an integer type of 1 to 64 bits, as the word of an attribute.
IR_LOCAL int64_t tosa_integer_limit(const Pool *pool, Term type, bool is_least) {
  if (!is_signed_in_tosa(pool, type)) return is_least ? 0 : -1;
  int64_t greatest = (int64_t)zero_extend(-1, bit_width(pool, type) - 1);
  return is_least ? ~greatest : greatest;
}

// A float is rounded to the nearest integer, and saturates. A boolean says whether the number is not zero.
EVALUATOR(tosa_cast, 1, NUMBERS, NUMBERS) {
  const Pool *pool = e->u->pool;
  Real x = tosa_number(pool, e->operand_type, e->operands[0]);
  uint32_t from = bit_width(pool, e->operand_type), to = bit_width(pool, e->result_type);
  if (from > 64 || to > 64 || !to) return false;
  if (is_float(pool, e->result_type)) return give_real(e, x);
  if (to == 1)
    *e->result = x.kind != REAL_ZERO;
  else if (!is_float(pool, e->operand_type))
    *e->result = is_signed_in_tosa(pool, e->operand_type) ? *e->operands[0]
                                                          : (int64_t)zero_extend(*e->operands[0], from);
  else if (!real_to_integer_words(real_to_integral(x, TO_NEAREST_EVEN),
                                  is_signed_in_tosa(pool, e->result_type), to, e->result))
    *e->result = tosa_integer_limit(pool, e->result_type, x.negative);
  return x.kind != REAL_NAN;
}

// a * b >> shift, rounded to the nearest, if that is an i32.
PRIMITIVE(int64_t, rounded_product, int64_t, a, int64_t, b, int64_t, shift) {
  int64_t product = 0;
  if (shift < 1 || shift > 63 || !checked_multiply(a, b, &product)) return DYNAMIC;
  product = (product >> shift) + (product >> (shift - 1) & 1);
  return product == sign_extend((uint64_t)product, 32) ? product : DYNAMIC;
}

// Whether broadcasting with `other` surely leaves the sizes of a type that the result has too. An unknown
// size may be 1.
PRIMITIVE(bool, is_not_stretched, TypeTerm, type, TypeTerm, other) {
  Integers own = shape_of(u->pool, type), others = shape_of(u->pool, other);
  for (uint32_t i = 0; i < own.count; i++)
    if (own.at[i] == DYNAMIC && (i >= others.count || others.at[i] != 1)) return false;
  return is_ranked(u->pool, type);
}

// The sign of a zero.

enum { MOST_VALUES_WITH_ZERO_SIGN = 64 };

// A product of matrices is a sum that starts from 0.0.
IR_LOCAL bool lacks_negative_zero(const Unit *u, Value value) {
  for (uint32_t steps = 0; steps < MOST_VALUES_WITH_ZERO_SIGN; steps++) {
    Node op = defining_op(u, value);
    Opcode opcode = op ? opcode_of(u, op) : OP_ABSENT;
    if (opcode == OP_TOSA_CAST) return is_integer(u->pool, element_type(u->pool, operand_type(u, op, 0)));
    if (opcode != OP_TOSA_RESHAPE && opcode != OP_TOSA_TRANSPOSE)
      return opcode == OP_TOSA_MATMUL || opcode == OP_TOSA_EXP || opcode == OP_TOSA_ABS ||
             opcode == OP_TOSA_SIGMOID;
    value = operand(u, op, 0);
  }
  return false;
}

typedef enum { ZERO_SIGN_IS_LOST, ZERO_SIGN_REACHES_ZEROS, ZERO_SIGN_MATTERS } ZeroSignUse;

IR_LOCAL ZeroSignUse use_of_zero_sign(Opcode opcode) {
  switch (opcode) {
  case OP_TOSA_ABS:
  case OP_TOSA_EQUAL:
  case OP_TOSA_EXP:
  case OP_TOSA_GREATER:
  case OP_TOSA_GREATER_EQUAL:
  case OP_TOSA_MATMUL:
  case OP_TOSA_REDUCE_SUM:
  case OP_TOSA_SIGMOID: return ZERO_SIGN_IS_LOST;
  case OP_TOSA_ADD:
  case OP_TOSA_CAST:
  case OP_TOSA_CLAMP:
  case OP_TOSA_CONCAT:
  case OP_TOSA_CONV2D:
  case OP_TOSA_DEPTHWISE_CONV2D:
  case OP_TOSA_ERF:
  case OP_TOSA_MAX_POOL2D:
  case OP_TOSA_MAXIMUM:
  case OP_TOSA_MINIMUM:
  case OP_TOSA_MUL:
  case OP_TOSA_NEGATE:
  case OP_TOSA_PAD:
  case OP_TOSA_REDUCE_MAX:
  case OP_TOSA_REDUCE_MIN:
  case OP_TOSA_RESHAPE:
  case OP_TOSA_REVERSE:
  case OP_TOSA_SELECT:
  case OP_TOSA_SLICE:
  case OP_TOSA_SUB:
  case OP_TOSA_TANH:
  case OP_TOSA_TILE:
  case OP_TOSA_TRANSPOSE: return ZERO_SIGN_REACHES_ZEROS;
  default: return ZERO_SIGN_MATTERS;
  }
}

// Whether nothing could tell `source` from the result of an op that only turns its -0.0 into 0.0.
PRIMITIVE(bool, hides_negative_zero, Node, op, Value, source) {
  if (!is_float(u->pool, element_type(u->pool, type_of(u, source))) || lacks_negative_zero(u, source))
    return true;
  List reached = ZEROED;
  if (result_count(u, op) != 1) return false;
  list_add(&u->scratch, &reached, result(u, op, 0));
  for (uint32_t next = 0; next < reached.count; next++) {
    // Outside its op's turn a value seems unused.
    if (!is_used(u, reached.at[next])) return false;
    FOR_USES (u, use, reached.at[next]) {
      ZeroSignUse effect = use_of_zero_sign(opcode_of(u, user_of(u, use)));
      if (effect == ZERO_SIGN_MATTERS) return false;
      if (effect == ZERO_SIGN_IS_LOST) continue;
      Value value = result(u, user_of(u, use), 0);
      uint32_t place = 0;
      while (place < reached.count && reached.at[place] != value) place++;
      if (place == MOST_VALUES_WITH_ZERO_SIGN) return false;
      if (place == reached.count) list_add(&u->scratch, &reached, value);
    }
  }
  return true;
}

// Clamps.

IR_LOCAL Real tosa_bound(const Unit *u, Node clamp, uint32_t slot) {
  Term bound = attribute(u, clamp, slot);
  return tosa_number(u->pool, attribute_type(u->pool, bound), term_integers(u->pool, bound).at);
}

// A clamp that ignores NaNs turns them into its lower bound.
NATIVE(tosa_clamp_to_whole_range) {
  Term element = element_type(u->pool, result_type(u, op, 0));
  Real least = tosa_bound(u, op, TOSA_CLAMP_LEAST), greatest = tosa_bound(u, op, TOSA_CLAMP_GREATEST);
  uint32_t width = bit_width(u->pool, element);
  bool is_whole =
      is_float(u->pool, element)
          ? least.kind == REAL_INFINITE && least.negative && greatest.kind == REAL_INFINITE &&
                !greatest.negative && !attribute(u, op, TOSA_CLAMP_IGNORES_NAN)
          : width && width <= 64 &&
                integer_slot(u, op, TOSA_CLAMP_LEAST) == tosa_integer_limit(u->pool, element, true) &&
                integer_slot(u, op, TOSA_CLAMP_GREATEST) == tosa_integer_limit(u->pool, element, false);
  return is_whole ? to_value(operand(u, op, 0)) : no_match();
}

// Of two zeros, -0.0 counts as the lesser.
IR_LOCAL Term tighter_tosa_bound(const Unit *u, Node a, Node b, uint32_t slot) {
  Real x = tosa_bound(u, a, slot), y = tosa_bound(u, b, slot);
  bool is_less = x.negative == y.negative ? real_compare(x, y) == REAL_LESS : x.negative;
  return attribute(u, is_less == (slot == TOSA_CLAMP_LEAST) ? b : a, slot);
}

// clamp(clamp(x, a, b), c, d) -> clamp(x, max(a, c), min(b, d)), if the ranges overlap.
NATIVE(tosa_merge_clamps) {
  Node inner = defined_by(u, operand(u, op, 0), OP_TOSA_CLAMP);
  if (!inner || (attribute(u, op, TOSA_CLAMP_IGNORES_NAN) && !attribute(u, inner, TOSA_CLAMP_IGNORES_NAN)))
    return no_match();
  Term type = attribute_type(u->pool, attribute(u, op, TOSA_CLAMP_LEAST));
  if (type != attribute_type(u->pool, attribute(u, inner, TOSA_CLAMP_LEAST)) ||
      bit_width(u->pool, type) > 64 ||
      real_compare(tosa_bound(u, op, TOSA_CLAMP_LEAST), tosa_bound(u, inner, TOSA_CLAMP_GREATEST)) !=
          REAL_LESS ||
      real_compare(tosa_bound(u, inner, TOSA_CLAMP_LEAST), tosa_bound(u, op, TOSA_CLAMP_GREATEST)) !=
          REAL_LESS)
    return no_match();
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  parts.attributes[TOSA_CLAMP_LEAST] = tighter_tosa_bound(u, op, inner, TOSA_CLAMP_LEAST);
  parts.attributes[TOSA_CLAMP_GREATEST] = tighter_tosa_bound(u, op, inner, TOSA_CLAMP_GREATEST);
  parts.attributes[TOSA_CLAMP_IGNORES_NAN] = attribute(u, inner, TOSA_CLAMP_IGNORES_NAN);
  Description d = ZEROED;
  return to_form(u, &d, form_with_operands(u, &d, &parts, operands_of(u, inner)), operands_of(u, inner));
}
