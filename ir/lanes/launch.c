#include "ir/lanes/launch.h"

IR_LOCAL void take_next_task(Taker *taker, Launch *launch) {
  uint64_t taken = atomic_add_wide(&launch->taken, taker->has_workspace ? 1 : 1ULL << 32 | 1);
  if (!taker->has_workspace) taker->workspace = (uint32_t)(taken >> 32);
  taker->has_workspace = true;
  taker->index = (uint32_t)taken;
  if (taker->index >= launch->task_count) return;
  taker->outcome = &launch->outcomes[taker->index];
  *taker->outcome = (uint64_t)taker->index << 32;

  const DeviceTask *next = &launch->tasks[taker->index];
  const uint64_t *start = &launch->workspace_starts[taker->workspace];
  Task *task = &taker->wavefront.task;
  task->pool = &launch->pool;
  task->pipeline = &launch->pipeline;
  task->input = launch->units[next->unit];
  task->anchors = launch->anchors[next->unit];
  task->candidate = next->candidate;
  task->workspace = launch->workspaces + start[0];
  task->report = &launch->reports[next->number];
  task->rule_counts = launch->rule_counts;
  task->store = launch->results ? &launch->store : NULL;
  task->growth = launch->growth;
  while (task_workspace_words(task->input.size, task->growth) > start[1] - start[0])
    if (!(task->growth /= 2)) unit_overflow(&taker->wavefront.unit);
}

IR_LOCAL void record_outcome(const Taker *taker, Launch *launch) {
  const Task *task = &taker->wavefront.task;
  if (task->report->status != UNIT_DONE) {
    note_unfinished(taker, task->report->status);
    return;
  }
  if (launch->results) launch->results[launch->tasks[taker->index].number] = task->result;
  atomic_add(&launch->finished, 1);
}

LANE_FUNCTION bool run_next_task(Taker *taker, Launch *launch) {
  ON_LEADER
    take_next_task(taker, launch);
  if (taker->index >= launch->task_count) return false;
  rewrite_task(&taker->wavefront);
  ON_LEADER
    record_outcome(taker, launch);
  return true;
}
