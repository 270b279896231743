// What canonicalization does to whole regions between its rounds. Each gives whether it changed anything.
#pragma once

#include "ir/passes/pipeline.h"

// Also ranks the blocks that stay, for the round that follows: see ir/analysis/branches.h.
IR_FUNCTION bool erase_unreachable_blocks(Unit *u);

// For these two, all blocks must be reachable.
LANE_FUNCTION bool may_have_dead_values(Unit *u);
IR_FUNCTION bool simplify_regions(Unit *u, RegionSimplify level, bool seeks_dead_values);

// The aggressive steps, for a region whose blocks are all reachable.
IR_FUNCTION bool merge_identical_blocks(Unit *u, Node region);
IR_FUNCTION bool forward_redundant_arguments(Unit *u, Node region);
