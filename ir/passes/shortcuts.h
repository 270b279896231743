// A step is a rewrite that gives an op another form and other operands, judging by those alone. Many ops may
// step through one long chain of definers, as extracts do through shuffles. So the states of a long run of
// steps are kept, and an op that comes to one of them goes straight to where that run ended.
#pragma once

#include "ir/graph/unit.h"

// Starts as `Shortcuts shortcuts = ZEROED;`, and takes the unit's spare order for its table.
typedef struct {
  Node op;        // The op that is stepping,
  uint32_t steps; // and how far it has come.
  Node first_of_run, last_of_run;
  Node first_valid; // Earlier states may name values that have moved.
  uint32_t mask;
} Shortcuts;

// Call this after each step. It gives false if the op has been in this state before, and so will never stop.
IR_FUNCTION bool follow_shortcut(Unit *u, Shortcuts *shortcuts, Node op);

// Call this at any other visit, and say whether it may move ops.
IR_FUNCTION void end_steps(Unit *u, Shortcuts *shortcuts, bool moves_ops);
