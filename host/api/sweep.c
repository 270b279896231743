// The public face of sweeps.
#include "host/sweep/sweep.h"

#include "host/engine/identity.h"
#include "host/files/inputs.h"
#include "host/support/clock.h"

// The arguments of a call.
typedef struct {
  Sweep *sweep;
  const char *const *reports;
  size_t number;
  WavefoldCandidate *candidate;
} Call;

static void read_text(Sweep *sweep, const WavefoldSource *source, Buffer *text) {
  if (!source->text) {
    read_whole_source(&sweep->file, source->path, text);
    return;
  }
  text->length = 0;
  buffer_append(text, source->text, source->length);
  normalize_text(text);
}

static void read_space(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  if (job->configs.text || job->configs.path) {
    read_text(sweep, &job->configs, &sweep->scratch);
    read_configs(&sweep->space, job->configs.path ? job->configs.path : "configs", &sweep->scratch);
    buffer_free(&sweep->scratch);
  }
  for (const WavefoldParameter *given = job->parameters; given != job->parameters + job->parameter_count;
       given++)
    add_values(claim_parameter(&sweep->space, text_of(given->name ? given->name : "")),
               text_of(given->values ? given->values : ""));
  complete_space(&sweep->space);
}

// Of all that the lines of a report depend on.
static void identify_sweep(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  const uint64_t settings[] = {WAVEFOLD_FINGERPRINT_VERSION,
                               job->options.ignore_names,
                               sweep->chipset,
                               sweep->ranking.top,
                               sweep->ranking.by,
                               sweep->ranking.prefers_most,
                               job->max_lds_bytes ? *job->max_lds_bytes : UINT64_MAX,
                               job->max_ops ? *job->max_ops : UINT64_MAX};
  Digest whole = {0};
  digest_bytes(&whole, settings, sizeof settings);
  digest_bytes(&whole, sweep->text.at, sweep->text.length);
  for (uint32_t i = 0; i < sweep->space.count; i++) {
    const Parameter *parameter = &sweep->space.parameters[i];
    digest_bytes(&whole, parameter->name, strlen(parameter->name));
    digest_bytes(&whole, parameter->values, parameter->count * sizeof *parameter->values);
  }
  write_fingerprint(sweep->identity, whole);
}

static void take_shard(Sweep *sweep) {
  WavefoldShard shard = sweep->job->shard;
  uint32_t total = sweep->space.candidate_count;
  if (shard.count) identify_sweep(sweep);
  sweep->step = MAXIMUM(shard.count, 1);
  sweep->first = shard.index % sweep->step;
  sweep->count = sweep->first < total ? (total - sweep->first - 1) / sweep->step + 1 : 0;
}

static void require_other_files(const char *output, const char *other) {
  struct stat a, b;
  if (!output || !other || is_standard_output(output)) return;
  if (stat(output, &a) == 0
          ? S_ISREG(a.st_mode) && stat(other, &b) == 0 && same_file(identity_of(&a), identity_of(&b))
          : !strcmp(output, other))
    fail(FAILURE_INPUT, NULL, "writing %s would replace another file of the job", output);
}

// Before the work, so that none is lost to a path that cannot be written.
static void open_sweep_outputs(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  const char *inputs[] = {job->source.text ? NULL : job->source.path,
                          job->configs.text ? NULL : job->configs.path};
  if (is_standard_output(job->report) && is_standard_output(job->output_file))
    fail(FAILURE_INPUT, NULL, "the report and the kernels cannot both go to standard output");
  require_other_files(job->report, job->output_file);
  for (size_t i = 0; i < COUNT_OF(inputs); i++) {
    require_other_files(job->report, inputs[i]);
    require_other_files(job->output_file, inputs[i]);
  }
  if (job->output_dir) {
    if (!*job->output_dir) fail(FAILURE_INPUT, NULL, "the output folder needs a name");
    if (inputs[0]) // It may have the name of a kernel.
      require_other_files(kernel_path(sweep, (uint32_t)strtoul(basename(inputs[0]), NULL, 10)), inputs[0]);
    WholeFile trial = {0};
    require_written(open_whole_file(&trial, kernel_path(sweep, sweep->first), WRITE_MIRRORED),
                    job->output_dir);
    discard_whole_file(&trial);
  }
  if (job->report && !is_standard_output(job->report)) open_json_file(&sweep->report, job->report);
  if (job->output_file && !is_standard_output(job->output_file))
    require_written(open_whole_file(&sweep->output, job->output_file, WRITE_NAMED), job->output_file);
}

static void begin_sweep(Sweep *sweep) {
  sweep->start = sweep->last_progress = seconds_now();
  sweep->options = sweep->job->options;
  sweep->ranking = parse_ranking(sweep->job->top, sweep->job->by);
  sweep->step = 1;
}

static void choose_back_end(Sweep *sweep) {
  sweep->run = batch_options(&sweep->options);
  sweep->run.totals = &sweep->totals;
}

// The report appears last, so that it vouches for the kernels.
static void end_sweep(Sweep *sweep) {
  WavefoldSummary *totals = &sweep->funnel.totals;
  if (sweep->job->report) write_report(sweep);
  if (sweep->output.is_open) require_written(publish_whole_file(&sweep->output), sweep->job->output_file);
  if (sweep->report.file.is_open) publish_json_file(&sweep->report);
  totals->device_use = public_device_use(&sweep->totals);
  warn_of_gpu_failure(&sweep->totals, &sweep->job->callbacks, &sweep->scratch);
  totals->done = 1;
  totals->seconds = seconds_now() - sweep->start;
  totals->print_seconds = totals->seconds - totals->read_seconds - totals->rewrite_seconds;
  totals->transfer_seconds = seconds_of(sweep->totals.transfer_nanoseconds);
  totals->rewrite_seconds -= totals->transfer_seconds;
}

static void run_sweep(void *argument) {
  Sweep *sweep = ((Call *)argument)->sweep;
  const WavefoldSweepJob *job = sweep->job;
  begin_sweep(sweep);
  if (!job->source.text && !job->source.path) fail(FAILURE_INPUT, NULL, "a sweep needs a template");
  sweep->versions = (ReportVersions){WAVEFOLD_REPORT_VERSION, WAVEFOLD_FINGERPRINT_VERSION};
  sweep->has_conflicts = job->chipset;
  if (job->chipset && !(sweep->chipset = chipset_named(text_of(job->chipset))))
    fail(FAILURE_INPUT, NULL, "the chipset must be " CHIPSET_NAMES ", not '%s'", job->chipset);
  if (sweep->ranking.by == FEATURE_BANK_CONFLICTS && !job->chipset)
    fail(FAILURE_INPUT, NULL, "--by=bank_conflicts needs --chipset");
  if (job->source.path) sweep->path = keep_text(&sweep->space, text_of(job->source.path));
  read_text(sweep, &job->source, &sweep->text);
  load_template(sweep);
  read_space(sweep);
  take_shard(sweep);
  choose_back_end(sweep);
  prepare_candidates(sweep);
  open_sweep_outputs(sweep);
  if (job->output_dir) check_output_folder(sweep);
  allocate_verdicts(sweep);
  sweep->funnel.totals.read_seconds = seconds_now() - sweep->start;
  evaluate_candidates(sweep);
  select_survivors(sweep);
  if (job->output_dir || job->output_file) write_kernels(sweep);
  end_sweep(sweep);
}

static void merge_sweep(void *argument) {
  const Call *call = argument;
  Sweep *sweep = call->sweep;
  begin_sweep(sweep);
  if (sweep->job->output_file)
    fail(FAILURE_INPUT, NULL, "a merge has no template, and so cannot print kernels");
  for (size_t i = 0; i < call->number; i++) require_other_files(sweep->job->report, call->reports[i]);
  choose_back_end(sweep);
  open_sweep_outputs(sweep);
  merge_shards(sweep, call->reports, call->number);
  sweep->funnel.totals.read_seconds = seconds_now() - sweep->start;
  end_sweep(sweep);
}

static void allocate_sweep(void *call) { ((Call *)call)->sweep = allocate_zeroed(1, sizeof(Sweep)); }

static Sweep *make_sweep(void (*work)(void *), Call call, const WavefoldSweepJob *job, WavefoldError *error) {
  if (!guard(allocate_sweep, &call, NULL, error)) return NULL;
  call.sweep->job = job;
  bool done = guard(work, &call, &call.sweep->text, error);
  call.sweep->job = NULL;
  if (done) return call.sweep;
  wavefold_sweep_destroy(call.sweep);
  return NULL;
}

WavefoldSweep *wavefold_sweep_run(const WavefoldSweepJob *job, WavefoldError *error) {
  return make_sweep(run_sweep, (Call){0}, job, error);
}

WavefoldSweep *wavefold_sweep_merge(const WavefoldSweepJob *job, const char *const *reports,
                                    size_t report_count, WavefoldError *error) {
  return make_sweep(merge_sweep, (Call){.reports = reports, .number = report_count}, job, error);
}

void wavefold_sweep_destroy(WavefoldSweep *sweep) {
  if (!sweep) return;
  free_template(&sweep->source);
  free_pipeline(&sweep->pipeline);
  free_space(&sweep->space);
  close_source(&sweep->file);
  free_json_file(&sweep->report);
  discard_whole_file(&sweep->output);
  arena_free(&sweep->current.storage);
  arena_free(&sweep->lists);
  void *arrays[] = {sweep->text.at,      sweep->scratch.at, sweep->name.at,
                    sweep->fingerprints, sweep->verdicts,   sweep->firsts,
                    sweep->reasons,      sweep->survivors,  sweep};
  for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
}

const WavefoldFunnel *wavefold_sweep_funnel(const WavefoldSweep *sweep) { return &sweep->funnel; }

size_t wavefold_sweep_survivor(const WavefoldSweep *sweep, size_t index) {
  return index < sweep->funnel.fates[WAVEFOLD_KEPT] ? sweep->survivors[index] : SIZE_MAX;
}

static uint32_t checked_place(const Call *call) {
  if (call->number >= call->sweep->count)
    fail(FAILURE_INPUT, NULL, "there is no place %zu among %u candidates", call->number, call->sweep->count);
  return (uint32_t)call->number;
}

static void describe_candidate(void *argument) {
  const Call *call = argument;
  Sweep *sweep = call->sweep;
  uint32_t place = checked_place(call);
  complete_verdict(sweep, place);
  sweep->scratch.length = 0;
  Features features = {sweep->fingerprints[place]};
  memcpy(features.values, sweep->verdicts[place].values, sizeof features.values);
  append_parameters(&sweep->scratch, &sweep->space, candidate_at(sweep, place));
  buffer_append_char(&sweep->scratch, 0);
  *call->candidate =
      (WavefoldCandidate){candidate_at(sweep, place),
                          fate_at(sweep, place),
                          candidate_at(sweep, reason_at(sweep, place) ? place : sweep->firsts[place]),
                          reason_at(sweep, place) ? reason_at(sweep, place)->text : NULL,
                          sweep->scratch.at,
                          public_features(&features),
                          features.values[FEATURE_BANK_CONFLICTS]};
}

bool wavefold_sweep_candidate(WavefoldSweep *sweep, size_t place, WavefoldCandidate *candidate,
                              WavefoldError *error) {
  return guard(describe_candidate, &(Call){sweep, .number = place, .candidate = candidate}, NULL, error);
}

static void print_from_sweep(void *argument) {
  const Call *call = argument;
  Sweep *sweep = call->sweep;
  if (!sweep->fresh_pool_words)
    fail(FAILURE_INPUT, NULL, "a merge has no template, and so cannot print kernels");
  print_candidate(sweep, checked_place(call));
  *buffer_reserve(&sweep->scratch, 1) = 0;
}

const char *wavefold_sweep_print(WavefoldSweep *sweep, size_t place, size_t *length, WavefoldError *error) {
  if (!guard(print_from_sweep, &(Call){sweep, .number = place}, NULL, error)) return NULL;
  if (length) *length = sweep->scratch.length;
  return sweep->scratch.at;
}
