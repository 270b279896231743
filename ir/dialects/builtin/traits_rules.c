// Folds that follow from an op's traits.
#include "ir/match/rule.h"

// c op x -> x op c
IR_LOCAL Outcome constant_to_the_right(Unit *u, Node op) {
  if (operand_count(u, op) != 2) return no_match();
  Value left = operand(u, op, 0), right = operand(u, op, 1);
  if (!has_trait(u, owner_of(u, left), CONSTANT) || has_trait(u, owner_of(u, right), CONSTANT) ||
      !has_trait(u, op, COMMUTATIVE))
    return no_match();
  // The text of an unknown op may spell each operand's type in a place of its own.
  if (!may_be_same_type(u->pool, type_of(u, left), type_of(u, right))) return no_match();
  TAKE_TURN(u);
  Value swapped[] = {right, left};
  update_from_form(u, op, u->form[op], span(swapped, 2));
  return rewritten();
}

#define TRAIT_RULES(FOLD, PATTERN) \
  FOLD(ANY_COMMUTATIVE, constant_to_the_right, constant_to_the_right(u, op), FIRST_FROM(ANY_CONSTANT))

RULE_SET(traits, TRAIT_RULES)
