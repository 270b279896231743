// Simplifications that follow from the ranges of expressions, and so from the bounds of affine loops.
#pragma once

#include "ir/dialects/affine/application.h"

// Drops the divisions and remainders that the range of their left operand decides.
IR_FUNCTION void simplify_bounded_divisions(Unit *u, Application *application);

// Drops the results that cannot be the greatest, or the least.
IR_FUNCTION void drop_dominated_results(Unit *u, Application *application, bool greatest);
