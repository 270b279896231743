// Comparisons of integers, and selection.
#include "ir/match/integer_rules.h"

// x P x -> true or false
IR_LOCAL Outcome comparison_with_itself(Unit *u, Node op) {
  return left_of(u, op) == right_of(u, op) ? to_integer(u, op, holds_for_equals(predicate_of(u, op)))
                                           : no_match();
}

// b != false -> b, b == true -> b, and extend(b) != 0 -> b, for an i1. As in mlir-opt, tensors keep their
// extension.
IR_LOCAL Outcome comparison_of_boolean(Unit *u, Node op) {
  IntegerPredicate predicate = predicate_of(u, op);
  if (predicate > PREDICATE_NE || !is_constant_equal(u, right_of(u, op), predicate == PREDICATE_EQ))
    return no_match();
  Term type = result_type(u, op, 0);
  Node extension =
      predicate == PREDICATE_NE && !is_tensor(u->pool, type) ? extension_of(u, left_of(u, op)) : NONE;
  if (extension && operand_type(u, extension, 0) == type) return to_value(operand(u, extension, 0));
  return to_value(operand_type(u, op, 0) == type ? left_of(u, op) : NONE);
}

// c P x -> x mirrored(P) c
IR_LOCAL Outcome compared_constant_to_the_right(Unit *u, Node op) {
  if (!constant_of(u, left_of(u, op)) || constant_of(u, right_of(u, op))) return no_match();
  TAKE_TURN(u);
  Value swapped[] = {right_of(u, op), left_of(u, op)};
  set_attribute(u, op, 0, i64_attribute(u->pool, mirrored_predicate(predicate_of(u, op))));
  update_from_form(u, op, u->form[op], span(swapped, 2));
  return rewritten();
}

IR_LOCAL bool compared_element(const Elements *elements) {
  *elements->result = compare_integers((IntegerPredicate)elements->choice,
                                       bit_width(elements->u->pool, elements->operand_types[0]),
                                       elements->operands[0], elements->operands[1]);
  return true;
}

IR_LOCAL Outcome fold_comparison(Unit *u, Node op) {
  return constant_of(u, left_of(u, op)) ? fold_defined_elements(u, op, compared_element, predicate_of(u, op))
                                        : no_match();
}

// extend(a) == extend(b) -> a == b, and the same for !=
IR_LOCAL Outcome equality_of_extensions(Unit *u, Node op) {
  Value a = NONE, b = NONE;
  if (!shared_extension(u, op, &a, &b) || predicate_of(u, op) > PREDICATE_NE) return no_match();
  return to_new_op(u, op, OP_ARITH_CMPI, attribute(u, op, 0), a, b, NONE);
}

IR_INLINE Value select_condition(const Unit *u, Node select) { return operand(u, select, 0); }
IR_INLINE Value select_arm(const Unit *u, Node select, bool condition) {
  return operand(u, select, 2 - condition);
}

// c ? x : x -> x
IR_LOCAL Outcome select_same_arms(Unit *u, Node op) {
  return to_value(select_arm(u, op, true) == select_arm(u, op, false) ? select_arm(u, op, true) : NONE);
}

// true ? x : y -> x, and false ? x : y -> y
IR_LOCAL Outcome select_known_condition(Unit *u, Node op) {
  const int64_t *condition =
      constant_of(u, select_condition(u, op)) ? uniform_words(u, select_condition(u, op)) : NULL;
  return to_value(condition ? select_arm(u, op, *condition) : NONE);
}

// c ? poison : y -> y, and c ? x : poison -> x
IR_LOCAL Outcome select_poison_arm(Unit *u, Node op) {
  Value x = select_arm(u, op, true), y = select_arm(u, op, false);
  return to_value(is_poison(u, x) ? y : is_poison(u, y) ? x : NONE);
}

// Whether the op gives a scalar 1 when its condition is `one_when`, and otherwise 0.
IR_LOCAL bool selects_one_or_zero(Unit *u, Node op, bool one_when) {
  return is_integer(u->pool, result_type(u, op, 0)) && is_constant_equal(u, select_arm(u, op, one_when), 1) &&
         is_constant_equal(u, select_arm(u, op, !one_when), 0);
}

// c ? true : false -> c
IR_LOCAL Outcome select_is_condition(Unit *u, Node op) {
  return to_value(result_type(u, op, 0) == u->pool->i1_type && selects_one_or_zero(u, op, true)
                      ? select_condition(u, op)
                      : NONE);
}

// x == y ? x : y -> y, and x != y ? x : y -> x
IR_LOCAL Outcome select_between_compared(Unit *u, Node op) {
  Node comparison = defined_by(u, select_condition(u, op), OP_ARITH_CMPI);
  if (operand_beside(u, comparison, select_arm(u, op, true)) != select_arm(u, op, false)) return no_match();
  IntegerPredicate predicate = predicate_of(u, comparison);
  return to_value(predicate <= PREDICATE_NE ? select_arm(u, op, predicate == PREDICATE_NE) : NONE);
}

// Each element of a dense constant from one of two others. Any kind of element will do, so it copies bytes.
IR_LOCAL Outcome select_dense(Unit *u, Node op) {
  Pool *pool = u->pool;
  Term mask = constant_of(u, select_condition(u, op));
  if (kind_of(pool, mask) != ATTRIBUTE_DENSE || is_splat(pool, mask)) return no_match();
  Term type = result_type(u, op, 0),
       arms[] = {constant_of(u, select_arm(u, op, false)), constant_of(u, select_arm(u, op, true))};
  if (kind_of(pool, arms[0]) != ATTRIBUTE_DENSE || kind_of(pool, arms[1]) != ATTRIBUTE_DENSE)
    return no_match();
  size_t size = dense_element_size(pool, element_type(pool, type)), count = term_size(pool, mask);
  char *bytes = NEW_ARRAY(&u->scratch, char, (count * size));
  for (size_t i = 0; i < count; i++) {
    Term arm = arms[((const uint8_t *)term_data(pool, mask))[i]];
    copy_bytes(bytes + i * size,
               (const char *)term_data(pool, arm) + (term_size(pool, arm) == size ? 0 : i * size), size);
  }
  return to_constant(u, op, dense_from_bytes(pool, type, bytes, count));
}

// c ? x : (c ? y : z) -> c ? x : z, and c ? (c ? x : y) : z -> c ? x : z
IR_LOCAL Outcome select_repeats_condition(Unit *u, Node op) {
  Value arms[] = {select_arm(u, op, false), select_arm(u, op, true)};
  for (uint32_t side = 0; side < 2; side++) {
    Node inner = defined_by(u, arms[side], OP_ARITH_SELECT);
    if (!inner || select_condition(u, inner) != select_condition(u, op)) continue;
    arms[side] = select_arm(u, inner, side);
    return to_new_op(u, op, OP_ARITH_SELECT, NONE, select_condition(u, op), arms[1], arms[0]);
  }
  return no_match();
}

// !c ? x : y -> c ? y : x, for a scalar c
IR_LOCAL Outcome select_negated_condition(Unit *u, Node op) {
  Node negation = defined_by(u, select_condition(u, op), OP_ARITH_XORI);
  if (!negation || !scalar_integer_of(u, right_of(u, negation)) ||
      !is_constant_equal(u, right_of(u, negation), 1))
    return no_match();
  return to_new_op(u, op, OP_ARITH_SELECT, NONE, left_of(u, negation), select_arm(u, op, false),
                   select_arm(u, op, true));
}

// c ? 1 : 0 -> extui(c), and c ? 0 : 1 -> extui(!c); an i1 needs no extension
IR_LOCAL Outcome select_one_or_zero(Unit *u, Node op) {
  if (!constant_of(u, select_arm(u, op, true))) return no_match();
  bool negates = selects_one_or_zero(u, op, false);
  if (!negates && !selects_one_or_zero(u, op, true)) return no_match();
  TAKE_TURN(u);
  Term boolean = u->pool->i1_type;
  Value bit = select_condition(u, op);
  if (negates) bit = create_value(u, OP_ARITH_XORI, boolean, NONE, bit, create_integer(u, boolean, 1), NONE);
  return result_type(u, op, 0) == boolean ? to_value(bit)
                                          : to_new_op(u, op, OP_ARITH_EXTUI, NONE, bit, NONE, NONE);
}

#define ARITH_COMPARE_RULES(FOLD, PATTERN) \
  FOLD(ARITH_CMPI, same_operands, comparison_with_itself(u, op)) \
  FOLD(ARITH_CMPI, of_boolean, comparison_of_boolean(u, op), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_CMPI, constant_to_the_right, compared_constant_to_the_right(u, op), FIRST_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_CMPI, constants, fold_comparison(u, op), FIRST_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_CMPI, of_extensions, equality_of_extensions(u, op), \
          FIRST_FROM(ARITH_EXTUI) | FIRST_FROM(ARITH_EXTSI)) \
  FOLD(ARITH_SELECT, same_arms, select_same_arms(u, op)) \
  FOLD(ARITH_SELECT, known_condition, select_known_condition(u, op), FIRST_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SELECT, poison_arm, select_poison_arm(u, op), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SELECT, is_condition, select_is_condition(u, op), LATER_FROM(ANY_CONSTANT)) \
  FOLD(ARITH_SELECT, between_compared, select_between_compared(u, op), FIRST_FROM(ARITH_CMPI)) \
  FOLD(ARITH_SELECT, dense, select_dense(u, op), FIRST_FROM(ANY_CONSTANT)) \
  PATTERN(ARITH_SELECT, repeats_condition, select_repeats_condition(u, op), LATER_FROM(ARITH_SELECT)) \
  PATTERN(ARITH_SELECT, negated_condition, select_negated_condition(u, op), FIRST_FROM(ARITH_XORI)) \
  PATTERN(ARITH_SELECT, one_or_zero, select_one_or_zero(u, op), LATER_FROM(ANY_CONSTANT))

RULE_SET(arith_compare, ARITH_COMPARE_RULES)
