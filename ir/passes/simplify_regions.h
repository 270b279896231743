// What canonicalization does to whole regions between its rounds. Each gives whether it changed anything.
#pragma once

#include "ir/passes/pipeline.h"

IR_FUNCTION bool erase_unreachable_blocks(Unit *u);
IR_FUNCTION bool simplify_regions(Unit *u, RegionSimplify level);
