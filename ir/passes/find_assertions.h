// PASS_FIND_ASSERTIONS looks at the ops that run whenever the unit's body does. Its remarks, in the order in
// which they would run, are the symbol of each function that is called or launched, and last the message of
// the first assertion that is known to fail.
#pragma once

#include "ir/analysis/lds/footprint.h"

// Whether the pass would find one.
IR_FUNCTION bool has_failed_assertion(Unit *u);
