// Reads the reports of shards back into one sweep, whose table of configurations has a row for each line.
#include <stdio.h>

#include "host/engine/identity.h"
#include "host/sweep/sweep.h"

typedef struct {
  Sweep *sweep;
  const char *const *reports;
  size_t report_count;
  const char *path;
  uint64_t line_number;
  json_t *line;
  char identity[sizeof((Sweep *)0)->identity];
  Ranking ranking; // That the shards had.
  uint32_t *rows;  // For each candidate, 1 + the row that it was read into.
  bool *was_kept;
} Merge;

static _Noreturn void fail_line(void) {
  fail(FAILURE_INPUT, NULL, "this is not a line of the report of a sweep's shard");
}

static void take_shard(Merge *merge, json_t *shard) {
  Sweep *sweep = merge->sweep;
  const char *identity = NULL, *by = NULL;
  json_int_t candidates = 0, top = 0;
  if (json_unpack(shard, "{ss sI sI ss}", "sweep", &identity, "candidates", &candidates, "top", &top, "by",
                  &by) ||
      candidates < 1 || candidates > WAVEFOLD_MAX_CANDIDATES || top < 0)
    fail_line();
  if (merge->rows && (strcmp(identity, merge->identity) != 0 || candidates != sweep->count))
    fail(FAILURE_INPUT, NULL,
         "this shard is of another sweep: the template, the values or the options differ");
  if (merge->rows) return;
  snprintf(merge->identity, sizeof merge->identity, "%s", identity);
  merge->ranking = parse_ranking((uint64_t)top, top ? by : NULL);
  sweep->count = (uint32_t)candidates;
  allocate_verdicts(sweep);
  merge->was_kept = allocate_zeroed(sweep->count, sizeof *merge->was_kept);
  merge->rows = allocate_zeroed(sweep->count, sizeof *merge->rows);
}

static void declare_parameters(Space *space, json_t *values) {
  const char *name = NULL;
  json_t *value = NULL;
  json_object_foreach(values, name, value) {
    add_parameter(space, text_of(name),
                  json_is_boolean(value)   ? VALUE_BOOL
                  : json_is_integer(value) ? VALUE_INTEGER
                                           : VALUE_FLOAT);
  }
}

static void take_features(Merge *merge, uint32_t candidate) {
  Sweep *sweep = merge->sweep;
  Verdict *verdict = &sweep->verdicts[candidate];
  const char *fingerprint = json_string_value(json_object_get(merge->line, "fingerprint"));
  if (!fingerprint || !parse_fingerprint(fingerprint, &sweep->fingerprints[candidate])) fail_line();
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++) {
    const json_t *value = json_object_get(merge->line, feature_rows[feature].name);
    if (!json_is_integer(value) && !json_is_null(value) && feature != FEATURE_BANK_CONFLICTS) fail_line();
    if (feature == FEATURE_BANK_CONFLICTS) sweep->has_conflicts = value;
    verdict->values[feature] = json_is_null(value) ? UNKNOWN_COUNT : (uint64_t)json_integer_value(value);
  }
}

// Which candidates are duplicates, and which the best, is decided anew.
static void take_verdict(Merge *merge, uint32_t candidate, const char *rejecter, const char *reason) {
  WavefoldFate fate = rejecter ? WAVEFOLD_REJECTED_BY_ERROR : WAVEFOLD_KEPT;
  while (rejecter && strcmp(rejecter, rejecter_names[fate]) != 0)
    if (++fate == WAVEFOLD_FATE_COUNT) fail_line();
  reset_verdict(merge->sweep, candidate, 0);
  if (fate != WAVEFOLD_REJECTED_BY_ERROR) take_features(merge, candidate);
  if (rejecter && fate != WAVEFOLD_REJECTED_BY_TOP)
    merge->sweep->verdicts[candidate].reason = add_reason(merge->sweep, fate, text_of(reason));
}

static void take_line(Merge *merge, const char *text, size_t length) {
  Space *space = &merge->sweep->space;
  json_int_t version = 0, candidate = 0;
  json_t *values = NULL, *shard = NULL;
  const char *status = NULL, *rejecter = NULL, *reason = "";
  json_decref(merge->line);
  merge->line = json_loadb(text, length, 0, NULL);
  if (json_unpack(merge->line, "{sI sI so ss s?s s?s s?o}", "version", &version, "candidate", &candidate,
                  "params", &values, "status", &status, "rejected_by", &rejecter, "reason", &reason, "shard",
                  &shard) ||
      version < 1)
    fail_line();
  json_int_t fingerprint_version = json_integer_value(json_object_get(merge->line, "fingerprint_version"));
  require_same_versions(&merge->sweep->versions,
                        (ReportVersions){version, version == 1 ? 1 : fingerprint_version});
  if (shard || merge->line_number == 1) take_shard(merge, shard);
  if (candidate < 0 || candidate >= merge->sweep->count) fail_line();
  if (merge->rows[candidate]) fail(FAILURE_INPUT, NULL, "candidate %lld is in two of the reports", candidate);
  if (!space->row_count) declare_parameters(space, values);
  add_json_row(space, values);
  merge->rows[candidate] = space->row_count;
  merge->was_kept[candidate] = !strcmp(status, "kept");
  take_verdict(merge, (uint32_t)candidate, rejecter, reason);
}

static void read_lines(void *argument) {
  Merge *merge = argument;
  Sweep *sweep = merge->sweep;
  Buffer *text = &sweep->text;
  open_source(&sweep->file, merge->path);
  while (!sweep->file.ended) {
    heed_cancel(sweep);
    read_slice(&sweep->file, "\n{\"version", text);
    for (const char *at = text->at + (*text->at == '\n'), *end = NULL; at < text->at + text->length;
         at = end + 1) {
      end = strchrnul(at, '\n');
      merge->line_number++;
      take_line(merge, at, (size_t)(end - at));
    }
  }
  close_source(&sweep->file);
}

static void put_rows_in_order(Merge *merge) {
  Sweep *sweep = merge->sweep;
  if (!merge->rows) fail(FAILURE_INPUT, NULL, "there are no candidates in the reports");
  for (uint32_t candidate = 0; candidate < sweep->count; candidate++)
    if (!merge->rows[candidate])
      fail(FAILURE_INPUT, NULL, "the report of a shard is missing: none has candidate %u of %u", candidate,
           sweep->count);
  for (uint32_t i = 0; i < sweep->space.count; i++) {
    Parameter *parameter = &sweep->space.parameters[i];
    int64_t *values = allocate(sweep->count * sizeof *values);
    for (uint32_t candidate = 0; candidate < sweep->count; candidate++)
      values[candidate] = parameter->values[merge->rows[candidate] - 1];
    free(parameter->values);
    parameter->values = values;
  }
  complete_space(&sweep->space);
}

// A shard has written only its own best, which include the best of all only by the same measure.
static void choose_ranking(Merge *merge) {
  Ranking *wanted = &merge->sweep->ranking, had = merge->ranking;
  if (!wanted->top) *wanted = had;
  if (!merge->sweep->job->by && had.top) *wanted = (Ranking){wanted->top, had.by, had.prefers_most};
  if (wanted->by == FEATURE_BANK_CONFLICTS && !merge->sweep->has_conflicts)
    fail(FAILURE_INPUT, NULL, "the shards had no --chipset, and so have no bank_conflicts");
  if (had.top && (wanted->top > had.top || wanted->by != had.by || wanted->prefers_most != had.prefers_most))
    fail(FAILURE_INPUT, NULL,
         "the shards kept only the top %llu by %s, so a merge can keep only those or fewer",
         (unsigned long long)had.top, feature_rows[had.by].name);
}

static void remove_dropped_kernels(Merge *merge) {
  Sweep *sweep = merge->sweep;
  for (uint32_t candidate = 0; candidate < sweep->count; candidate++)
    if (merge->was_kept[candidate] && fate_at(sweep, candidate) != WAVEFOLD_KEPT)
      remove_kernel_file(sweep, candidate);
}

static void merge_all(void *argument) {
  Merge *merge = argument;
  for (size_t i = 0; i < merge->report_count; i++) {
    Failure failure;
    merge->path = merge->reports[i];
    merge->line_number = 0;
    if (attempt(read_lines, merge, &failure)) continue;
    if (!merge->line_number) fail(failure.kind, NULL, "%s: %s", merge->path, failure.message);
    fail(failure.kind, NULL, "%s:%llu: %s", merge->path, (unsigned long long)merge->line_number,
         failure.message);
  }
  put_rows_in_order(merge);
  choose_ranking(merge);
  select_survivors(merge->sweep);
  if (merge->sweep->job->output_dir) remove_dropped_kernels(merge);
}

void merge_shards(Sweep *sweep, const char *const *reports, size_t count) {
  Merge merge = {sweep, reports, count};
  Failure failure;
  bool done = attempt(merge_all, &merge, &failure);
  json_decref(merge.line);
  free(merge.rows);
  free(merge.was_kept);
  if (!done) fail_again(&failure);
}
