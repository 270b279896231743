// Joins the reports of shards. Only the reports are at hand, so duplicates are told by their fingerprints.
#include "host/engine/entry.h"
#include "host/engine/equal_digests.h"
#include "host/engine/identity.h"
#include "host/engine/report_versions.h"
#include "host/files/clashes.h"
#include "host/files/result.h"
#include "host/support/callbacks.h"
#include "host/support/clock.h"
#include "host/support/diagnostic.h"
#include "host/support/json.h"

typedef struct {
  uint64_t input, module;
  Extent text; // In Merge.lines.
  Digest fingerprint;
  bool has_fingerprint;
} Row;

typedef struct {
  const WavefoldJob *request;
  WavefoldSummary summary;
  bool dedup;
  ReportVersions versions;
  uint64_t line_number;
  Inputs inputs;
  Source source;
  Buffer path, text, lines;
  Row *rows;
  uint32_t row_count, row_capacity;
  Digest *fingerprints; // These three are of the rows that have one.
  uint32_t *firsts, *row_numbers;
  json_t *line, *first_line;
  JsonFile report;
} Merge;

static json_t *load_line(json_t **holder, const char *text, size_t length) {
  json_decref(*holder);
  return *holder = json_loadb(text, length, JSON_ALLOW_NUL, NULL);
}

static void add_row(Merge *merge, const char *text, size_t length) {
  json_int_t version = 0, input = 0, module = 0, fingerprint_version = 0;
  const char *status = NULL, *fingerprint = NULL, *path = NULL;
  Row row = {.text = {merge->lines.length, length}};
  if (json_unpack(load_line(&merge->line, text, length), "{sI sI sI ss ss s?s s?I}", "version", &version,
                  "input", &input, "module", &module, "path", &path, "status", &status, "fingerprint",
                  &fingerprint, "fingerprint_version", &fingerprint_version) ||
      version < 1 || input < 0 || module < 0 ||
      (fingerprint && !parse_fingerprint(fingerprint, &row.fingerprint)))
    fail(FAILURE_INPUT, NULL, "this is not a line of a report of wavefold-opt");
  require_same_versions(&merge->versions, (ReportVersions){version, fingerprint_version});
  row.input = (uint64_t)input;
  row.module = (uint64_t)module;
  row.has_fingerprint = fingerprint;
  merge->dedup |= !strcmp(status, "kept") || !strcmp(status, "duplicate");
  buffer_append(&merge->lines, text, length);
  RESERVE(merge->rows, merge->row_capacity, (size_t)merge->row_count + 1);
  merge->rows[merge->row_count++] = row;
}

static void add_rows(void *argument) {
  Merge *merge = argument;
  merge->line_number = 0;
  for (const char *at = merge->text.at, *end = NULL; at < merge->text.at + merge->text.length; at = end + 1) {
    end = strchrnul(at, '\n');
    merge->line_number++;
    add_row(merge, at, (size_t)(end - at));
  }
}

static void read_report(Merge *merge, uint32_t file) {
  Failure failure;
  read_whole_source(&merge->source, input_path(&merge->inputs, file, &merge->path), &merge->text);
  if (!attempt(add_rows, merge, &failure))
    fail(failure.kind, NULL, "%s:%llu: %s", merge->path.at, (unsigned long long)merge->line_number,
         failure.message);
}

static int compare_rows(const void *first, const void *second) {
  const Row *a = first, *b = second;
  if (a->input != b->input) return a->input < b->input ? -1 : 1;
  return (a->module > b->module) - (a->module < b->module);
}

static void sort_rows(Merge *merge) {
  if (merge->row_count) qsort(merge->rows, merge->row_count, sizeof(Row), compare_rows);
  for (uint32_t i = 0; i < merge->row_count; i++) {
    if (i && !compare_rows(&merge->rows[i - 1], &merge->rows[i]))
      fail(FAILURE_INPUT, NULL,
           "input %llu is in two of the reports, so they are not different shards of one job",
           (unsigned long long)merge->rows[i].input);
    merge->summary.files += !i || merge->rows[i].input != merge->rows[i - 1].input;
  }
  if (merge->row_count && merge->summary.files != merge->rows[merge->row_count - 1].input + 1)
    send_diagnostic(
        &merge->request->callbacks, &merge->text,
        (WavefoldDiagnostic){WAVEFOLD_SEVERITY_WARNING, .message = "the reports of some shards are missing"},
        NULL);
}

static void group_rows(Merge *merge) {
  merge->fingerprints = allocate(merge->row_count * sizeof(Digest));
  merge->firsts = allocate(merge->row_count * sizeof(uint32_t));
  merge->row_numbers = allocate(merge->row_count * sizeof(uint32_t));
  uint32_t count = 0;
  for (uint32_t i = 0; i < merge->row_count; i++) {
    if (!merge->rows[i].has_fingerprint) continue;
    merge->fingerprints[count] = merge->rows[i].fingerprint;
    merge->row_numbers[count++] = i;
  }
  BatchOptions options = batch_options(&merge->request->options);
  if (count) find_first_equals(merge->fingerprints, count, merge->firsts, &options);
}

static json_t *load_row(const Merge *merge, json_t **holder, const Row *row) {
  require_json(load_line(holder, merge->lines.at + row->text.start, row->text.size));
  return *holder;
}

static void mark_duplicate(Merge *merge, const Row *row, const Row *first) {
  json_object_del(merge->line, "same_as");
  require_json(!json_object_set_new(merge->line, "status", json_string(row == first ? "kept" : "duplicate")));
  if (row == first) return;
  json_t *path = json_object_get(load_row(merge, &merge->first_line, first), "path");
  require_json(!json_object_set_new(merge->line, "same_as",
                                    json_pack("{sO sI}", "path", path, "module", (json_int_t)first->module)));
  merge->summary.duplicates++;
}

static void write_rows(Merge *merge) {
  WavefoldSummary *summary = &merge->summary;
  uint32_t grouped = 0;
  for (uint32_t i = 0; i < merge->row_count; i++) {
    fail_if_cancelled(&merge->request->callbacks);
    const Row *row = &merge->rows[i];
    json_t *line = load_row(merge, &merge->line, row);
    summary->modules++;
    summary->failures += !row->has_fingerprint;
    summary->ops_before += (uint64_t)json_integer_value(json_object_get(line, "ops_before"));
    summary->ops_after += (uint64_t)json_integer_value(json_object_get(line, "ops_after"));
    if (merge->dedup && row->has_fingerprint)
      mark_duplicate(merge, row, &merge->rows[merge->row_numbers[merge->firsts[grouped++]]]);
    write_json_line(&merge->report, json_incref(line));
  }
}

static void merge_reports(void *argument) {
  Merge *merge = argument;
  if (!merge->request->report) fail(FAILURE_INPUT, NULL, "merging needs --report, for the result");
  list_inputs(&merge->inputs, merge->request);
  check_named_outputs(&merge->inputs, merge->request);
  for (uint32_t file = 0; file < merge->inputs.file_count; file++) read_report(merge, file);
  sort_rows(merge);
  if (merge->dedup) group_rows(merge);
  open_json_file(&merge->report, merge->request->report);
  write_rows(merge);
  publish_json_file(&merge->report);
  merge->summary.done = 1;
}

bool wavefold_merge_reports(const WavefoldJob *request, WavefoldSummary *summary, WavefoldError *error) {
  Merge merge = {.request = request, .dedup = request->dedup};
  double start = seconds_now();
  bool finished = guard(merge_reports, &merge, NULL, error);
  merge.summary.seconds = seconds_now() - start;
  if (summary) *summary = merge.summary;
  free_inputs(&merge.inputs);
  close_source(&merge.source);
  void *arrays[] = {merge.path.at,      merge.text.at, merge.lines.at,   merge.rows,
                    merge.fingerprints, merge.firsts,  merge.row_numbers};
  for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
  json_decref(merge.line);
  json_decref(merge.first_line);
  free_json_file(&merge.report);
  return finished;
}
