// Reads the reports of shards back into one sweep.
#include "host/engine/identity.h"
#include "host/sweep/sweep.h"

typedef struct {
  Sweep *sweep;
  const char *const *reports;
  size_t report_count;
  bool is_first_line;
  char identity[sizeof((Sweep *)0)->identity];
  uint32_t *class_of; // For each candidate, from 1.
  List kept;          // By their shards.
} Merge;

static _Noreturn void fail_line(void) {
  fail(FAILURE_INPUT, NULL, "this is not a line of the report of a sweep's shard");
}

// The values are filled in as the lines come.
static Parameter *lay_out_parameter(Sweep *sweep, const char *name, json_int_t stride, json_int_t count) {
  if (find_parameter(&sweep->space, text_of(name)) || stride < 1 || stride > sweep->count || count < 1 ||
      count > sweep->count)
    fail_line();
  Parameter *parameter = declare_parameter(&sweep->space, text_of(name));
  parameter->stride = (uint32_t)stride;
  parameter->count = (uint32_t)count;
  parameter->values = allocate_zeroed(parameter->count, sizeof *parameter->values);
  parameter->kinds = allocate_zeroed(parameter->count, sizeof *parameter->kinds);
  return parameter;
}

// Version 1 states no layout, so there each candidate is a row of one table.
static void lay_out_space(Sweep *sweep, json_t *shard, json_t *values) {
  Space *space = &sweep->space;
  json_t *layout = json_object_get(shard, "layout"), *value = NULL;
  const char *name = NULL, *role = NULL;
  if (!layout) json_object_foreach(values, name, value) lay_out_parameter(sweep, name, 1, sweep->count);
  for (size_t i = 0; i < json_array_size(layout); i++) {
    json_int_t stride = 0, count = 0;
    if (json_unpack(json_array_get(layout, i), "[sIIs]", &name, &stride, &count, &role)) fail_line();
    Parameter *parameter = lay_out_parameter(sweep, name, stride, count);
    parameter->is_passed = !strcmp(role, "column");
    parameter->is_extra = !strcmp(role, "extra");
  }
  json_int_t columns = layout ? json_integer_value(json_object_get(shard, "table")) : space->count;
  if (columns < 0 || columns > space->count) fail_line();
  space->column_count = (uint32_t)columns;
  space->row_count = columns ? space->parameters->count : 0;
  for (uint32_t i = 0; i < space->column_count; i++)
    if (space->parameters[i].count != space->row_count) fail_line();
  note_parameter_roles(sweep);
}

// A shard has written only its own best, which include the best of all only by the same measure.
static void choose_ranking(Sweep *sweep, uint64_t top, const char *by) {
  const WavefoldSweepJob *job = sweep->job;
  sweep->ranking = parse_ranking(sweep, job->top ? job->top : top, job->by || !top ? job->by : by);
  if (top && (sweep->ranking.top > top || strcmp(sweep->ranking.spelling, by) != 0))
    fail(FAILURE_INPUT, NULL,
         "the shards kept only the top %llu by %s, so a merge can keep only those or fewer",
         (unsigned long long)top, by);
}

static void take_shard(Merge *merge, json_t *shard, json_t *values) {
  Sweep *sweep = merge->sweep;
  const char *identity = NULL, *by = NULL;
  json_int_t candidates = 0, top = 0;
  if (json_unpack(shard, "{ss sI sI ss}", "sweep", &identity, "candidates", &candidates, "top", &top, "by",
                  &by) ||
      candidates < 1 || candidates > WAVEFOLD_MAX_CANDIDATES || top < 0)
    fail_line();
  if (merge->class_of && (strcmp(identity, merge->identity) != 0 || candidates != sweep->count))
    fail(FAILURE_INPUT, NULL,
         "this shard is of another sweep: the template, the values or the options differ");
  if (merge->class_of) return;
  snprintf(merge->identity, sizeof merge->identity, "%s", identity);
  sweep->count = sweep->space.candidate_count = (uint32_t)candidates;
  sweep->has_known = json_object_get(sweep->line, "known");
  for (Feature feature = 0; feature < FEATURE_COUNT; feature++)
    sweep->has_feature[feature] = json_object_get(sweep->line, feature_rows[feature].name);
  merge->class_of = allocate_zeroed(sweep->count, sizeof *merge->class_of);
  lay_out_space(sweep, shard, values);
  choose_ranking(sweep, (uint64_t)top, by);
}

static void take_values(Sweep *sweep, uint32_t candidate, const json_t *values) {
  for (uint32_t i = 0; i < sweep->space.count; i++) {
    Parameter *parameter = &sweep->space.parameters[i];
    uint32_t place = value_place(parameter, candidate);
    if (parameter->kinds[place]) continue;
    const json_t *member = json_object_get(
        parameter->is_passed ? json_object_get(sweep->line, "columns") : values, parameter->name);
    if (!member) fail_line();
    Scalar value = scalar_of_json(&sweep->space, member);
    parameter->kinds[place] = (uint8_t)value.kind;
    parameter->values[place] = value.bits;
  }
}

// Which candidates are duplicates, and which the best, is decided anew.
static Finding take_finding(Sweep *sweep, const char *rejecter, const char *reason) {
  WavefoldFate fate = rejecter ? WAVEFOLD_REJECTED_BY_ERROR : WAVEFOLD_KEPT;
  while (rejecter && strcmp(rejecter, rejecter_names[fate]) != 0)
    if (++fate == WAVEFOLD_FATE_COUNT) fail_line();
  Verdict verdict = unmeasured_verdict(
      rejecter && fate != WAVEFOLD_REJECTED_BY_TOP ? add_reason(sweep, fate, text_of(reason)) : 0);
  const char *digits = json_string_value(json_object_get(sweep->line, "fingerprint"));
  Finding finding = {0};
  if (digits ? !parse_fingerprint(digits, &finding.fingerprint) : !verdict.reason) fail_line();
  verdict.is_measured = digits != NULL;
  verdict.is_known = json_is_true(json_object_get(sweep->line, "known"));
  for (Feature feature = 0; digits && feature < FEATURE_COUNT; feature++) {
    const json_t *value = json_object_get(sweep->line, feature_rows[feature].name);
    sweep->has_feature[feature] |= value != NULL;
    if (value && !json_is_null(value) && (!json_is_integer(value) || json_integer_value(value) < 0))
      fail_line();
    if (json_is_integer(value)) verdict.values[feature] = (uint64_t)json_integer_value(value);
  }
  finding.verdict = add_verdict(sweep, &verdict);
  return finding;
}

static void take_line(void *argument, Text text) {
  Merge *merge = argument;
  Sweep *sweep = merge->sweep;
  json_int_t version = 0, candidate = 0;
  json_t *values = NULL, *shard = NULL;
  const char *status = NULL, *rejecter = NULL, *reason = "";
  if (json_unpack(load_report_line(sweep, text), "{sI sI so ss s?s s?s s?o}", "version", &version,
                  "candidate", &candidate, "params", &values, "status", &status, "rejected_by", &rejecter,
                  "reason", &reason, "shard", &shard) ||
      version < 1)
    fail_line();
  require_same_versions(&sweep->versions, (ReportVersions){version, fingerprint_version_of(sweep->line)});
  if (shard || merge->is_first_line) take_shard(merge, shard, values);
  merge->is_first_line = false;
  if (candidate < 0 || candidate >= sweep->count) fail_line();
  if (merge->class_of[candidate])
    fail(FAILURE_INPUT, NULL, "candidate %lld is in two of the reports", candidate);
  take_values(sweep, (uint32_t)candidate, values);
  Finding finding = take_finding(sweep, rejecter, reason);
  merge->class_of[candidate] = 1 + admit_candidate(sweep, (uint32_t)candidate, &finding);
  if (!strcmp(status, "kept")) list_add(&sweep->lists, &merge->kept, (uint32_t)candidate);
}

static void merge_all(void *argument) {
  Merge *merge = argument;
  Sweep *sweep = merge->sweep;
  for (size_t i = 0; i < merge->report_count; i++) {
    merge->is_first_line = true;
    read_report_lines(sweep, merge->reports[i], take_line, merge);
  }
  if (!merge->class_of) fail(FAILURE_INPUT, NULL, "there are no candidates in the reports");
  for (uint32_t candidate = 0; candidate < sweep->count; candidate++) {
    if (!merge->class_of[candidate])
      fail(FAILURE_INPUT, NULL, "the report of a shard is missing: none has candidate %u of %u", candidate,
           sweep->count);
    append_class(&sweep->class_of, merge->class_of[candidate] - 1);
  }
  spell_values(&sweep->space);
  parse_axes(sweep);
  select_survivors(sweep);
  for (uint32_t i = 0; sweep->job->output_dir && i < merge->kept.count; i++)
    if (standing_at(sweep, merge->kept.at[i]).fate != WAVEFOLD_KEPT)
      remove_kernel_file(sweep, merge->kept.at[i]);
}

void merge_shards(Sweep *sweep, const char *const *reports, size_t count) {
  Merge merge = {sweep, reports, count};
  Failure failure;
  bool done = attempt(merge_all, &merge, &failure);
  free(merge.class_of);
  if (!done) fail_again(&failure);
}
