// jansson has quoted the strings beforehand. To build each line with it would take longer than the sweep.
#include "host/engine/identity.h"
#include "host/support/diagnostic.h"
#include "host/sweep/sweep.h"

enum { PENDING_BYTES = 1 << 18 };

const char *const rejecter_names[WAVEFOLD_FATE_COUNT] = {[WAVEFOLD_REJECTED_BY_ERROR] = "error",
                                                         [WAVEFOLD_REJECTED_BY_ASSERT] = "assert",
                                                         [WAVEFOLD_REJECTED_BY_LDS_BYTES] = "lds_bytes",
                                                         [WAVEFOLD_REJECTED_BY_OPS] = "ops",
                                                         [WAVEFOLD_REJECTED_BY_TOP] = "top",
                                                         [WAVEFOLD_REJECTED_BY_UNKNOWN] = "unknown",
                                                         [WAVEFOLD_REJECTED_BY_INVALID] = "invalid",
                                                         [WAVEFOLD_REJECTED_BY_WHERE] = "where"};

void send_sweep_message(Sweep *sweep, WavefoldSeverity severity, const char *path, const char *message) {
  send_diagnostic(&sweep->job->callbacks, &sweep->scratch,
                  (WavefoldDiagnostic){severity, path, .message = message}, NULL);
}

void write_out(Sweep *sweep, const WholeFile *file, const char *path, Buffer *text) {
  const WavefoldCallbacks *callbacks = &sweep->job->callbacks;
  heed_cancel(sweep);
  if (file->is_open)
    require_written(write_all(file->descriptor, text->at, text->length), path);
  else if (callbacks->output && text->length)
    require_written(callbacks->output(callbacks->user, text->at, text->length), "the output");
  text->length = 0;
}

static void append_count(Buffer *out, uint64_t count) {
  count == UNKNOWN_COUNT ? buffer_append_string(out, "null") : buffer_append_integer(out, (int64_t)count);
}

static void append_features(Buffer *out, const Sweep *sweep, const Standing *standing) {
  buffer_append_string(out, ", \"fingerprint\": ");
  if (standing->verdict->is_measured) {
    buffer_append_char(out, '"');
    write_fingerprint(buffer_reserve(out, FINGERPRINT_DIGITS), standing->members->fingerprint);
    out->length += FINGERPRINT_DIGITS;
    buffer_append_char(out, '"');
  } else {
    buffer_append_string(out, "null");
  }
  if (sweep->versions.report > 1) {
    buffer_append_string(out, ", \"fingerprint_version\": ");
    buffer_append_integer(out, sweep->versions.fingerprint);
  }
#define APPEND_FEATURE(identifier, name, ...) \
  if (sweep->has_feature[FEATURE_##identifier]) { \
    buffer_append_string(out, ", \"" name "\": "); \
    append_count(out, standing->verdict->values[FEATURE_##identifier]); \
  }
  FEATURES(APPEND_FEATURE)
}

static void append_status(Buffer *out, const Sweep *sweep, const Standing *standing) {
  if (standing->reason) {
    buffer_append_string(out, ", \"status\": \"rejected\", \"rejected_by\": \"");
    buffer_append_string(out, rejecter_names[standing->fate]);
    buffer_append_string(out, "\", \"reason\": ");
    buffer_append_string(out, standing->reason->word.json);
  } else if (standing->fate == WAVEFOLD_KEPT) {
    buffer_append_string(out, ", \"status\": \"kept\"");
    if (standing->rank && sweep->versions.report > 1) buffer_format(out, ", \"rank\": %u", standing->rank);
  } else {
    buffer_append_string(out, ", \"status\": \"duplicate\", \"same_as\": ");
    buffer_append_integer(out, candidate_at(sweep, standing->members->best));
  }
}

void append_line(Buffer *out, Sweep *sweep, uint32_t place) {
  Standing standing = standing_at(sweep, place);
  buffer_append_string(out, "{\"version\": ");
  buffer_append_integer(out, sweep->versions.report);
  buffer_append_string(out, ", \"candidate\": ");
  buffer_append_integer(out, candidate_at(sweep, place));
  buffer_append_string(out, ", \"params\": ");
  append_parameters(out, &sweep->space, candidate_at(sweep, place));
  append_status(out, sweep, &standing);
  if (standing.verdict->is_measured || sweep->versions.report > 1) append_features(out, sweep, &standing);
  if (sweep->has_known)
    buffer_append_string(out, standing.verdict->is_known ? ", \"known\": true" : ", \"known\": false");
  if (!sweep->has_passed_columns) return;
  buffer_append_string(out, ", \"columns\": ");
  append_passed_columns(out, &sweep->space, candidate_at(sweep, place));
}

// What a merge has to know, on the first line of a shard. With the layout it stores each value only once.
static void append_shard(Buffer *out, Sweep *sweep) {
  Space *space = &sweep->space;
  buffer_format(out,
                ", \"shard\": {\"sweep\": \"%s\", \"candidates\": %u, \"top\": %u, \"by\": ", sweep->identity,
                space->candidate_count, (uint32_t)MINIMUM(sweep->ranking.top, UINT32_MAX));
  append_value(out, space, word_of(space, text_of(sweep->ranking.spelling)));
  buffer_format(out, ", \"table\": %u, \"layout\": [", space->column_count);
  for (uint32_t i = 0; i < space->count; i++) {
    const Parameter *parameter = &space->parameters[i];
    buffer_format(out, "%s[%s, %u, %u, \"%s\"]", i ? ", " : "", parameter->json_name, parameter->stride,
                  parameter->count,
                  parameter->is_passed  ? "column"
                  : parameter->is_extra ? "extra"
                                        : "param");
  }
  buffer_append_string(out, "]}");
}

void write_report(Sweep *sweep) {
  Buffer *out = &sweep->report.pending;
  for (uint32_t place = 0; place < sweep->count; place++) {
    append_line(out, sweep, place);
    if (!place && *sweep->identity) append_shard(out, sweep);
    buffer_append_string(out, "}\n");
    if (out->length > PENDING_BYTES || place + 1 == sweep->count)
      write_out(sweep, &sweep->report.file, sweep->job->report, out);
  }
}

// Reading.

typedef struct {
  Sweep *sweep;
  const char *path;
  void (*take)(void *argument, Text line);
  void *argument;
  uint64_t line_number;
} ReportReader;

static void read_lines(void *argument) {
  ReportReader *reader = argument;
  Sweep *sweep = reader->sweep;
  Buffer *text = &sweep->text;
  open_source(&sweep->file, reader->path);
  for (bool is_first = true; !sweep->file.ended; is_first = false) {
    heed_cancel(sweep);
    read_slice(&sweep->file, "\n{\"", text);
    for (const char *at = text->at + (!is_first && *text->at == '\n'), *end = NULL;
         at < text->at + text->length; at = end + 1) {
      end = strchrnul(at, '\n');
      reader->line_number++;
      Text line = trim(text_span(at, (size_t)(end - at)));
      if (line.length) reader->take(reader->argument, line);
    }
  }
  close_source(&sweep->file);
}

void read_report_lines(Sweep *sweep, const char *path, void (*take)(void *argument, Text line),
                       void *argument) {
  ReportReader reader = {sweep, path, take, argument};
  Failure failure;
  if (attempt(read_lines, &reader, &failure)) return;
  if (!reader.line_number) fail(failure.kind, NULL, "%s: %s", path, failure.message);
  fail(failure.kind, NULL, "%s:%llu: %s", path, (unsigned long long)reader.line_number, failure.message);
}

json_t *load_report_line(Sweep *sweep, Text line) {
  json_decref(sweep->line);
  json_error_t error;
  sweep->line = json_loadb(line.at, line.length, JSON_ALLOW_NUL, &error);
  if (!sweep->line)
    fail(FAILURE_INPUT, NULL, "this is not a line of a report, which is JSON Lines: %s", error.text);
  return sweep->line;
}

json_int_t fingerprint_version_of(const json_t *line) {
  const json_t *stated = json_object_get(line, "fingerprint_version");
  return stated ? json_integer_value(stated) : json_integer_value(json_object_get(line, "version")) == 1;
}
