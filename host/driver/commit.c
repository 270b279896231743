// What is done with results in the order of the inputs: messages, duplicates, the report and the outputs.
#include <errno.h>
#include <zstd.h>

#include "host/driver/diagnostic.h"
#include "host/driver/identity.h"
#include "host/driver/job.h"
#include "host/driver/remarks.h"

#define PROGRESS_SECONDS 0.1

// One output for each input.

// Frames that follow one another decompress as one text.
static const Buffer *compress_text(FileOutput *output, const Buffer *text) {
  size_t room = ZSTD_compressBound(text->length);
  output->compressed.length = 0;
  size_t size = ZSTD_compress(buffer_reserve(&output->compressed, room), room, text->at, text->length,
                              ZSTD_CLEVEL_DEFAULT);
  if (ZSTD_isError(size)) fail(FAILURE_MEMORY, NULL, "cannot compress: %s", ZSTD_getErrorName(size));
  output->compressed.length = size;
  return &output->compressed;
}

static const char *output_path(const Job *job, uint32_t file, Buffer *path) {
  return job->request->in_place
             ? input_path(&job->inputs, input_of(job, file), path)
             : mirrored_path(&job->inputs, input_of(job, file), job->request->output_dir, path);
}

static int append_to_file(const Job *job, FileOutput *output, const Result *result) {
  bool in_place = job->request->in_place;
  int error = output->file.is_open
                  ? 0
                  : open_whole_file(&output->file, output_path(job, result->place.file, &output->path),
                                    in_place ? WRITE_PRECIOUS : WRITE_MIRRORED);
  const Buffer *text =
      in_place && result->is_compressed ? compress_text(output, &result->text) : &result->text;
  return error ? error : write_all(output->file.descriptor, text->at, text->length);
}

int write_file_output(const Job *job, FileOutput *output, const Result *result) {
  if (!result->place.slice) {
    output->is_changed = output->has_failure = output->has_success = false;
    output->error = 0;
  }
  output->is_changed |= result->is_changed;
  output->has_failure |= result->has_failure;
  output->has_success |= result->has_success;
  bool is_wanted = job->request->in_place ? output->is_changed && !output->has_failure
                                          : output->has_success && !result->is_cut_short;
  if (!output->error && (is_wanted || !result->is_last)) output->error = append_to_file(job, output, result);
  if (!result->is_last) return 0;
  if (is_wanted && !output->error) return publish_whole_file(&output->file);
  discard_whole_file(&output->file);
  return is_wanted ? output->error : 0;
}

void free_file_output(FileOutput *output) {
  discard_whole_file(&output->file);
  buffer_free(&output->path);
  buffer_free(&output->compressed);
}

// `excerpt` may be NULL.
static void tell(Job *job, uint32_t file, WavefoldDiagnostic diagnostic, const char *excerpt) {
  diagnostic.path = file_name(job, file, &job->ledger.path);
  send_diagnostic(&job->request->callbacks, &job->ledger.message, diagnostic, excerpt);
}

static void commit_to_own_file(Job *job, const Result *result) {
  Ledger *ledger = &job->ledger;
  int error = result->is_written ? result->write_error : write_file_output(job, &ledger->mirrored, result);
  if (!error) return;
  const char *path = output_path(job, result->place.file, &ledger->path);
  if (error == ENOSPC || error == EDQUOT) require_written(error, path); // So would all the others.
  ledger->other_path.length = 0;
  buffer_format(&ledger->other_path, "cannot write %s: %s", path, strerror(error));
  tell(job, result->place.file, (WavefoldDiagnostic){.message = ledger->other_path.at}, NULL);
  ledger->summary.failures++;
  ledger->file_has_failure = true;
}

// One output for all the inputs.

static void write_joined(Job *job, const Buffer *text) {
  const WavefoldJob *request = job->request;
  if (!text->length) return;
  if (request->output_file)
    require_written(write_all(job->ledger.joined.descriptor, text->at, text->length), request->output_file);
  else if (request->callbacks.output)
    require_written(request->callbacks.output(request->callbacks.user, text->at, text->length), "the output");
}

static void commit_to_joined(Job *job, const Result *result) {
  Ledger *ledger = &job->ledger;
  ledger->joined_has_success |= result->has_success;
  ledger->joined_is_cut_short |= result->is_cut_short;
  ledger->joined_is_input |= result->is_the_output_file;
  if (result->place.file && !result->place.slice && !job->request->dedup) write_joined(job, &job->separator);
  write_joined(job, &result->text);
}

// Records.

static json_t *json_file_name(Job *job, uint32_t file) {
  return json_from_bytes(text_of(file_name(job, file, &job->ledger.path)));
}

static json_t *describe_error(Job *job, const Result *result, const Record *record) {
  Buffer *text = &job->ledger.other_path;
  text->length = 0;
  if (record->line)
    buffer_format(text, "%llu:%llu: ", (unsigned long long)record->line, (unsigned long long)record->column);
  buffer_format(text, "%s", result->notes.at + record->message.start);
  return json_from_bytes(text_span(text->at, text->length));
}

static Text remarks_of(const Result *result, const Record *record) {
  return text_span(result->notes.at + record->remarks.start, record->remarks.size);
}

static json_t *describe_module(const Result *result, const Record *record) {
  WavefoldFeatures features = public_features(&record->features);
  json_t *fields =
      json_pack("{sn sI sI sI ss si sI sI sI sI sI}", "error", "ops_before", (json_int_t)record->ops_before,
                "ops_after", (json_int_t)record->ops_after, "rounds", (json_int_t)record->rounds,
                "fingerprint", features.fingerprint, "fingerprint_version", WAVEFOLD_FINGERPRINT_VERSION,
                "lds_bytes", (json_int_t)features.lds_bytes, "memory_ops", (json_int_t)features.memory_ops,
                "matrix_ops", (json_int_t)features.matrix_ops, "wait_ops", (json_int_t)features.wait_ops,
                "barrier_ops", (json_int_t)features.barrier_ops);
  if (!record->remarks.size) return fields;
  json_t *remarks = load_remarks(remarks_of(result, record));
  if (!json_object_set_new(fields, "remarks", remarks)) return fields;
  json_decref(fields);
  return NULL;
}

// `first` is NULL unless the module is a duplicate.
static void report_record(Job *job, const Result *result, const Record *record, const Representative *first) {
  Ledger *ledger = &job->ledger;
  bool is_done = record->kind == RECORD_MODULE;
  const char *status = !is_done ? "failed" : first ? "duplicate" : job->request->dedup ? "kept" : "ok";
  // All that can fail by unwinding comes before the first value that would leak.
  file_name(job, result->place.file, &ledger->path);
  if (first) file_name(job, first->file, &ledger->path);
  json_t *rest = is_done ? describe_module(result, record)
                         : json_pack("{so}", "error", describe_error(job, result, record));
  json_t *line = json_pack("{si sI so sI sI ss}", "version", WAVEFOLD_REPORT_VERSION, "input",
                           (json_int_t)input_of(job, result->place.file), "path",
                           json_file_name(job, result->place.file), "module", (json_int_t)ledger->module,
                           "line", (json_int_t)record->first_line, "status", status);
  bool is_complete = !json_object_update_new(line, rest);
  if (first)
    is_complete &= !json_object_set_new(
        line, "same_as",
        json_pack("{so sI}", "path", json_file_name(job, first->file), "module", (json_int_t)first->module));
  if (!is_complete) json_decref(line);
  write_json_line(&ledger->report, is_complete ? line : NULL);
}

static void keep_text(Job *job, const Result *result, const Record *record) {
  Ledger *ledger = &job->ledger;
  if (ledger->output_has_kept) buffer_append(&ledger->kept_text, job->separator.at, job->separator.length);
  if (record->text.size)
    buffer_append(&ledger->kept_text, result->text.at + record->text.start, record->text.size);
  ledger->output_has_kept = true;
}

static void commit_record(Job *job, const Result *result, const Record *record) {
  Ledger *ledger = &job->ledger;
  WavefoldSummary *summary = &ledger->summary;
  if (record->kind != RECORD_MODULE)
    tell(job, result->place.file,
         (WavefoldDiagnostic){record->kind == RECORD_WARNING ? WAVEFOLD_SEVERITY_WARNING
                                                             : WAVEFOLD_SEVERITY_ERROR,
                              NULL, record->line, record->column, result->notes.at + record->message.start},
         result->notes.at + record->excerpt.start);
  if (record->kind == RECORD_WARNING) return;
  if (record->kind == RECORD_MODULE && record->remarks.size)
    tell_remarks(&job->request->callbacks, &ledger->message,
                 file_name(job, result->place.file, &ledger->path), remarks_of(result, record));
  summary->modules += record->kind != RECORD_UNREADABLE;
  summary->failures += record->kind != RECORD_MODULE;
  Representative member = {result->place.file, ledger->module};
  bool is_duplicate = false;
  if (record->kind == RECORD_MODULE) {
    summary->ops_before += record->ops_before;
    summary->ops_after += record->ops_after;
  }
  if (record->kind == RECORD_MODULE && job->request->dedup) {
    is_duplicate = join_class(&ledger->classes, record->features.fingerprint,
                              result->notes.at + record->key.start, record->key.size, &member);
    summary->duplicates += is_duplicate;
    if (!is_duplicate) keep_text(job, result, record);
  }
  if (job->request->report) report_record(job, result, record, is_duplicate ? &member : NULL);
  ledger->module++;
}

static void finish_file(Job *job, uint32_t file) {
  Ledger *ledger = &job->ledger;
  bool is_changed = ledger->file_is_changed && !ledger->file_has_failure;
  ledger->summary.files++;
  ledger->summary.changed_files += is_changed && (job->request->in_place || job->request->check);
  if (is_changed && job->request->check)
    tell(job, file, (WavefoldDiagnostic){WAVEFOLD_SEVERITY_NOTE, .message = "would change"}, NULL);
  ledger->module = 0;
  ledger->file_is_changed = ledger->file_has_failure = false;
  if (job->request->output_dir) ledger->output_has_kept = false;
}

static void show_progress(Job *job, const Result *result) {
  Ledger *ledger = &job->ledger;
  const WavefoldCallbacks *callbacks = &job->request->callbacks;
  double seconds = seconds_now() - job->start;
  if (seconds < ledger->summary.seconds + PROGRESS_SECONDS) return;
  ledger->summary.seconds = seconds;
  ledger->summary.done = ((double)ledger->summary.files + result->share_of_file) / job->file_count;
  callbacks->progress(callbacks->user, &ledger->summary);
}

void commit_result(Job *job, const Result *result) {
  const WavefoldJob *request = job->request;
  Ledger *ledger = &job->ledger;
  ledger->kept_text.length = 0;
  for (size_t i = 0; i < record_count(result); i++) commit_record(job, result, &records_of(result)[i]);
  Result written = *result;
  if (request->dedup) {
    written.text = ledger->kept_text;
    written.has_success = written.text.length;
  }
  if (request->output_dir || request->in_place)
    commit_to_own_file(job, &written);
  else if (!request->check)
    commit_to_joined(job, &written);
  ledger->summary.bytes += result->bytes;
  ledger->file_is_changed |= result->is_changed;
  ledger->file_has_failure |= result->has_failure;
  if (result->is_last) finish_file(job, result->place.file);
  if (request->callbacks.progress) show_progress(job, result);
}

void open_outputs(Job *job) {
  const WavefoldJob *request = job->request;
  Ledger *ledger = &job->ledger;
  struct stat status;
  if (request->output_dir) {
    check_mirror(&job->inputs, request->output_dir);
    buffer_format(&ledger->path, "%s/.", request->output_dir);
    int error = make_folders(ledger->path.at);
    require_written(error, request->output_dir);
  }
  if (request->output_file) {
    if (!stat(request->output_file, &status) && S_ISREG(status.st_mode))
      job->output_identity = identity_of(&status);
    require_written(open_whole_file(&ledger->joined, request->output_file, WRITE_NAMED),
                    request->output_file);
  }
  if (request->report) {
    require_no_input(&job->inputs, request->report);
    open_json_file(&ledger->report, request->report);
  }
}

void publish_outputs(Job *job) {
  const WavefoldJob *request = job->request;
  Ledger *ledger = &job->ledger;
  bool is_worthless = ledger->summary.failures &&
                      (!ledger->joined_has_success || ledger->joined_is_cut_short || ledger->joined_is_input);
  if (!is_worthless) require_written(publish_whole_file(&ledger->joined), request->output_file);
  if (request->report) publish_json_file(&ledger->report);
}

void free_ledger(Ledger *ledger) {
  free_file_output(&ledger->mirrored);
  discard_whole_file(&ledger->joined);
  free_json_file(&ledger->report);
  free_classes(&ledger->classes);
  Buffer *buffers[] = {&ledger->path, &ledger->other_path, &ledger->message, &ledger->kept_text};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}
