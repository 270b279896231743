// Decides comparisons of indices, if they come out the same for 32 bits and for 64.
#include "ir/match/integer_rules.h"

enum { NARROW_INDEX = 32, WIDE_INDEX = 64 };

IR_LOCAL Outcome to_index_boolean(Unit *u, bool value) {
  return to_constant_form(
      constant_form_as(u->pool, OP_INDEX_BOOL_CONSTANT, bool_attribute(u->pool, value), u->pool->i1_type));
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
NATIVE(index_comparison_of_extremum) {
  Node extremum = defining_op(u, left_of(u, op));
  Opcode opcode = opcode_of(u, extremum);
  if (opcode != OP_INDEX_MINS && opcode != OP_INDEX_MAXS && opcode != OP_INDEX_MINU &&
      opcode != OP_INDEX_MAXU)
    return no_match();
  return decide_index_comparison(u, op, opcode, right_of(u, extremum));
}

NATIVE(compare_index_constants) { return decide_index_comparison(u, op, OP_INDEX_CONSTANT, left_of(u, op)); }
