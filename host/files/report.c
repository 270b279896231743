#include "host/files/report.h"

#include "host/engine/features.h"
#include "host/engine/identity.h"
#include "host/engine/remarks.h"
#include "host/files/parts.h"

static json_t *json_file_name(Report *report, uint32_t input) {
  return json_from_bytes(text_of(input_name(report->inputs, input, &report->path)));
}

static json_t *describe_error(Report *report, const Result *result, const Record *record) {
  Buffer *text = &report->message;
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
    error |= json_object_set_new(fields, "remarks", load_remarks(text_in(&result->notes, record->remarks)));
  if (!error) return fields;
  json_decref(fields);
  return NULL;
}

void report_record(Report *report, const Result *result, const Record *record, uint64_t module,
                   Representative first) {
  bool is_done = record->kind == RECORD_MODULE;
  const char *status = !is_done                 ? "failed"
                       : record->is_duplicate   ? "duplicate"
                       : report->has_duplicates ? "kept"
                                                : "ok";
  DumpHeader dump = parse_dump_header(text_in(&result->notes, record->header));
  // All that can fail by unwinding comes before the first value that would leak.
  input_name(report->inputs, result->place.input, &report->path);
  input_name(report->inputs, first.file, &report->path);
  json_t *rest = is_done ? describe_module(result, record)
                         : json_pack("{so}", "error", describe_error(report, result, record));
  json_t *line =
      json_pack("{si sI so sI sI ss}", "version", WAVEFOLD_REPORT_VERSION, "input",
                (json_int_t)result->place.input, "path", json_file_name(report, result->place.input),
                "module", (json_int_t)module, "line", (json_int_t)record->first_line, "status", status);
  bool is_complete = !json_object_update_new(line, rest);
  if (dump.pass.length)
    is_complete &= !json_object_update_new(line, json_pack("{so ss}", "pass", json_from_bytes(dump.pass),
                                                           "when", dump.is_before ? "before" : "after"));
  if (record->is_duplicate)
    is_complete &= !json_object_set_new(
        line, "same_as",
        json_pack("{so sI}", "path", json_file_name(report, first.file), "module", (json_int_t)first.module));
  if (!is_complete) json_decref(line);
  write_json_line(&report->file, is_complete ? line : NULL);
}

void free_report(Report *report) {
  free_json_file(&report->file);
  buffer_free(&report->path);
  buffer_free(&report->message);
}
