// The index dialect does not know whether an index has 32 bits or 64, so its rules must hold for both.
#include "ir/match/integer_rules.h"

enum { NARROW_INDEX = 32, WIDE_INDEX = 64 };

IR_INLINE int64_t narrow_index(int64_t value) { return sign_extend((uint64_t)value, NARROW_INDEX); }

IR_LOCAL Term index_constant_form(Unit *u, int64_t value) {
  return constant_form_as(u->pool, OP_INDEX_CONSTANT, index_attribute(u->pool, value), u->pool->index_type);
}

IR_LOCAL Outcome to_index_boolean(Unit *u, bool value) {
  return to_constant_form(
      constant_form_as(u->pool, OP_INDEX_BOOL_CONSTANT, bool_attribute(u->pool, value), u->pool->i1_type));
}

// The form of `a operation b`, if both are constants and both widths agree on it.
IR_LOCAL Term index_result(Unit *u, IntegerOperation operation, Value a, Value b) {
  int64_t x = 0, y = 0, wide = 0, narrow = 0;
  if (!constant_integer(u, a, &x) || !constant_integer(u, b, &y)) return NONE;
  int64_t narrow_x = narrow_index(x), narrow_y = narrow_index(y);
  bool agree = compute_integer(&u->scratch, operation, WIDE_INDEX, &x, &y, &wide) &&
               compute_integer(&u->scratch, operation, NARROW_INDEX, &narrow_x, &narrow_y, &narrow) &&
               narrow == narrow_index(wide);
  return agree ? index_constant_form(u, wide) : NONE;
}

// c0 op c1 -> c
IR_LOCAL Outcome fold_indices(Unit *u, Node op, IntegerOperation operation) {
  return to_constant_form(index_result(u, operation, left_of(u, op), right_of(u, op)));
}

// x * 0 -> 0
IR_LOCAL Outcome index_times_zero(Unit *u, Node op) {
  return to_constant_form(is_constant_equal(u, right_of(u, op), 0) ? index_constant_form(u, 0) : NONE);
}

// (x op c0) op c1 -> x op (c1 op c0)
IR_LOCAL Outcome merge_index_constants(Unit *u, Node op, IntegerOperation operation) {
  Node inner = defined_by(u, left_of(u, op), opcode_of(u, op));
  Term merged = inner ? index_result(u, operation, right_of(u, op), right_of(u, inner)) : NONE;
  if (!merged) return no_match();
  TAKE_TURN(u);
  return to_new_op(u, op, opcode_of(u, op), NONE, left_of(u, inner), constant_from_form(u, merged), NONE);
}

// cast(c) -> c. The dialect has constants of index and of i1 only.
IR_LOCAL Outcome fold_index_cast(Unit *u, Node op, bool is_signed) {
  Term constant = scalar_integer_of(u, operand(u, op, 0)), type = result_type(u, op, 0);
  if (!constant || (type != u->pool->index_type && type != u->pool->i1_type)) return no_match();
  int64_t value = 0;
  resize_integer(term_integers(u->pool, constant).at, bit_width(u->pool, operand_type(u, op, 0)), is_signed,
                 &value, bit_width(u->pool, type));
  return type == u->pool->i1_type ? to_index_boolean(u, value)
                                  : to_constant_form(index_constant_form(u, value));
}

// The values from `least` to `most`, in the signed order and in the unsigned one.
typedef struct {
  int64_t least[2], most[2];
} IndexRange;

// An interval in one order is one in the other too, unless it spans both signs.
IR_LOCAL IndexRange index_range(int64_t least, int64_t most, bool is_unsigned, uint32_t width) {
  int64_t lowest = sign_extend(1ULL << (width - 1), width);
  IndexRange range = {{lowest, 0}, {~lowest, -1}};
  for (uint32_t order = 0; order < 2; order++)
    if (order == is_unsigned || (least < 0) == (most < 0)) {
      range.least[order] = least;
      range.most[order] = most;
    }
  return range;
}

// What an op that is a constant, or a minimum or maximum with one, can give.
IR_LOCAL IndexRange range_bounded_by(Opcode opcode, int64_t bound, uint32_t width) {
  int64_t lowest = sign_extend(1ULL << (width - 1), width);
  switch (opcode) {
  case OP_INDEX_MINS: return index_range(lowest, bound, false, width);
  case OP_INDEX_MAXS: return index_range(bound, ~lowest, false, width);
  case OP_INDEX_MINU: return index_range(0, bound, true, width);
  case OP_INDEX_MAXU: return index_range(bound, -1, true, width);
  default: return index_range(bound, bound, false, width);
  }
}

// For any predicate but `ne`, it holds throughout if it holds at both ends.
IR_LOCAL bool holds_at_ends(IntegerPredicate predicate, const IndexRange *range, int64_t constant) {
  bool order = predicate >= PREDICATE_ULT;
  return compare_integers(predicate, WIDE_INDEX, &range->least[order], &constant) &&
         compare_integers(predicate, WIDE_INDEX, &range->most[order], &constant);
}

// As in mlir-opt, inequality needs the constant outside the range in both orders.
IR_LOCAL bool holds_in_range(IntegerPredicate predicate, Opcode opcode, int64_t bound, int64_t constant,
                             uint32_t width) {
  IndexRange range = range_bounded_by(opcode, sign_extend((uint64_t)bound, width), width);
  constant = sign_extend((uint64_t)constant, width);
  if (predicate != PREDICATE_NE) return holds_at_ends(predicate, &range, constant);
  return (holds_at_ends(PREDICATE_SLT, &range, constant) || holds_at_ends(PREDICATE_SGT, &range, constant)) &&
         (holds_at_ends(PREDICATE_ULT, &range, constant) || holds_at_ends(PREDICATE_UGT, &range, constant));
}

// Decides `range P c`, if that comes out the same throughout the range and at both widths.
IR_LOCAL Outcome decide_index_comparison(Unit *u, Node op, Opcode opcode, Value bounding) {
  int64_t bound = 0, constant = 0;
  if (!constant_integer(u, bounding, &bound) || !constant_integer(u, right_of(u, op), &constant))
    return no_match();
  IntegerPredicate predicates[] = {inverted_predicate(predicate_of(u, op)), predicate_of(u, op)};
  for (uint32_t answer = 0; answer < 2; answer++)
    if (holds_in_range(predicates[answer], opcode, bound, constant, WIDE_INDEX) &&
        holds_in_range(predicates[answer], opcode, bound, constant, NARROW_INDEX))
      return to_index_boolean(u, answer);
  return no_match();
}

// min(x, c0) P c1 -> true or false, where c0 settles it; the same for max
IR_LOCAL Outcome index_comparison_of_extremum(Unit *u, Node op) {
  Node extremum = defining_op(u, left_of(u, op));
  Opcode opcode = opcode_of(u, extremum);
  if (opcode != OP_INDEX_MINS && opcode != OP_INDEX_MAXS && opcode != OP_INDEX_MINU &&
      opcode != OP_INDEX_MAXU)
    return no_match();
  return decide_index_comparison(u, op, opcode, right_of(u, extremum));
}

// x P x -> true or false
IR_LOCAL Outcome index_comparison_with_itself(Unit *u, Node op) {
  return left_of(u, op) == right_of(u, op) ? to_index_boolean(u, holds_for_equals(predicate_of(u, op)))
                                           : no_match();
}

// x - y == 0 -> x == y, and 0 == x - y -> y == x; the same for !=. An order does not survive a difference
// that wraps.
IR_LOCAL Outcome index_difference_is_zero(Unit *u, Node op) {
  if (predicate_of(u, op) > PREDICATE_NE) return no_match();
  uint32_t side = !is_constant_equal(u, right_of(u, op), 0);
  Node difference = defined_by(u, operand(u, op, side), OP_INDEX_SUB);
  if (!difference || !is_constant_equal(u, operand(u, op, 1 - side), 0)) return no_match();
  return to_new_op(u, op, OP_INDEX_CMP, attribute(u, op, 0), operand(u, difference, side),
                   operand(u, difference, 1 - side), NONE);
}

#define ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, opcode, operation) \
  FOLD(opcode, constants, fold_indices(u, op, operation)) \
  PATTERN(opcode, merge_constants, merge_index_constants(u, op, operation))

#define INDEX_RULES(FOLD, PATTERN) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_ADD, INTEGER_ADD) \
  FOLD(INDEX_ADD, plus_zero, right_identity(u, op, 0)) \
  FOLD(INDEX_SUB, constants, fold_indices(u, op, INTEGER_SUBTRACT)) \
  FOLD(INDEX_SUB, minus_zero, right_identity(u, op, 0)) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_MUL, INTEGER_MULTIPLY) \
  FOLD(INDEX_MUL, times_one, right_identity(u, op, 1)) \
  FOLD(INDEX_MUL, times_zero, index_times_zero(u, op)) \
  FOLD(INDEX_DIVS, constants, fold_indices(u, op, INTEGER_DIVIDE_SIGNED)) \
  FOLD(INDEX_DIVU, constants, fold_indices(u, op, INTEGER_DIVIDE_UNSIGNED)) \
  FOLD(INDEX_CEILDIVS, constants, fold_indices(u, op, INTEGER_CEIL_DIVIDE_SIGNED)) \
  FOLD(INDEX_CEILDIVU, constants, fold_indices(u, op, INTEGER_CEIL_DIVIDE_UNSIGNED)) \
  FOLD(INDEX_FLOORDIVS, constants, fold_indices(u, op, INTEGER_FLOOR_DIVIDE_SIGNED)) \
  FOLD(INDEX_REMS, constants, fold_indices(u, op, INTEGER_REMAINDER_SIGNED)) \
  FOLD(INDEX_REMU, constants, fold_indices(u, op, INTEGER_REMAINDER_UNSIGNED)) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_MAXS, INTEGER_MAXIMUM_SIGNED) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_MAXU, INTEGER_MAXIMUM_UNSIGNED) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_MINS, INTEGER_MINIMUM_SIGNED) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_MINU, INTEGER_MINIMUM_UNSIGNED) \
  FOLD(INDEX_SHL, constants, fold_indices(u, op, INTEGER_SHIFT_LEFT)) \
  FOLD(INDEX_SHRS, constants, fold_indices(u, op, INTEGER_SHIFT_RIGHT_SIGNED)) \
  FOLD(INDEX_SHRU, constants, fold_indices(u, op, INTEGER_SHIFT_RIGHT_UNSIGNED)) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_AND, INTEGER_AND) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_OR, INTEGER_OR) \
  ASSOCIATIVE_INDEX_RULES(FOLD, PATTERN, INDEX_XOR, INTEGER_XOR) \
  FOLD(INDEX_CASTS, constant, fold_index_cast(u, op, true)) \
  FOLD(INDEX_CASTU, constant, fold_index_cast(u, op, false)) \
  FOLD(INDEX_CMP, constants, decide_index_comparison(u, op, OP_INDEX_CONSTANT, left_of(u, op))) \
  FOLD(INDEX_CMP, of_extremum, index_comparison_of_extremum(u, op)) \
  FOLD(INDEX_CMP, same_operands, index_comparison_with_itself(u, op)) \
  PATTERN(INDEX_CMP, difference_is_zero, index_difference_is_zero(u, op))

RULE_SET(index, INDEX_RULES)
