// Applies an evaluator to constants, element by element: scalars, splats or dense.
#pragma once

#include "ir/match/primitives.h"

// `b` is ignored by an evaluator of one operand, and `type` by any but a conversion. NONE if the operands are
// not of one type that the evaluator takes, or if it declines an element.
IR_FUNCTION Term evaluate_constants(Unit *u, uint32_t evaluator, Term a, Term b, Term type);

// The same for scalar indices, if the result does not depend on whether an index has 32 bits or 64.
IR_FUNCTION Term evaluate_indices(Unit *u, uint32_t evaluator, Term a, Term b);
