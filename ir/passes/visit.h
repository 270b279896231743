// One visit to one op: the step that a CPU thread and a wavefront both take, in the same order.
#pragma once

#include "ir/passes/pipeline.h"

// Takes an op off the queue and erases it if it is dead, or else applies the first rule that matches. Then
// does the same for all that this queues. `known`, unless NULL, is what match_rules would give for the op.
IR_FUNCTION void visit_op(Run *run, Node op, const Match *known);

// Visits the ops in the unit's `order`.
IR_FUNCTION void visit_in_order(Run *run);

// Applies the op's rules until none matches, and visits nothing else.
IR_FUNCTION void fold_in_place(Run *run, Node op);

// Empties the stack of revisits without visiting them.
IR_FUNCTION void forget_revisits(Unit *u);
