// What one launch of the rewrite kernel is given, and how its wavefronts take their tasks.
#pragma once

#include "ir/lanes/wavefront.h"

// Offsets are in words.
typedef struct {
  UnitSize size;
  uint64_t input, workspace;
  uint32_t anchors, candidate;
} DeviceTask;

// All that it points to is in device memory.
typedef struct {
  Pool *pool;
  Pipeline pipeline;
  const DeviceTask *tasks;
  uint32_t task_count, growth;
  uint32_t *inputs, *workspaces;
  uint32_t *rule_counts; // Or NULL.
  UnitStore *store;      // Or NULL.

  // For each task.
  UnitReport *reports;
  PackedUnit *results;
} Launch;

// All lanes call this.
IR_FUNCTION void run_block(Wavefront *wavefront, const Launch *launch, uint32_t index);
