// PASS_FIND_ASSERTIONS looks at the ops that run whenever the unit's body does. Its remarks, in the order in
// which they would run, are the symbol of each function that is called or launched, and last the message of
// the first assertion that is known to fail.
#pragma once

#include "ir/graph/unit.h"

// The symbol that an op calls or launches, or NONE.
IR_INLINE Term callee_of(const Unit *u, Node op) {
  return opcode_of(u, op) == OP_FUNC_CALL         ? attribute(u, op, 0)
         : opcode_of(u, op) == OP_GPU_LAUNCH_FUNC ? attribute(u, op, SEGMENT_SIZES + 1)
                                                  : NONE;
}
