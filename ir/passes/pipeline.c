#include "ir/passes/visit.h"

enum { MAX_PIPELINE_REPEATS = 1000 };

IR_FUNCTION void add_remark(Run *run, Term remark) {
  Unit *u = run->unit;
  List remarks = list_copy(&u->scratch, term_children(u->pool, run->report->remarks));
  list_add(&u->scratch, &remarks, remark);
  run->report->remarks = array_attribute(u->pool, list_span(remarks));
}

// Gives whether the pass changed anything.
IR_LOCAL bool run_pass(Run *run, const Pass *pass, uint32_t anchors) {
  if (run->report->status != UNIT_DONE || !(anchors >> pass->anchor & 1)) return false;
  run->pass = pass;
  run->changed = false;
  arena_reset(&run->unit->scratch);
  switch (pass->kind) {
  case PASS_CANONICALIZE: canonicalize(run); break;
  case PASS_SINGLE_FOLD: fold_once(run); break;
  case PASS_CSE: eliminate_common_subexpressions(run); break;
  case PASS_FUSE_WAITS: fuse_rocdl_waits(run); break;
  case PASS_SWIZZLE: swizzle_shared_memory(run); break;
  case PASS_BIND_PARAMETERS: bind_parameters(run); break;
  case PASS_MEASURE: measure_features(run); break;
  }
  if (run->changed && pass->kind != PASS_CANONICALIZE && pass->kind != PASS_CSE)
    run->unit->has_dead_ops = true;
  forget_revisits(run->unit);
  return run->changed;
}

// Each pass is idempotent, so the unit is stable once all the others have run without a change.
IR_LOCAL void repeat_passes(Run *run, const Pass *passes, uint32_t count, uint32_t anchors) {
  for (uint32_t step = 0, unchanged = 0; unchanged < count; step++) {
    if (step / count == MAX_PIPELINE_REPEATS) run->report->status = UNIT_DIVERGED;
    unchanged = run_pass(run, &passes[step % count], anchors) ? 1 : unchanged + 1;
  }
}

IR_FUNCTION void run_pipeline(Run *run, const Pipeline *pipeline, uint32_t anchors) {
  for (uint32_t i = 0; i < pipeline->pass_count;)
    if (i == pipeline->repeat_first && pipeline->repeat_count) {
      repeat_passes(run, &pipeline->passes[i], pipeline->repeat_count, anchors);
      i += pipeline->repeat_count;
    } else {
      run_pass(run, &pipeline->passes[i++], anchors);
    }
}
