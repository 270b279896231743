// One launch of the rewrite kernel. Each wavefront takes one workspace, and then one task after another. The
// tasks come largest first, so the workspace that is made for task `i` also holds any later one.
#pragma once

#include "ir/lanes/wavefront.h"

typedef struct {
  uint32_t number; // Where its report and its result go.
  uint32_t unit, candidate;
} DeviceTask;

// This lies in device memory, and so does all that it points to.
typedef struct {
  Pipeline pipeline;
  const PackedUnit *units;
  const uint32_t *anchors; // Of each unit.
  const DeviceTask *tasks;
  uint32_t task_count;
  uint32_t growth; // A task gets less only if its workspace is too small for this.
  uint32_t *workspaces;
  const uint64_t *workspace_starts; // In words, for each wavefront, and then the end.
  uint32_t *rule_counts;            // Or NULL.

  // By the tasks' numbers. The second is NULL if only the reports are wanted.
  UnitReport *reports;
  PackedUnit *results;

  // For each task that was taken, its index << 32, with a bit for each UnitStatus that kept it from
  // finishing.
  uint64_t *outcomes;

  // The kernel changes the rest.
  Pool pool;
  UnitStore store;
  uint64_t taken; // Workspaces << 32 | tasks. They share a word so that no task comes before its workspace.
  uint32_t finished;
} Launch;

// What a wavefront keeps from task to task, in LDS on the device. `has_workspace` starts false.
typedef struct {
  Wavefront wavefront;
  bool has_workspace;
  uint32_t workspace, index;
  uint64_t *outcome;
} Taker;

// All lanes call this. It gives false once no task is left, and does not return if the unit is abandoned.
LANE_FUNCTION bool run_next_task(Taker *taker, Launch *launch);

// Several lanes may call this at once.
IR_INLINE void note_unfinished(const Taker *taker, UnitStatus why) { atomic_or(taker->outcome, 1ULL << why); }
