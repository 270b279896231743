// What is done with results in the order of the inputs: messages, duplicates, the report and the outputs.
#include <errno.h>
#include <unistd.h>
#include <zstd.h>

#include "host/engine/remarks.h"
#include "host/files/clashes.h"
#include "host/job/job.h"
#include "host/support/diagnostic.h"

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

// What an earlier run wrote for this input would pass for a result of this one.
static int remove_old_output(const Job *job, FileOutput *output, const Result *result) {
  const char *path = output_path(job, result->place.file, &output->path);
  struct stat status;
  if (lstat(path, &status) || S_ISDIR(status.st_mode) ||
      same_file(identity_of(&status), identity_of(&result->status)))
    return 0;
  return unlink(path) ? errno : 0;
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
  if (job->request->in_place) output->file.original = &result->status;
  if (is_wanted && !output->error) return publish_whole_file(&output->file);
  discard_whole_file(&output->file);
  return is_wanted ? output->error : job->request->in_place ? 0 : remove_old_output(job, output, result);
}

void free_file_output(FileOutput *output) {
  discard_whole_file(&output->file);
  buffer_free(&output->path);
  buffer_free(&output->compressed);
}

// `excerpt` may be NULL.
static void tell(Job *job, uint32_t file, WavefoldDiagnostic diagnostic, const char *excerpt) {
  diagnostic.path = file_name(job, file, &job->state.path);
  send_diagnostic(&job->request->callbacks, &job->state.message, diagnostic, excerpt);
}

static void commit_to_own_file(Job *job, const Result *result) {
  CommitState *state = &job->state;
  int error = result->is_written ? result->write_error : write_file_output(job, &state->mirrored, result);
  if (!error) return;
  const char *path = output_path(job, result->place.file, &state->path);
  if (error == ENOSPC || error == EDQUOT) require_written(error, path); // So would all the others.
  state->other_path.length = 0;
  if (error == ESTALE && job->request->in_place)
    buffer_format(&state->other_path, "the file changed during the run, so it is left as it is now");
  else
    buffer_format(&state->other_path, "cannot write %s: %s", path, strerror(error));
  tell(job, result->place.file, (WavefoldDiagnostic){.message = state->other_path.at}, NULL);
  state->summary.failures++;
  state->file_has_failure = true;
}

// One output for all the inputs.

static void write_joined(Job *job, const Buffer *text) {
  const WavefoldJob *request = job->request;
  if (!text->length) return;
  if (request->output_file)
    require_written(write_all(job->state.joined.descriptor, text->at, text->length), request->output_file);
  else if (request->callbacks.output)
    require_written(request->callbacks.output(request->callbacks.user, text->at, text->length), "the output");
}

static void commit_to_joined(Job *job, const Result *result) {
  CommitState *state = &job->state;
  state->joined_has_success |= result->has_success;
  state->joined_is_cut_short |= result->is_cut_short;
  state->joined_is_input |= result->is_the_output_file;
  if (result->place.file && !result->place.slice && !job->request->dedup) write_joined(job, &job->separator);
  write_joined(job, &result->text);
}

// Records.

static void keep_text(Job *job, const Result *result, const Record *record) {
  CommitState *state = &job->state;
  if (state->output_has_kept) buffer_append(&state->kept_text, job->separator.at, job->separator.length);
  if (record->text.size)
    buffer_append(&state->kept_text, result->text.at + record->text.start, record->text.size);
  state->output_has_kept = true;
}

static void commit_record(Job *job, const Result *result, const Record *record) {
  CommitState *state = &job->state;
  WavefoldSummary *summary = &state->summary;
  if (record->kind != RECORD_MODULE)
    tell(job, result->place.file,
         (WavefoldDiagnostic){record->kind == RECORD_WARNING ? WAVEFOLD_SEVERITY_WARNING
                                                             : WAVEFOLD_SEVERITY_ERROR,
                              NULL, record->line, record->column, result->notes.at + record->message.start},
         result->notes.at + record->excerpt.start);
  if (record->kind == RECORD_WARNING) return;
  if (record->kind == RECORD_MODULE && record->remarks.size)
    tell_remarks(&job->request->callbacks, &state->message, file_name(job, result->place.file, &state->path),
                 remarks_of(result, record));
  summary->modules += record->kind != RECORD_UNREADABLE;
  summary->failures += record->kind != RECORD_MODULE;
  Representative member = {result->place.file, state->module};
  bool is_duplicate = false;
  if (record->kind == RECORD_MODULE) {
    summary->ops_before += record->ops_before;
    summary->ops_after += record->ops_after;
  }
  if (record->kind == RECORD_MODULE && job->request->dedup) {
    is_duplicate = join_class(&state->classes, record->features.fingerprint,
                              result->notes.at + record->key.start, record->key.size, &member);
    summary->duplicates += is_duplicate;
    if (!is_duplicate) keep_text(job, result, record);
  }
  if (job->request->report) report_record(job, result, record, is_duplicate ? &member : NULL);
  state->module++;
}

static void finish_file(Job *job, uint32_t file) {
  CommitState *state = &job->state;
  bool is_changed = state->file_is_changed && !state->file_has_failure;
  state->summary.files++;
  state->summary.changed_files += is_changed && (job->request->in_place || job->request->check);
  if (is_changed && job->request->check)
    tell(job, file, (WavefoldDiagnostic){WAVEFOLD_SEVERITY_NOTE, .message = "would change"}, NULL);
  state->module = 0;
  state->file_is_changed = state->file_has_failure = false;
  if (job->request->output_dir) state->output_has_kept = false;
}

static void show_progress(Job *job, const Result *result) {
  CommitState *state = &job->state;
  const WavefoldCallbacks *callbacks = &job->request->callbacks;
  double seconds = seconds_now() - job->start;
  if (seconds < state->summary.seconds + PROGRESS_SECONDS) return;
  state->summary.seconds = seconds;
  state->summary.done = ((double)state->summary.files + result->share_of_file) / job->file_count;
  callbacks->progress(callbacks->user, &state->summary);
}

void commit_result(Job *job, const Result *result) {
  const WavefoldJob *request = job->request;
  CommitState *state = &job->state;
  state->kept_text.length = 0;
  for (size_t i = 0; i < record_count(result); i++) commit_record(job, result, &records_of(result)[i]);
  Result written = *result;
  if (request->dedup) {
    written.text = state->kept_text;
    written.has_success = written.text.length;
  }
  if (request->output_dir || request->in_place)
    commit_to_own_file(job, &written);
  else if (!request->check)
    commit_to_joined(job, &written);
  state->summary.bytes += result->bytes;
  state->file_is_changed |= result->is_changed;
  state->file_has_failure |= result->has_failure;
  if (result->is_last) finish_file(job, result->place.file);
  if (request->callbacks.progress) show_progress(job, result);
}

void open_outputs(Job *job) {
  const WavefoldJob *request = job->request;
  CommitState *state = &job->state;
  struct stat status;
  if (request->output_dir) {
    check_mirror(&job->inputs, request->output_dir);
    buffer_format(&state->path, "%s/.", request->output_dir);
    int error = make_folders(state->path.at);
    require_written(error, request->output_dir);
  }
  check_named_outputs(&job->inputs, request);
  if (request->output_file) {
    if (!stat(request->output_file, &status) && S_ISREG(status.st_mode))
      job->output_identity = identity_of(&status);
    require_written(open_whole_file(&state->joined, request->output_file, WRITE_NAMED), request->output_file);
  }
  if (request->report) open_json_file(&state->report, request->report);
}

void publish_outputs(Job *job) {
  const WavefoldJob *request = job->request;
  CommitState *state = &job->state;
  bool is_worthless = state->summary.failures &&
                      (!state->joined_has_success || state->joined_is_cut_short || state->joined_is_input);
  if (!is_worthless) require_written(publish_whole_file(&state->joined), request->output_file);
  if (request->report) publish_json_file(&state->report);
}

void free_commit_state(CommitState *state) {
  free_file_output(&state->mirrored);
  discard_whole_file(&state->joined);
  free_json_file(&state->report);
  free_classes(&state->classes);
  Buffer *buffers[] = {&state->path, &state->other_path, &state->message, &state->kept_text};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}
