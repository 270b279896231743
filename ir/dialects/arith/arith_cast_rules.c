// Casts between integers, and of bit patterns.
#include "ir/match/integer_rules.h"
#include "ir/match/rewrites.h"

IR_INLINE Value cast_input(const Unit *u, Node cast) { return operand(u, cast, 0); }
IR_INLINE uint32_t cast_input_width(const Unit *u, Node cast) {
  return element_width(u, operand_type(u, cast, 0));
}
IR_INLINE uint32_t cast_output_width(const Unit *u, Node cast) {
  return element_width(u, result_type(u, cast, 0));
}

// The choice is whether the operand is signed.
IR_LOCAL bool resized_element(const Elements *elements) {
  const Pool *pool = elements->u->pool;
  resize_integer(elements->operands[0], bit_width(pool, elements->operand_types[0]), elements->choice,
                 elements->result, bit_width(pool, elements->result_type));
  return true;
}

IR_LOCAL Outcome fold_resize(Unit *u, Node op, bool is_signed) {
  return fold_elements(u, op, resized_element, is_signed);
}

// As in mlir-opt, only scalar poison goes through.
IR_LOCAL Outcome fold_bit_pattern(Unit *u, Node op) {
  if (is_poison(u, cast_input(u, op)) && is_shaped(u->pool, result_type(u, op, 0))) return no_match();
  return fold_resize(u, op, false);
}

// extend(extend(x)) -> extend(x)
IR_LOCAL Outcome merge_extensions(Unit *u, Node op) {
  return with_operand(u, op, 0, operand_behind(u, op, opcode_of(u, op)));
}

// cast(inner(x)) -> replacement(x)
IR_LOCAL Outcome merge_casts(Unit *u, Node op, Opcode inner_opcode, Opcode replacement) {
  Node inner = defined_by(u, cast_input(u, op), inner_opcode);
  return inner ? to_new_op(u, op, replacement, NONE, cast_input(u, inner), NONE, NONE) : no_match();
}

// cast(x) -> x, if the type is the same
IR_LOCAL Outcome input_of_same_type(Unit *u, Node op, Node cast) {
  return to_value(cast && operand_type(u, cast, 0) == result_type(u, op, 0) ? cast_input(u, cast) : NONE);
}

// trunci(extend(x)) -> x or trunci(x)
IR_LOCAL Outcome truncation_undoes_extension(Unit *u, Node op) {
  Node extension = extension_of(u, cast_input(u, op));
  if (extension && cast_input_width(u, extension) > cast_output_width(u, op))
    return with_operand(u, op, 0, cast_input(u, extension));
  return input_of_same_type(u, op, extension);
}

// trunci(extend(x)) -> extend(x)
IR_LOCAL Outcome truncation_shortens_extension(Unit *u, Node op) {
  Node extension = extension_of(u, cast_input(u, op));
  if (!extension || !cast_input_width(u, extension) ||
      cast_input_width(u, extension) >= cast_output_width(u, op))
    return no_match();
  return to_new_op(u, op, opcode_of(u, extension), NONE, cast_input(u, extension), NONE, NONE);
}

// trunci(trunci(x)) -> trunci(x)
// A flag now also covers the bits that the inner op drops, so that must have promised as much. With nuw, the
// value between the two is not negative, and either promise does.
IR_LOCAL Outcome merge_truncations(Unit *u, Node op) {
  Node inner = defined_by(u, cast_input(u, op), OP_ARITH_TRUNCI);
  if (!inner) return no_match();
  int64_t flags = integer_slot(u, op, 0), inner_flags = integer_slot(u, inner, 0);
  TAKE_TURN(u);
  if (!inner_flags || !(flags & NO_UNSIGNED_WRAP))
    set_attribute(u, op, 0, flags_attribute(u->pool, flags & inner_flags));
  return with_operand(u, op, 0, cast_input(u, inner));
}

// trunci(x shrsi c) -> trunci(x shrui c), if that drops just the c bits shifted in. They are no longer signs,
// so nsw goes.
IR_LOCAL Outcome truncation_drops_signs(Unit *u, Node op) {
  Node shift = defined_by(u, cast_input(u, op), OP_ARITH_SHRSI);
  const int64_t *amount = shift ? uniform_words(u, right_of(u, shift)) : NULL;
  uint32_t width = cast_input_width(u, op);
  if (!amount || !integer_equals(width, amount, width - cast_output_width(u, op))) return no_match();
  TAKE_TURN(u);
  Value shifted = create_value(u, OP_ARITH_SHRUI, operand_type(u, op, 0), attribute(u, shift, 0),
                               left_of(u, shift), right_of(u, shift), NONE);
  return to_new_op(u, op, OP_ARITH_TRUNCI,
                   flags_attribute(u->pool, integer_slot(u, op, 0) & NO_UNSIGNED_WRAP), shifted, NONE, NONE);
}

// Whether an index was cast from an integer whose every value fits this width.
IR_LOCAL bool index_is_known_to_fit(const Unit *u, Value index, uint32_t width, bool is_signed) {
  Node from_signed = defined_by(u, index, OP_ARITH_INDEX_CAST),
       from_unsigned = defined_by(u, index, OP_ARITH_INDEX_CASTUI);
  if (from_signed) return is_signed && cast_input_width(u, from_signed) <= width;
  return from_unsigned && cast_input_width(u, from_unsigned) + is_signed <= width;
}

// index_cast(index_cast(x)) -> x, unless the type between may lose bits of x
IR_LOCAL Outcome index_cast_round_trip(Unit *u, Node op) {
  Node inner = defined_by(u, cast_input(u, op), opcode_of(u, op));
  if (!inner) return no_match();
  uint32_t between = cast_input_width(u, op);
  bool is_index = element_type(u->pool, result_type(u, op, 0)) == u->pool->index_type;
  bool lossless = between >= cast_output_width(u, op) ||
                  (is_index && index_is_known_to_fit(u, cast_input(u, inner), between,
                                                     opcode_of(u, op) == OP_ARITH_INDEX_CAST));
  return lossless ? input_of_same_type(u, op, inner) : no_match();
}

#define ARITH_CAST_RULES(FOLD, PATTERN) \
  FOLD(ARITH_EXTUI, of_extui, merge_extensions(u, op)) \
  FOLD(ARITH_EXTUI, constant, fold_resize(u, op, false), FIRST_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_EXTSI, of_extsi, merge_extensions(u, op)) \
  FOLD(ARITH_EXTSI, constant, fold_resize(u, op, true), FIRST_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_EXTSI, of_extui, merge_casts(u, op, OP_ARITH_EXTUI, OP_ARITH_EXTUI)) \
  FOLD(ARITH_TRUNCI, undoes_extension, truncation_undoes_extension(u, op)) \
  FOLD(ARITH_TRUNCI, of_trunci, merge_truncations(u, op)) \
  FOLD(ARITH_TRUNCI, constant, fold_resize(u, op, true), FIRST_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_TRUNCI, shortens_extension, truncation_shortens_extension(u, op)) \
  PATTERN(ARITH_TRUNCI, of_shrsi, truncation_drops_signs(u, op)) \
  FOLD(ARITH_INDEX_CAST, constant, fold_resize(u, op, true), FIRST_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_INDEX_CAST, round_trip, index_cast_round_trip(u, op)) \
  PATTERN(ARITH_INDEX_CAST, of_extsi, merge_casts(u, op, OP_ARITH_EXTSI, OP_ARITH_INDEX_CAST)) \
  FOLD(ARITH_INDEX_CASTUI, constant, fold_resize(u, op, false), FIRST_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_INDEX_CASTUI, round_trip, index_cast_round_trip(u, op)) \
  PATTERN(ARITH_INDEX_CASTUI, of_extui, merge_casts(u, op, OP_ARITH_EXTUI, OP_ARITH_INDEX_CASTUI)) \
  FOLD(ARITH_BITCAST, constant, fold_bit_pattern(u, op)) \
  FOLD(ARITH_BITCAST, same_type, input_of_same_type(u, op, op)) \
  PATTERN(ARITH_BITCAST, of_bitcast, merge_casts(u, op, OP_ARITH_BITCAST, OP_ARITH_BITCAST))

RULE_SET(arith_cast, ARITH_CAST_RULES)
