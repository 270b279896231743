// The lines of a job's report. docs/commands.md describes their fields.
#include "host/engine/features.h"
#include "host/engine/identity.h"
#include "host/engine/remarks.h"
#include "host/job/job.h"

static json_t *json_file_name(Job *job, uint32_t file) {
  return json_from_bytes(text_of(file_name(job, file, &job->state.path)));
}

static json_t *describe_error(Job *job, const Result *result, const Record *record) {
  Buffer *text = &job->state.other_path;
  text->length = 0;
  if (record->line)
    buffer_format(text, "%llu:%llu: ", (unsigned long long)record->line, (unsigned long long)record->column);
  buffer_format(text, "%s", result->notes.at + record->message.start);
  return json_from_bytes(text_span(text->at, text->length));
}

static json_t *describe_module(const Result *result, const Record *record) {
  WavefoldFeatures features = public_features(&record->features);
  json_t *fields =
      json_pack("{sn sI sI sI ss si}", "error", "ops_before", (json_int_t)record->ops_before, "ops_after",
                (json_int_t)record->ops_after, "rounds", (json_int_t)record->rounds, "fingerprint",
                features.fingerprint, "fingerprint_version", WAVEFOLD_FINGERPRINT_VERSION);
  int error = 0;
  for (Feature feature = FEATURE_OPS + 1; feature < FEATURE_COUNT; feature++) {
    uint64_t value = record->features.values[feature];
    if (!feature_rows[feature].needs_chipset)
      error |= json_object_set_new(fields, feature_rows[feature].name,
                                   value == UNKNOWN_COUNT ? json_null() : json_integer((json_int_t)value));
  }
  if (record->remarks.size)
    error |= json_object_set_new(fields, "remarks", load_remarks(remarks_of(result, record)));
  if (!error) return fields;
  json_decref(fields);
  return NULL;
}

void report_record(Job *job, const Result *result, const Record *record, const Representative *first) {
  CommitState *state = &job->state;
  bool is_done = record->kind == RECORD_MODULE;
  const char *status = !is_done ? "failed" : first ? "duplicate" : job->request->dedup ? "kept" : "ok";
  // All that can fail by unwinding comes before the first value that would leak.
  file_name(job, result->place.file, &state->path);
  if (first) file_name(job, first->file, &state->path);
  json_t *rest = is_done ? describe_module(result, record)
                         : json_pack("{so}", "error", describe_error(job, result, record));
  json_t *line = json_pack("{si sI so sI sI ss}", "version", WAVEFOLD_REPORT_VERSION, "input",
                           (json_int_t)input_of(job, result->place.file), "path",
                           json_file_name(job, result->place.file), "module", (json_int_t)state->module,
                           "line", (json_int_t)record->first_line, "status", status);
  bool is_complete = !json_object_update_new(line, rest);
  if (first)
    is_complete &= !json_object_set_new(
        line, "same_as",
        json_pack("{so sI}", "path", json_file_name(job, first->file), "module", (json_int_t)first->module));
  if (!is_complete) json_decref(line);
  write_json_line(&state->report, is_complete ? line : NULL);
}
