// The public face of sweeps.
#include "host/sweep/sweep.h"

#include "host/engine/identity.h"
#include "host/support/clock.h"

// The arguments of a call.
typedef struct {
  Sweep *sweep;
  const char *const *reports;
  size_t number;
  WavefoldCandidate *candidate;
  WavefoldShard part;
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
  const WavefoldParameter *end = job->parameters + job->parameter_count;
  Space *space = &sweep->space;
  for (const WavefoldParameter *given = job->parameters; given != end; given++) {
    if (!given->is_extra) continue;
    if (!given->name || !*given->name) fail(FAILURE_INPUT, NULL, "an extra parameter needs a name");
    Parameter *extra = declare_parameter(space, text_of(given->name));
    extra->is_extra = true;
    extra->is_optional = false;
  }
  if (job->configs.text || job->configs.path) {
    read_text(sweep, &job->configs, &sweep->scratch);
    read_configs(space, job->configs.path ? job->configs.path : "configs", &sweep->scratch);
    buffer_free(&sweep->scratch);
  }
  for (const WavefoldParameter *given = job->parameters; given != end; given++)
    if (given->values || !given->is_extra)
      add_values(space, claim_parameter(space, text_of(given->name ? given->name : "")),
                 text_of(given->values ? given->values : ""));
  complete_space(space);
  note_parameter_roles(sweep);
}

// A misspelt name would otherwise pass unnoticed.
static void note_passed_columns(Sweep *sweep) {
  Buffer *message = &sweep->name;
  message->length = 0;
  for (uint32_t i = 0; i < sweep->space.count; i++)
    if (sweep->space.parameters[i].is_passed)
      buffer_format(message, "%s%s",
                    message->length ? ", "
                                    : "these columns are no parameters, and pass through to the report: ",
                    sweep->space.parameters[i].json_name);
  if (message->length)
    send_sweep_message(sweep, WAVEFOLD_SEVERITY_NOTE, sweep->job->configs.path, message->at);
}

// Of all that the lines of a report depend on.
static void identify_sweep(Sweep *sweep) {
  const uint64_t settings[] = {sweep->ranking.top,    sweep->has_known,         !sweep->limits[0].reason,
                               sweep->limits[0].most, !sweep->limits[1].reason, sweep->limits[1].most};
  Digest whole = identify_findings(sweep);
  digest_bytes(&whole, settings, sizeof settings);
  digest_bytes(&whole, sweep->ranking.spelling, strlen(sweep->ranking.spelling));
  digest_bytes(&whole, sweep->known, sweep->known_count * sizeof *sweep->known);
  write_fingerprint(sweep->identity, whole);
}

static void take_shard(Sweep *sweep) {
  WavefoldShard shard = sweep->job->shard;
  uint32_t total = sweep->space.candidate_count;
  sweep->step = MAXIMUM(shard.count, 1);
  sweep->first = shard.index % sweep->step;
  sweep->count = sweep->first < total ? (total - sweep->first - 1) / sweep->step + 1 : 0;
}

static void begin_sweep(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  sweep->start = sweep->last_progress = seconds_now();
  sweep->options = job->options;
  sweep->step = 1;
  sweep->tree = (Tree){&sweep->source, &sweep->space, &sweep->options};
  if (job->by && !job->top) fail(FAILURE_INPUT, NULL, "--by needs --top, for how many to keep");
  if (job->plot_axes && !job->plot) fail(FAILURE_INPUT, NULL, "--plot-axes needs --plot");
}

static void choose_back_end(Sweep *sweep) {
  sweep->tree.run = batch_options(&sweep->options);
  sweep->tree.run.totals = &sweep->totals;
}

static void prepare_sweep(Sweep *sweep) {
  const WavefoldSweepJob *job = sweep->job;
  begin_sweep(sweep);
  if (!job->source.text && !job->source.path) fail(FAILURE_INPUT, NULL, "a sweep needs a template");
  if (job->chipset && !(sweep->tree.chipset = chipset_named(text_of(job->chipset))))
    fail(FAILURE_INPUT, NULL, "the chipset must be " CHIPSET_NAMES ", not '%s'", job->chipset);
  if (job->passes) sweep->tree.passes = keep_text(&sweep->space, text_of(job->passes));
  sweep->tree.max_lds_bytes = job->max_lds_bytes;
  sweep->versions = (ReportVersions){WAVEFOLD_REPORT_VERSION, WAVEFOLD_FINGERPRINT_VERSION};
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    sweep->has_feature[feature] = job->chipset || !feature_rows[feature].needs_chipset;
  if (job->source.path) sweep->source.path = keep_text(&sweep->space, text_of(job->source.path));
  read_text(sweep, &job->source, &sweep->source.text);
  plant_tree(&sweep->tree);
  read_space(sweep);
  parse_criteria(sweep);
  take_shard(sweep);
  choose_back_end(sweep);
  prepare_tree(&sweep->tree);
}

// The report appears last, so that it vouches for the kernels.
static void end_sweep(Sweep *sweep) {
  WavefoldSummary *totals = &sweep->funnel.totals;
  if (sweep->job->plot) write_plot(sweep);
  if (sweep->job->report) write_report(sweep);
  if (sweep->output.is_open) require_written(publish_whole_file(&sweep->output), sweep->job->output_file);
  if (sweep->report.file.is_open) publish_json_file(&sweep->report);
  remove_progress(sweep);
  totals->rewrite_seconds = sweep->tree.seconds;
  totals->device_use = public_device_use(&sweep->totals);
  for (uint32_t i = 0; i < sweep->tree.warnings.count; i++)
    tell_warning(&sweep->tree.warnings.at[i], sweep->source.path, &sweep->job->callbacks, &sweep->scratch);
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
  prepare_sweep(sweep);
  read_known_reports(sweep);
  if (job->shard.count) identify_sweep(sweep);
  open_sweep_outputs(sweep, job->known, job->known_count);
  if (job->output_dir) check_output_folder(sweep);
  note_passed_columns(sweep);
  sweep->funnel.totals.read_seconds = seconds_now() - sweep->start;
  evaluate_sweep(sweep);
  select_survivors(sweep);
  if (job->output_dir || job->output_file) write_kernels(sweep);
  end_sweep(sweep);
}

static void run_part(void *argument) {
  const Call *call = argument;
  prepare_sweep(call->sweep);
  evaluate_part(call->sweep, call->part);
}

static void merge_sweep(void *argument) {
  const Call *call = argument;
  Sweep *sweep = call->sweep;
  begin_sweep(sweep);
  if (sweep->job->output_file)
    fail(FAILURE_INPUT, NULL, "a merge has no template, and so cannot print kernels");
  choose_back_end(sweep);
  open_sweep_outputs(sweep, call->reports, call->number);
  merge_shards(sweep, call->reports, call->number);
  sweep->funnel.totals.read_seconds = seconds_now() - sweep->start;
  end_sweep(sweep);
}

static void allocate_sweep(void *call) { ((Call *)call)->sweep = allocate_zeroed(1, sizeof(Sweep)); }

static Sweep *make_sweep(void (*work)(void *), Call call, const WavefoldSweepJob *job, WavefoldError *error) {
  if (!guard(allocate_sweep, &call, NULL, error)) return NULL;
  call.sweep->job = job;
  bool done = guard(work, &call, &call.sweep->source.text, error);
  call.sweep->job = NULL;
  if (done) return call.sweep;
  wavefold_sweep_destroy(call.sweep);
  return NULL;
}

WavefoldSweep *wavefold_sweep_run(const WavefoldSweepJob *job, WavefoldError *error) {
  return make_sweep(run_sweep, (Call){0}, job, error);
}

bool wavefold_sweep_run_part(const WavefoldSweepJob *job, WavefoldShard part, WavefoldError *error) {
  Sweep *sweep = make_sweep(run_part, (Call){.part = part}, job, error);
  bool is_done = sweep;
  wavefold_sweep_destroy(sweep);
  return is_done;
}

WavefoldSweep *wavefold_sweep_merge(const WavefoldSweepJob *job, const char *const *reports,
                                    size_t report_count, WavefoldError *error) {
  return make_sweep(merge_sweep, (Call){.reports = reports, .number = report_count}, job, error);
}

void wavefold_sweep_destroy(WavefoldSweep *sweep) {
  if (!sweep) return;
  if (sweep->records) fclose(sweep->records);
  free_tree(&sweep->tree);
  free_space(&sweep->space);
  free_class_list(&sweep->class_of);
  close_source(&sweep->file);
  json_decref(sweep->line);
  free_json_file(&sweep->report);
  discard_whole_file(&sweep->output);
  discard_whole_file(&sweep->plot);
  arena_free(&sweep->temporary);
  arena_free(&sweep->lists);
  void *arrays[] = {sweep->source.text.at,
                    sweep->source.placeholders,
                    sweep->window.finding_of,
                    sweep->window.findings,
                    sweep->window.candidates,
                    sweep->known,
                    sweep->known_table.slots,
                    sweep->reasons,
                    sweep->reason_table.slots,
                    sweep->verdicts,
                    sweep->verdict_table.slots,
                    sweep->classes,
                    sweep->class_table.slots,
                    sweep->cursor.numbers,
                    sweep->other_cursor.numbers,
                    sweep->ranks,
                    sweep->survivors,
                    sweep->text.at,
                    sweep->scratch.at,
                    sweep->name.at,
                    sweep};
  for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
}

const char *wavefold_feature_name(size_t index) {
  return index < FEATURE_COUNT ? feature_rows[index].name : NULL;
}

const WavefoldStage *wavefold_sweep_stage(size_t index) {
  return index < FUNNEL_STAGE_COUNT ? &funnel_stages[index] : NULL;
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
  Standing standing = standing_at(sweep, place);
  Features features = {standing.members->fingerprint};
  Buffer *texts = &sweep->scratch;
  memcpy(features.values, standing.verdict->values, sizeof features.values);
  texts->length = 0;
  append_parameters(texts, &sweep->space, candidate_at(sweep, place));
  buffer_append_char(texts, 0);
  size_t line = texts->length;
  append_line(texts, sweep, place);
  buffer_format(texts, "}");
  *call->candidate =
      (WavefoldCandidate){.number = candidate_at(sweep, place),
                          .fate = standing.fate,
                          .same_as = candidate_at(sweep, standing.reason ? place : standing.members->best),
                          .reason = standing.reason ? standing.reason->word.text : NULL,
                          .params = texts->at,
                          .features = public_features(&features),
                          .bank_conflicts = features.values[FEATURE_BANK_CONFLICTS],
                          .feature_values = standing.verdict->values,
                          .rank = standing.rank,
                          .is_known = standing.verdict->is_known,
                          .line = texts->at + line};
  if (!standing.verdict->is_measured) *call->candidate->features.fingerprint = 0;
}

bool wavefold_sweep_candidate(WavefoldSweep *sweep, size_t place, WavefoldCandidate *candidate,
                              WavefoldError *error) {
  return guard(describe_candidate, &(Call){sweep, .number = place, .candidate = candidate}, NULL, error);
}

static void print_from_sweep(void *argument) {
  const Call *call = argument;
  Sweep *sweep = call->sweep;
  if (!sweep->source.text.at)
    fail(FAILURE_INPUT, NULL, "a merge has no template, and so cannot print kernels");
  print_candidate(sweep, checked_place(call));
  *buffer_reserve(&sweep->text, 1) = 0;
}

const char *wavefold_sweep_print(WavefoldSweep *sweep, size_t place, size_t *length, WavefoldError *error) {
  if (!guard(print_from_sweep, &(Call){sweep, .number = place}, NULL, error)) return NULL;
  if (length) *length = sweep->text.length;
  return sweep->text.at;
}
