#include "host/engine/batch.h"

#include "host/dialects/rules/compiler.h"
#include "host/engine/cpu.h"
#include "host/engine/devices.h"
#include "host/engine/module_passes/module_passes.h"

static void run_device_work(void *work) { run_on_device(work); }

static void run_on_gpu(const DeviceWork *work) {
  BatchTotals *totals = work->options->totals;
  Failure failure;
  choose_fates(work);
  if (totals) __atomic_fetch_add(&totals->batches_on_gpu, 1, __ATOMIC_RELAXED);
  bool succeeded = attempt(run_device_work, (void *)work, &failure);
  if (totals) __atomic_fetch_sub(&totals->batches_on_gpu, 1, __ATOMIC_RELAXED);
  if (succeeded) return;
  end_session(work->context);
  accept_gpu_failure(work->options, &failure);
}

void run_batch(Context *context, const Batch *batch, const BatchOptions *options) {
  uint32_t count = batch->unit_count;
  uint64_t ops = 0;
  for (uint32_t i = 0; i < batch->unit_count; i++) ops += batch->units[i].size.node_count;
  const Gpu *gpu = gpu_for_batch(options, count, ops);
  if (!gpu) {
    count_cpu_tasks(context, batch, options, count);
    run_on_cpu(context, batch, options, NULL, count);
    return;
  }
  Arena *lists = &context->batch_scratch, mark = *lists;
  DeviceWork work = {context,
                     gpu,
                     batch,
                     options,
                     count,
                     largest_unit_for_gpu(options, ops),
                     NEW_ARRAY(lists, uint8_t, count)};
  run_on_gpu(&work);
  finish_on_cpu(&work, lists);
  arena_rewind(lists, &mark);
}

static void add_to_report(Context *context, UnitReport *report, const UnitReport *later) {
  uint32_t rounds = report->rounds;
  Term remarks = report->remarks;
  *report = *later;
  report->rounds += rounds;
  if (!remarks || report->status != UNIT_DONE) return;
  List all = list_copy(&context->batch_scratch, term_children(&context->pool, remarks));
  list_extend(&context->batch_scratch, &all, term_children(&context->pool, later->remarks));
  report->remarks = array_attribute(&context->pool, list_span(all));
}

void rewrite_units(Context *context, const UnitInModule *units, uint32_t count, const BatchOptions *options) {
  Arena *scratch = &context->batch_scratch, mark = *scratch;
  ModuleUnit **sources = NEW_ARRAY(scratch, ModuleUnit *, count);
  PackedUnit *packed = NEW_ARRAY(scratch, PackedUnit, count);
  uint32_t *anchors = NEW_ARRAY(scratch, uint32_t, count);
  Arena **storages = NEW_ARRAY(scratch, Arena *, count);
  Batch batch = {packed, anchors, .reports = NEW_ARRAY(scratch, UnitReport, count),
                 .results = NEW_ZEROED(scratch, PackedUnit, count), .storages = storages};
  for (uint32_t i = 0; i < count; i++) {
    ModuleUnit *unit = &units[i].module->units[units[i].unit];
    if (!unit->packed.words || unit->report.status != UNIT_DONE) continue;
    sources[batch.unit_count] = unit;
    packed[batch.unit_count] = unit->packed;
    anchors[batch.unit_count] = unit->anchors;
    storages[batch.unit_count++] = &units[i].module->storage;
  }
  if (batch.unit_count) run_batch(context, &batch, options);
  for (uint32_t i = 0; i < batch.unit_count; i++) {
    add_to_report(context, &sources[i]->report, &batch.reports[i]);
    if (batch.reports[i].status == UNIT_DONE) sources[i]->packed = batch.results[i];
  }
  arena_rewind(scratch, &mark);
}

// The passes between two module passes are one batch.
void rewrite_modules(Context *context, Module *const *modules, uint32_t count, const BatchOptions *options) {
  size_t most = 0;
  for (uint32_t i = 0; i < count; i++) most += modules[i]->unit_count;
  arena_clear(&context->batch_scratch);
  UnitInModule *units = NEW_ARRAY(&context->batch_scratch, UnitInModule, most), *next = units;
  for (uint32_t i = 0; i < count; i++)
    for (uint32_t unit = 0; unit < modules[i]->unit_count; unit++) {
      modules[i]->units[unit].report = (UnitReport){UNIT_DONE};
      *next++ = (UnitInModule){modules[i], unit};
    }
  Pipeline stage = *options->pipeline;
  BatchOptions stage_options = *options;
  stage_options.pipeline = &stage;
  for (const Pass *end = stage.passes + stage.pass_count; stage.passes < end;
       stage.passes += stage.pass_count) {
    Pass *pass = stage.passes;
    stage.pass_count = 1;
    if (pass->kind == PASS_INLINE) {
      inline_functions(context, modules, count, pass, options);
    } else if (pass->kind == PASS_SYMBOL_DCE) {
      for (uint32_t i = 0; i < count; i++) remove_dead_symbols(context, modules[i], pass);
    } else {
      while (++pass < end && !is_module_pass(pass->kind)) stage.pass_count++;
      rewrite_units(context, units, (uint32_t)most, &stage_options);
    }
  }
}

bool describe_unit_failure(const Pool *pool, const UnitReport *report, Buffer *message) {
  if (report->status == UNIT_DONE) return false;
  uint32_t recent = MINIMUM(report->rewrites, RECENT_RULES), named = 0;
  if (report->status == UNIT_FAULTED) {
    Text text = term_text(pool, report->remarks);
    buffer_format(message, "%.*s", (int)text.length, text.at);
    return true;
  }
  buffer_format(message, "the rewrites do not converge; the rules that kept firing:");
  for (uint32_t number = 1; number < pool->rules->rule_limit; number++) {
    uint32_t i = 0;
    while (i < recent && report->recent_rules[i] != number) i++;
    if (i == recent) continue;
    buffer_append_string(message, named++ ? ", " : " ");
    buffer_format(message, "%s", rule_name(pool->rules, number));
  }
  return true;
}
