// What the rules on integers share.
#pragma once

#include "ir/match/elementwise.h"
#include "ir/numbers/wide_integer.h"

// Slot 0 of addi, subi, muli, shli and trunci.
enum { NO_SIGNED_WRAP = 1, NO_UNSIGNED_WRAP = 2 };

IR_INLINE Value left_of(const Unit *u, Node op) { return operand(u, op, 0); }
IR_INLINE Value right_of(const Unit *u, Node op) { return operand(u, op, 1); }

// The other operand of a binary op that has this one. NONE if it has not, or if the op is NONE.
IR_INLINE Value operand_beside(const Unit *u, Node op, Value value) {
  if (!op) return NONE;
  return right_of(u, op) == value ? left_of(u, op) : left_of(u, op) == value ? right_of(u, op) : NONE;
}

IR_INLINE uint32_t element_width(const Unit *u, Term type) {
  return bit_width(u->pool, element_type(u->pool, type));
}

IR_INLINE IntegerPredicate predicate_of(const Unit *u, Node comparison) {
  return (IntegerPredicate)integer_slot(u, comparison, 0);
}

// The attribute of a value that is a scalar integer constant, or NONE.
IR_INLINE Term scalar_integer_of(const Unit *u, Value value) {
  Term constant = constant_of(u, value);
  return constant && kind_of(u->pool, constant) == ATTRIBUTE_INTEGER ? constant : NONE;
}

// The words of a value that is an integer constant or a splat of one, or NULL.
IR_FUNCTION const int64_t *uniform_words(Unit *u, Value value);

// The general case of is_constant_equal.
IR_FUNCTION bool is_uniformly(Unit *u, Value value, int64_t integer);

// Whether a value is this integer, which is -1, 0 or 1, or a splat of it. In an i1, 1 and -1 are the same.
IR_INLINE bool is_constant_equal(Unit *u, Value value, int64_t integer) {
  Term constant = constant_of(u, value);
  if (!constant) return false;
  if (kind_of(u->pool, constant) != ATTRIBUTE_INTEGER || term_size(u->pool, constant) != 8)
    return is_uniformly(u, value, integer);
  int64_t word = integer_value(u->pool, constant);
  return word == integer || (word == -integer && type_of(u, value) == u->pool->i1_type);
}

// x op identity -> x
IR_INLINE Outcome right_identity(Unit *u, Node op, int64_t identity) {
  return to_value(is_constant_equal(u, right_of(u, op), identity) ? left_of(u, op) : NONE);
}

// x op absorber -> absorber
IR_INLINE Outcome right_absorber(Unit *u, Node op, int64_t absorber) {
  return to_value(is_constant_equal(u, right_of(u, op), absorber) ? right_of(u, op) : NONE);
}

// x op x -> 0
IR_INLINE Outcome zero_if_same(Unit *u, Node op) {
  return left_of(u, op) == right_of(u, op) ? to_integer(u, op, 0) : no_match();
}

// An ElementFunction whose choice is an IntegerOperation. It declines what is undefined.
IR_FUNCTION bool integer_element(const Elements *elements);

// c0 op c1 -> c, and poison op x -> poison
IR_INLINE Outcome fold_integers(Unit *u, Node op, IntegerOperation operation) {
  if (LIKELY(!constant_of(u, left_of(u, op)) && !is_poison(u, right_of(u, op)))) return no_match();
  return fold_elements(u, op, integer_element, operation);
}

// Replaces the op with a new one of its type. The unused operands are NONE.
IR_FUNCTION Outcome to_new_op(Unit *u, Node op, Opcode opcode, Term attribute, Value a, Value b, Value c);

// The extui or extsi that defines a value, or NONE.
IR_INLINE Node extension_of(const Unit *u, Value value) {
  Opcode opcode = opcode_of(u, owner_of(u, value));
  return opcode == OP_ARITH_EXTUI || opcode == OP_ARITH_EXTSI ? defining_op(u, value) : NONE;
}

// If both operands are extended in the same way from the same type, gives the extension and what it extends.
IR_INLINE Opcode shared_extension(const Unit *u, Node op, Value *a, Value *b) {
  Node left = extension_of(u, left_of(u, op)),
       right = left ? defined_by(u, right_of(u, op), opcode_of(u, left)) : NONE;
  if (!right || operand_type(u, left, 0) != operand_type(u, right, 0)) return OP_ABSENT;
  *a = operand(u, left, 0);
  *b = operand(u, right, 0);
  return opcode_of(u, left);
}
