// The CPU back end, which also runs the emulated wavefronts.
#pragma once

#include "host/driver/batch.h"

// `lanes` is 0 for plain threads. `tasks` may be NULL for all of the batch.
void run_on_cpu(Context *context, const Batch *batch, const BatchOptions *options, uint32_t lanes,
                const uint32_t *tasks, uint32_t count);

// Where a task's result of this size goes.
PackedUnit place_result(const Batch *batch, uint32_t task, UnitSize size);
