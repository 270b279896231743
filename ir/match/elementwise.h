// Folds an element-wise op whose operands are all constants: scalars, splats or dense.
#pragma once

#include "ir/match/rule.h"

enum { MAX_ELEMENTWISE_OPERANDS = 3 };

// One element of each operand and of the result, as the words of an integer or float attribute
// (ir/terms/pool.h). They are words, not terms, so that a large constant does not fill the pool.
typedef struct {
  Unit *u;
  Node op;
  uint32_t choice; // The caller's.
  const int64_t *operands[MAX_ELEMENTWISE_OPERANDS];
  Term operand_types[MAX_ELEMENTWISE_OPERANDS], result_type;
  int64_t *result; // The function fills every word. Bits past the width are then put right.
} Elements;

// Gives false if the op must stay.
typedef bool ElementFunction(const Elements *elements);

// The attribute of `type` that `function` makes from these attributes, which have its shape. NONE if one of
// them is not made of integers or floats, or if the function declines an element.
IR_FUNCTION Term map_elements(Unit *u, Node op, Span attributes, Term type, ElementFunction *function,
                              uint32_t choice);

// The same on the operands of an op that has one result. Poison does not fold.
IR_FUNCTION Outcome fold_defined_elements(Unit *u, Node op, ElementFunction *function, uint32_t choice);

// The same, but any operand that is poison makes the result poison, whatever the others are.
IR_INLINE Outcome fold_elements(Unit *u, Node op, ElementFunction *function, uint32_t choice) {
  Span operands = operands_of(u, op);
  bool all_constant = true;
  for (uint32_t i = 0; i < operands.count; i++) {
    if (is_poison(u, operands.at[i])) return to_poison(u, op);
    all_constant &= constant_of(u, operands.at[i]) != NONE;
  }
  return all_constant ? fold_defined_elements(u, op, function, choice) : no_match();
}
