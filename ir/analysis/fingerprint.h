// A fingerprint is the sum of a digest of each node's facts. Those include the numbers of the node and of its
// parent, so the sum tells the tree although its terms can be added in any order.
#pragma once

#include "ir/analysis/facts.h"

// Gives each node but the constants a number in `link`, in program order. The one before it is a block's
// label, and it and those after it are the node's results.
LANE_FUNCTION void number_variables(Unit *u);

// Of all inside the root op.
LANE_FUNCTION Digest digest_body(Unit *u);
