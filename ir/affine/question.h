// All that simplifying an op's map looks at, as a question for ir/memo.h. Kernels repeat a few maps over and
// over, on values that differ only in name.
#pragma once

#include "ir/affine/application.h"

typedef struct {
  Term question;       // NONE if the surroundings are too large or too rare to describe.
  const Value *values; // Those that the answer may use, each once.
} AffineQuestion;

IR_FUNCTION AffineQuestion ask_about_affine_op(Unit *u, Node op);

// Whether there is no need to ask: the map is simplest, and its inputs are distinct and stay as they are.
IR_FUNCTION bool is_settled_affine_op(Unit *u, Node op);
