// Whether a value can be poison. A rule must know that before it branches on a value in more cases than the
// program did.
#pragma once

#include "ir/graph/unit.h"

// False if the value is computed from constants, induction variables and the arguments of its function, by
// ops that make no poison of their own.
IR_FUNCTION bool may_be_poison(Unit *u, Value value);
