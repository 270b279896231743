// PASS_FIND_ASSERTIONS looks at the ops that run whenever the unit's body does. Its remarks, in the order in
// which they would run, are the symbol of each function that is called or launched, and last the message of
// the first assertion that is known to fail, or the first fault.
#pragma once

#include "ir/analysis/lds/footprint.h"

// Among the pass's options: also look for divisions by zero, negative sizes, and loops that were to be
// unrolled.
enum { FINDS_FAULTS };

// A fault is an array of two strings. It has a third member if it spoils the unit even where it never runs.
enum { FAULT_OP, FAULT_PROBLEM, FAULT_IS_ANYWHERE };

// Whether the pass would find an assertion that fails.
IR_FUNCTION bool has_failed_assertion(Unit *u);
