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
  bool has_one_type = may_be_same_type(u->pool, type_of(u, left), type_of(u, right));
  if (!has_one_type && opcode_of(u, op) == OP_UNKNOWN) return no_match();
  Value swapped[] = {right, left};
  Description d = ZEROED;
  if (has_one_type) return to_form(u, &d, u->form[op], span(swapped, 2));
  // Such an op broadcasts its operands, as tosa.add does.
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  Term types[] = {operand_type(u, op, 1), operand_type(u, op, 0)};
  parts.operand_types = span(types, 2);
  return to_form(u, &d, intern_form(u->pool, &u->scratch, &parts), span(swapped, 2));
}
