#include "ir/lanes/wavefront.h"

IR_LOCAL void begin_task(Wavefront *wavefront) {
  const Task *task = &wavefront->task;
  Unit *u = &wavefront->unit;
  begin_run(&wavefront->run, u, task->pipeline, task->anchors, task->report);
  wavefront->run.candidate = task->candidate;
  if (task->rule_counts) wavefront->run.rule_counts = task->workspace;

  uint32_t *scratch = task->workspace + MAX_RULES;
  uint32_t scratch_words = task_scratch_words(task->input.size, task->growth);
  Arena arena = {(char *)scratch, 0, scratch_words * 4, NULL};
  u->pool = task->pool;
  u->scratch = arena;
}

LANE_FUNCTION void rewrite_task(Wavefront *wavefront) {
  Task *task = &wavefront->task;
  Unit *u = &wavefront->unit;
  uint32_t counted_rules = task->rule_counts ? task->pool->rules->rule_limit : 0;
  clear_words(task->workspace, counted_rules);
  ON_LEADER
    begin_task(wavefront);
  unpack_unit(u, (uint32_t *)(u->scratch.base + u->scratch.capacity), &task->input, task->growth);
  complete_run(&wavefront->run);
  if (task->store && task->report->status == UNIT_DONE) {
    UnitSize size = measure_unit(u);
    ON_LEADER
      task->result = place_in_store(task->store, u, size);
    pack_unit(u, &task->result);
  }
  FOR_EACH (rule, 0, task->report->status == UNIT_DONE ? counted_rules : 0)
    if (task->workspace[rule]) atomic_add(&task->rule_counts[rule], task->workspace[rule]);
  barrier();
}
