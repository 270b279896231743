#include "ir/passes/phases.h"

enum { MAX_PIPELINE_REPEATS = 1000 };

IR_LOCAL void run_pass_on_one_lane(Run *run) {
  switch (run->pass->kind) {
  case PASS_FUSE_WAITS: fuse_rocdl_waits(run); break;
  case PASS_SWIZZLE: swizzle_shared_memory(run); break;
  case PASS_BIND_PARAMETERS: bind_parameters(run); break;
  case PASS_UNROLL_LOOPS: unroll_loops(run); break;
  case PASS_FIND_ASSERTIONS: find_assertions(run); break;
  case PASS_HOIST_INVARIANTS: hoist_loop_invariants(run); break;
  case PASS_RECONCILE_CASTS: reconcile_casts(run); break;
  case PASS_STRIP_LOCATIONS: strip_locations(run); break;
  default: break;
  }
  run->unit->has_dead_ops |= run->changed;
}

LANE_STEP void run_pass(Run *run) {
  switch (run->pass->kind) {
  case PASS_CANONICALIZE: canonicalize_unit(run); break;
  case PASS_CSE: eliminate_common_subexpressions(run); break;
  case PASS_SINGLE_FOLD: fold_once(run); break;
  case PASS_MEASURE: measure_features(run); break;
  default:
    link_uses(run->unit);
    ON_LEADER
      run_pass_on_one_lane(run);
  }
}

// Each pass is idempotent, so the repeated ones are done once all the others have run without a change.
LANE_FUNCTION void complete_run(Run *run) {
  uint32_t first = run->pipeline.repeat_first, count = run->pipeline.repeat_count, repeats = 0, unchanged = 0;
  for (uint32_t next = 0; next < run->pipeline.pass_count && run->report->status == UNIT_DONE;) {
    ON_LEADER {
      run->pass = &run->pipeline.passes[next];
      run->changed = run->unit->has_constant_table = false;
      arena_reset(&run->unit->scratch);
    }
    if (run->anchors >> run->pass->anchor & 1) run_pass(run);
    uint32_t place = next++ - first;
    if (place >= count) continue;
    unchanged = run->changed ? 1 : unchanged + 1;
    next = first + (unchanged == count ? count : (place + 1) % count);
    if (++repeats / count == MAX_PIPELINE_REPEATS)
      ON_LEADER
        run->report->status = UNIT_DIVERGED;
  }
}
