#pragma once

#include "ir/lanes/launch.h"

// Does run_next_task as a wavefront of 32 or 64 lanes.
bool emulate_next_task(Taker *taker, Launch *launch, uint32_t lane_count);
