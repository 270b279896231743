// The CPU back end.
#pragma once

#include "host/engine/batch.h"

// `tasks` may be NULL for the first `count` of the batch.
void run_on_cpu(Context *context, const Batch *batch, const BatchOptions *options, const uint32_t *tasks,
                uint32_t count);
