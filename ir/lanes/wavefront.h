// One wavefront takes one unit through a pipeline. This is the body of the device's kernels, which the host
// also runs when it emulates them.
#pragma once

#include "ir/base/lanes.h"
#include "ir/lanes/store.h"
#include "ir/passes/pipeline.h"

// One unit of one candidate. All that it points to is in device memory.
typedef struct {
  Pool *pool;
  const Pipeline *pipeline;
  PackedUnit input;
  uint32_t anchors, candidate, growth;
  uint32_t *workspace; // Of task_workspace_words(input.size, growth), aligned to 16 bytes. It holds garbage.
  UnitReport *report;
  uint32_t *rule_counts; // Totals to which a task adds once nothing can make it start again, or NULL.
  UnitStore *store;      // Where the result goes, or NULL if only the report is wanted.
  PackedUnit result;
} Task;

// In LDS on the device.
typedef struct {
  Task task;
  Unit unit;
  Run run;
} Wavefront;

// All lanes may simplify a map at once, however small the unit or its workspace.
enum { SCRATCH_WORDS = 8192, SCRATCH_WORDS_PER_NODE = 2, LEAST_SCRATCH_WORDS = 8 * SCRATCH_WORDS };

IR_INLINE uint32_t task_scratch_words(UnitSize size, uint32_t growth) {
  uint64_t words = ((uint64_t)size.node_count * SCRATCH_WORDS_PER_NODE + SCRATCH_WORDS) * growth;
  return (uint32_t)MINIMUM(MAXIMUM(words, LEAST_SCRATCH_WORDS), 1 << 28);
}

// A workspace holds the task's rule counts, the scratch and the columns.
IR_INLINE size_t task_workspace_words(UnitSize size, uint32_t growth) {
  return (MAX_RULES + task_scratch_words(size, growth) + workspace_words(size, growth) + 3) / 4 * 4;
}

// All lanes call this, once `task` is set. It ends in a barrier, with the report and the result in place. It
// does not return if the unit is abandoned. The wavefront and the workspace may then serve another task.
LANE_FUNCTION void rewrite_task(Wavefront *wavefront);
