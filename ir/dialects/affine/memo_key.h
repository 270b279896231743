// All that simplifying an op's map looks at, as a key for ir/terms/memo.h. Kernels repeat a few maps over and
// over, on values that differ only in name.
#pragma once

#include "ir/dialects/affine/application.h"

typedef struct {
  Term key;            // NONE if the surroundings are too large or too rare to describe.
  const Value *values; // Those that the answer may use, each once.
} AffineMemoKey;

IR_FUNCTION AffineMemoKey affine_memo_key(Unit *u, Node op);

// Whether there is no need to ask: the map is simplest, and its inputs are distinct and stay as they are.
IR_FUNCTION bool is_settled_affine_op(Unit *u, Node op);
