// Orders of a unit's nodes in which definitions come before their uses.
#pragma once

#include "ir/graph/order.h"

// Puts the blocks of each region in the pre-order of its dominator tree, and the unreachable ones after them.
// Each block gets in `link` the place at which what it dominates ends. Unreachable ops become NODE_CYCLIC.
LANE_FUNCTION void order_by_dominance(Unit *u);

// The order of the text if that will do. Afterwards only a NODE_CYCLIC op can be used early.
LANE_FUNCTION void order_definitions_first(Unit *u);
