// What every back end asks about the tasks of a batch.
#pragma once

#include "host/engine/batch.h"

// A unit's workspace starts at this many times its size.
enum { FIRST_GROWTH = 2 };

static inline const PackedUnit *task_unit(const Batch *batch, uint32_t task) { return &batch->units[task]; }

static inline uint32_t task_candidate(const Batch *batch, uint32_t task) {
  return batch->unit_candidates ? batch->unit_candidates[task] : 0;
}

// Where a task's result of this size goes.
static inline PackedUnit place_result(const Batch *batch, uint32_t task, UnitSize size) {
  const PackedUnit *unit = task_unit(batch, task);
  if (!batch->storage && packed_words(size) <= packed_words(unit->size))
    return (PackedUnit){size, unit->words};
  return allocate_packed(batch->storage ? batch->storage : batch->storages[task], size);
}
