// Folds that follow from an op's traits.
#include "ir/match/primitives.h"

// c op x -> x op c
NATIVE(constant_to_the_right) {
  if (operand_count(u, op) != 2 || successor_count(u, op)) return no_match();
  Value left = operand(u, op, 0), right = operand(u, op, 1);
  if (!has_trait(u, owner_of(u, left), CONSTANT) || has_trait(u, owner_of(u, right), CONSTANT) ||
      !has_trait(u, op, COMMUTATIVE))
    return no_match();
  // The text of an unknown op may spell each operand's type in a place of its own.
  if (!may_be_same_type(u->pool, type_of(u, left), type_of(u, right))) return no_match();
  Value swapped[] = {right, left};
  Description d = ZEROED;
  return to_form(u, &d, u->form[op], span(swapped, 2));
}
