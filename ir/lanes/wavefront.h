// One wavefront takes one unit through a pipeline. This is the body of the device's kernels, which the host
// also runs when it emulates them.
#pragma once

#include "ir/base/lanes.h"
#include "ir/graph/packed.h"
#include "ir/passes/visit.h"

// One unit of one candidate. Offsets are in words.
typedef struct {
  UnitSize size;
  uint64_t input, workspace;
  uint32_t anchors, candidate;
} DeviceTask;

// The start of a task's workspace. It is followed by the scratch, and then by the columns.
typedef struct {
  Unit unit;
  uint32_t rule_counts[MAX_RULES];
} TaskHead;

// The argument of the kernels. All that it points to is in device memory.
typedef struct {
  Pool *pool;
  Pipeline pipeline;
  const DeviceTask *tasks;
  uint32_t task_count, growth;
  bool keeps_results;
  uint32_t *inputs, *workspaces;
  uint32_t *rule_counts; // Or NULL.

  // For each task.
  UnitReport *reports;
  UnitSize *result_sizes;
  uint8_t *is_unfinished;
  uint64_t *result_words; // These two have one more item, so that the last offset is the total.
  uint64_t *result_offsets;

  uint32_t *unfinished; // Their count, and then the tasks.
  uint32_t *results;
} Launch;

// In LDS on the device.
typedef struct {
  Lanes lanes;
  Unit unit;
  Run run;
  bool has_round;
  uint64_t depends[MAX_LANES]; // The lanes whose ops define this lane's operands.
  Match matches[MAX_LANES];
} Wavefront;

IR_FUNCTION size_t task_workspace_words(UnitSize size, uint32_t growth);

// All lanes call this. A task that is abandoned stays unfinished, with no result.
IR_FUNCTION void rewrite_task(Wavefront *wavefront, const Launch *launch, uint32_t index);

// One lane calls this, once the result offsets are known.
IR_FUNCTION void pack_task(const Launch *launch, uint32_t index);
