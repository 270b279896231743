#include "ir/passes/visit.h"

enum { MAX_PIPELINE_REPEATS = 1000 };

IR_FUNCTION void begin_run(Run *run, Unit *u, const Pipeline *pipeline, uint32_t anchors,
                           UnitReport *report) {
  clear_bytes(run, sizeof *run);
  clear_bytes(report, sizeof *report);
  run->unit = u;
  run->pipeline = *pipeline;
  run->anchors = anchors;
  run->report = report;
}

IR_LOCAL void begin_pass(Run *run) {
  arena_reset(&run->unit->scratch);
  switch (run->pass->kind) {
  case PASS_CANONICALIZE: begin_canonicalization(run); return;
  case PASS_CSE: eliminate_common_subexpressions(run); return;
  case PASS_SINGLE_FOLD: fold_once(run); break;
  case PASS_FUSE_WAITS: fuse_rocdl_waits(run); break;
  case PASS_SWIZZLE: swizzle_shared_memory(run); break;
  case PASS_BIND_PARAMETERS: bind_parameters(run); break;
  case PASS_UNROLL_LOOPS: unroll_loops(run); break;
  case PASS_FIND_ASSERTIONS: find_assertions(run); break;
  case PASS_MEASURE: measure_features(run); break;
  }
  run->unit->has_dead_ops |= run->changed;
}

// Each pass is idempotent, so the repeated ones are done once all the others have run without a change.
IR_LOCAL void end_pass(Run *run) {
  forget_revisits(run->unit);
  uint32_t first = run->pipeline.repeat_first, count = run->pipeline.repeat_count,
           place = run->next_pass++ - first;
  if (place >= count) return;
  run->unchanged_passes = run->changed ? 1 : run->unchanged_passes + 1;
  run->next_pass = first + (run->unchanged_passes == count ? count : (place + 1) % count);
  if (++run->repeats / count == MAX_PIPELINE_REPEATS) run->report->status = UNIT_DIVERGED;
}

IR_FUNCTION bool advance_run(Run *run) {
  if (run->round) {
    if (end_round(run)) return true;
    end_pass(run);
  }
  while (run->next_pass < run->pipeline.pass_count && run->report->status == UNIT_DONE) {
    run->pass = &run->pipeline.passes[run->next_pass];
    run->changed = false;
    if (run->anchors >> run->pass->anchor & 1) begin_pass(run);
    if (run->round) return true;
    end_pass(run);
  }
  return false;
}

IR_FUNCTION void complete_run(Run *run) {
  while (advance_run(run)) visit_in_order(run);
}
