#include "host/engine/identity.h"
#include "host/support/callbacks.h"
#include "host/support/clock.h"
#include "host/sweep/sweep.h"
#include "ir/passes/parameters.h"

enum {
  BATCH_OPS_PER_THREAD =
      1 << 22, // A fraction of a second, so that the progress moves and a signal is heeded.
  BATCH_OPS_ON_GPU = 1 << 28,
  BATCH_OPS_WITH_RESULTS = 1 << 22,
  MOST_BATCH_TASKS = 1 << 18,
  MOST_CPU_BATCH_TASKS = 1 << 15,
  MOST_NEW_POOL_WORDS = 1 << 24,
};

#define SCREENS_SHARE 0.25 // Of the progress bar.

void heed_cancel(const Sweep *sweep) {
  if (sweep->job) fail_if_cancelled(&sweep->job->callbacks);
}

void load_template(Sweep *sweep) {
  ReadOptions options = read_options(&sweep->options);
  options.file_name = sweep->path;
  sweep->inputs = (UnitList){0};
  free_template(&sweep->source);
  sweep->source.context = require_context(sweep->options.dialects);
  read_template(&sweep->source, &sweep->text, &options, &sweep->space);
}

static void make_pipeline(Sweep *sweep) {
  WavefoldPipeline *pipeline = &sweep->pipeline;
  Term table = make_parameter_table(&sweep->source, &sweep->space);
  free_pipeline(pipeline);
  *pipeline = (WavefoldPipeline){0};
  add_pass(pipeline, PASS_BIND_PARAMETERS)->options[PARAMETER_TABLE] = (int32_t)table;
  pipeline->pipeline.repeat_first = pipeline->pipeline.pass_count;
  pipeline->pipeline.repeat_count = 2;
  add_pass(pipeline, PASS_CANONICALIZE);
  add_pass(pipeline, PASS_CSE);
  add_pass(pipeline, PASS_FIND_ASSERTIONS);
  add_pass(pipeline, PASS_MEASURE)->options[MEASURED_CHIPSET] = sweep->chipset;
  sweep->run.pipeline = &pipeline->pipeline;
}

void prepare_candidates(Sweep *sweep) {
  SweepTemplate *source = &sweep->source;
  Module *module = &source->module;
  make_pipeline(sweep);
  BatchOptions once = {sweep->run.pipeline, DEVICE_CPU, sweep->run.threads};
  for (uint32_t i = 0; i < module->unit_count; i++) module->units[i].anchors = !source->units[i].arguments;
  rewrite_modules(source->context, &module, 1, &once);
  uint32_t failed = find_failed_unit(source->context, module, &sweep->scratch);
  if (failed != NO_UNIT)
    fail(FAILURE_FAULT, sweep->text.at + module->units[failed].position, "%s", sweep->scratch.at);
  PackedUnit *inputs = NEW_ARRAY(&source->storage, PackedUnit, source->varying.count);
  for (uint32_t i = 0; i < source->varying.count; i++)
    inputs[i] = module->units[source->varying.at[i]].packed;
  sweep->visits = NEW_ZEROED(&source->storage, uint32_t, module->unit_count);
  sweep->screens = make_screens(source);
  sweep->fresh_pool_words = source->context->pool.used;
  sweep->inputs = (UnitList){inputs, source->varying.count};
}

static UnitList inputs_for(const Sweep *sweep, Purpose purpose) {
  return purpose == TO_SCREEN ? sweep->screens : sweep->inputs;
}

static uint64_t count_nodes(UnitList units) {
  uint64_t nodes = 1;
  for (uint32_t i = 0; i < units.count; i++) nodes += units.at[i].size.node_count;
  return nodes;
}

uint32_t candidates_per_batch(const Sweep *sweep, Purpose purpose) {
  UnitList units = inputs_for(sweep, purpose);
  bool on_gpu = choose_device(&sweep->run, 0) == DEVICE_GPU;
  uint64_t ops = purpose == TO_PRINT ? BATCH_OPS_WITH_RESULTS
                 : on_gpu            ? BATCH_OPS_ON_GPU
                                     : (uint64_t)BATCH_OPS_PER_THREAD * sweep->run.threads,
           tasks = on_gpu ? MOST_BATCH_TASKS : MOST_CPU_BATCH_TASKS;
  return (uint32_t)MAXIMUM(MINIMUM(ops / count_nodes(units), tasks / MAXIMUM(units.count, 1)), 1);
}

// The pool keeps the constants and types of every candidate, so a long sweep starts it afresh now and then.
static void renew_context(Sweep *sweep) {
  uint32_t fresh = sweep->fresh_pool_words;
  if (!sweep->inputs.at || sweep->source.context->pool.used - fresh > MAXIMUM(fresh, MOST_NEW_POOL_WORDS)) {
    load_template(sweep);
    prepare_candidates(sweep);
  }
  settle_pool(&sweep->source.context->pool);
}

void run_candidates(Sweep *sweep, const uint32_t *places, uint32_t first, uint32_t count, Purpose purpose) {
  heed_cancel(sweep);
  renew_context(sweep);
  Arena *storage = &sweep->current.storage;
  arena_clear(storage);
  UnitList inputs = inputs_for(sweep, purpose);
  uint32_t units = inputs.count, *candidates = NEW_ARRAY(storage, uint32_t, count),
           *anchors = NEW_ARRAY(storage, uint32_t, units);
  for (uint32_t i = 0; i < count; i++) candidates[i] = candidate_at(sweep, places ? places[i] : first + i);
  for (uint32_t i = 0; i < units; i++) anchors[i] = 1;
  sweep->current.batch =
      (Batch){inputs.at,
              anchors,
              units,
              candidates,
              count,
              .reports = NEW_ARRAY(storage, UnitReport, (size_t)units * count),
              .results = purpose == TO_PRINT ? NEW_ARRAY(storage, PackedUnit, (size_t)units * count) : NULL,
              .storage = storage};
  double start = seconds_now();
  run_batch(sweep->source.context, &sweep->current.batch, &sweep->run);
  sweep->funnel.totals.rewrite_seconds += seconds_now() - start;
}

void select_from_batch(Sweep *sweep, uint32_t index) {
  const Batch *batch = &sweep->current.batch;
  for (uint32_t i = 0, task = index * batch->unit_count; i < batch->unit_count; i++, task++) {
    ModuleUnit *unit = &sweep->source.module.units[sweep->source.varying.at[i]];
    unit->report = batch->reports[task];
    unit->packed =
        batch->results && unit->report.status == UNIT_DONE ? batch->results[task] : sweep->inputs.at[i];
  }
}

// The message of an assertion that fails whenever some entry runs, in it or in what it always calls; or NONE.
static Term find_failed_assertion(Sweep *sweep) {
  List *reached = &sweep->reached;
  const SweepTemplate *source = &sweep->source;
  const Pool *pool = &source->context->pool;
  reached->count = 0;
  list_extend(&sweep->lists, reached, list_span(source->entries));
  sweep->visit++;
  for (uint32_t i = 0; i < reached->count; i++) {
    uint32_t unit = reached->at[i];
    if (unit == NO_UNIT || sweep->visits[unit] == sweep->visit) continue;
    sweep->visits[unit] = sweep->visit;
    Span remarks = term_children(pool, source->module.units[unit].report.remarks);
    for (const Term *remark = remarks.at; remark < remarks.at + remarks.count; remark++) {
      if (kind_of(pool, *remark) == ATTRIBUTE_STRING) return *remark;
      if (kind_of(pool, *remark) == ATTRIBUTE_SYMBOL)
        list_add(&sweep->lists, reached, resolve_symbol(source, unit, *remark));
    }
  }
  return NONE;
}

static Limit make_limit(Sweep *sweep, Feature feature, WavefoldFate fate, const uint64_t *most) {
  if (!most) return (Limit){feature, UINT64_MAX};
  sweep->scratch.length = 0;
  buffer_format(&sweep->scratch, "%s exceeds the limit of %llu", feature_rows[feature].name,
                (unsigned long long)*most);
  return (Limit){feature, *most, add_reason(sweep, fate, text_of(sweep->scratch.at))};
}

static void judge_candidate(Sweep *sweep, uint32_t place) {
  Context *context = sweep->source.context;
  Verdict *verdict = &sweep->verdicts[place];
  if (find_failed_unit(context, &sweep->source.module, &sweep->scratch) != NO_UNIT) {
    reset_verdict(
        sweep, place,
        add_reason(sweep, WAVEFOLD_REJECTED_BY_ERROR, text_span(sweep->scratch.at, sweep->scratch.length)));
    return;
  }
  for (uint32_t i = 0; i < sweep->source.entries.count; i++)
    sweep->source.module.units[sweep->source.entries.at[i]].report.features.is_entry = true;
  Features features = module_features(context, &sweep->source.module, sweep->options.ignore_names);
  sweep->fingerprints[place] = features.fingerprint;
  verdict->reason = 0;
  memcpy(verdict->values, features.values, sizeof features.values);
  Term message = find_failed_assertion(sweep);
  if (message)
    verdict->reason = add_reason(sweep, WAVEFOLD_REJECTED_BY_ASSERT, term_text(&context->pool, message));
  for (const Limit *limit = sweep->limits;
       limit < sweep->limits + COUNT_OF(sweep->limits) && !verdict->reason; limit++)
    if (verdict->values[limit->feature] > limit->most)
      verdict->reason = verdict->values[limit->feature] == UNKNOWN_COUNT
                            ? add_unknown_reason(sweep, limit->feature)
                            : limit->reason;
}

// What a module is depends on more than the reports of its units, if names are ignored or units may vanish.
static Purpose purpose_to_measure(const Sweep *sweep) {
  const Module *module = &sweep->source.module;
  for (uint32_t i = 0; i < module->unit_count; i++)
    if (module->units[i].parent != NO_UNIT && sweep->source.units[module->units[i].parent].arguments)
      return TO_PRINT;
  return sweep->options.ignore_names ? TO_PRINT : TO_MEASURE;
}

static void show_progress(Sweep *sweep, double done, uint32_t decided) {
  const WavefoldCallbacks *callbacks = &sweep->job->callbacks;
  double now = seconds_now();
  if (!callbacks->progress || now - sweep->last_progress < PROGRESS_SECONDS) return;
  sweep->last_progress = now;
  callbacks->progress(callbacks->user,
                      &(WavefoldSummary){done, .modules = decided, .seconds = now - sweep->start});
}

static bool fails_screen(const Sweep *sweep, uint32_t index) {
  const Batch *batch = &sweep->current.batch;
  const Pool *pool = &sweep->source.context->pool;
  for (uint32_t task = index * batch->unit_count; task < (index + 1) * batch->unit_count; task++) {
    const UnitReport *report = &batch->reports[task];
    if (report->status == UNIT_DONE &&
        kind_of(pool, term_child(pool, report->remarks, 0)) == ATTRIBUTE_STRING)
      return true;
  }
  return false;
}

// Leaves the places of those that pass in `survivors`, and gives their count.
static uint32_t screen_candidates(Sweep *sweep) {
  uint32_t passed = 0;
  sweep->screened =
      add_reason(sweep, WAVEFOLD_REJECTED_BY_ASSERT, text_of("an assertion about the parameters fails"));
  for (uint32_t done = 0, count = 0; done < sweep->count; done += count) {
    count = MINIMUM(candidates_per_batch(sweep, TO_SCREEN), sweep->count - done);
    run_candidates(sweep, NULL, done, count, TO_SCREEN);
    for (uint32_t i = 0; i < count; i++)
      if (fails_screen(sweep, i))
        reset_verdict(sweep, done + i, sweep->screened);
      else
        sweep->survivors[passed++] = done + i;
    show_progress(sweep, SCREENS_SHARE * (done + count) / sweep->count, done + count - passed);
  }
  return passed;
}

static void measure_batch(Sweep *sweep, const uint32_t *places, uint32_t first, uint32_t count) {
  run_candidates(sweep, places, first, count, purpose_to_measure(sweep));
  for (uint32_t i = 0; i < count; i++) {
    select_from_batch(sweep, i);
    judge_candidate(sweep, places ? places[i] : first + i);
  }
}

void complete_verdict(Sweep *sweep, uint32_t place) {
  if (sweep->screened && sweep->verdicts[place].reason == sweep->screened)
    measure_batch(sweep, NULL, place, 1);
}

// A report has the features of every candidate, so then screens would save nothing.
void evaluate_candidates(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  sweep->limits[0] = make_limit(sweep, FEATURE_LDS_BYTES, WAVEFOLD_REJECTED_BY_LDS_BYTES, job->max_lds_bytes);
  sweep->limits[1] = make_limit(sweep, FEATURE_OPS, WAVEFOLD_REJECTED_BY_OPS, job->max_ops);
  sweep->run.job_ops = count_nodes(sweep->inputs) * sweep->count;
  bool screens = sweep->screens.count && !job->report;
  uint32_t left = screens ? screen_candidates(sweep) : sweep->count;
  for (uint32_t done = 0, count = 0; done < left; done += count) {
    count = MINIMUM(candidates_per_batch(sweep, purpose_to_measure(sweep)), left - done);
    measure_batch(sweep, screens ? sweep->survivors + done : NULL, done, count);
    uint32_t undecided = left - done - count;
    show_progress(sweep, 1 - (1 - screens * SCREENS_SHARE) * undecided / left, sweep->count - undecided);
  }
}
