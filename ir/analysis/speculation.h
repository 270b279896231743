// Whether an op may run where the program would not have run it.
#pragma once

#include "ir/graph/unit.h"

// Whether the op has no effect, cannot trap and ends, whatever values reach it. The ops in its regions must
// be asked about separately.
IR_FUNCTION bool is_safe_to_speculate(Unit *u, Node op);
