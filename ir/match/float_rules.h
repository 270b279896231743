// What the folds of ops on floats share.
#pragma once

#include "ir/match/primitives.h"
#include "ir/numbers/float_encoding.h"

IR_INLINE FloatFormat element_format(const Pool *pool, Term type) {
  return float_format_of(pool, element_type(pool, type));
}

IR_INLINE Real real_operand(const Elements *e, uint32_t index) {
  return float_of_words(e->u->pool, e->operand_type, e->operands[index]);
}

// Rounds to the nearest value of the result's type.
IR_INLINE EncodingStatus store_real(const Elements *e, Real x) {
  EncodedFloat encoded = encode_float(float_format_of(e->u->pool, e->result_type), x, TO_NEAREST_EVEN);
  store_float_words(e->u->pool, e->result_type, encoded.bits, e->result);
  return encoded.status;
}

// The same, giving whether the fold may go ahead.
IR_INLINE bool give_real(const Elements *e, Real x) { return store_real(e, x) != ENCODED_MEANINGLESS; }

// Whether a value is a float constant, scalar or splat.
IR_INLINE bool constant_real(Unit *u, Value value, Real *x) {
  if (!constant_of(u, value)) return false;
  Term scalar = scalar_or_splat(u->pool, &u->scratch, constant_of(u, value));
  if (kind_of(u->pool, scalar) != ATTRIBUTE_FLOAT) return false;
  *x = float_of_words(u->pool, attribute_type(u->pool, scalar), term_integers(u->pool, scalar).at);
  return true;
}

// cmpf alone keeps its flags in another slot.
enum { FAST_MATH_SLOT = 0 };
enum { FAST_REASSOCIATE = 1, FAST_NO_NANS = 2, FAST_NO_SIGNED_ZEROS = 8, FAST_CONTRACT = 32 };

IR_INLINE bool has_fast_math(const Unit *u, Node op, int64_t all) {
  return (integer_slot(u, op, FAST_MATH_SLOT) & all) == all;
}
