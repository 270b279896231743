// What is done with results in the order of the inputs: messages, duplicates, the report and the outputs.
#include <errno.h>

#include "host/engine/remarks.h"
#include "host/files/clashes.h"
#include "host/job/job.h"
#include "host/support/diagnostic.h"

// `excerpt` may be NULL.
static void tell(Job *job, const Result *result, WavefoldDiagnostic diagnostic, const char *excerpt) {
  diagnostic.path = input_name(&job->inputs, result->place.input, &job->state.path);
  send_diagnostic(&job->request->callbacks, &job->state.message, diagnostic, excerpt);
}

// One output for each input.

static void commit_to_own_file(Job *job, const Result *result) {
  CommitState *state = &job->state;
  int error = result->is_written ? result->write_error : write_file_output(&state->mirrored, result);
  if (job->request->skip_unchanged) remember_result(&job->remembered, &state->mirrored, result, !error);
  if (!error) return;
  const char *path = output_path(&state->mirrored, result->place.input);
  if (error == ENOSPC || error == EDQUOT) require_written(error, path); // So would all the others.
  state->scratch.length = 0;
  if (error == ESTALE && job->request->in_place)
    buffer_format(&state->scratch, "the file changed during the run, so it is left as it is now");
  else
    buffer_format(&state->scratch, "cannot write %s: %s", path, strerror(error));
  tell(job, result, (WavefoldDiagnostic){.message = state->scratch.at}, NULL);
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
  state->joined_is_input |= same_file(identity_of(&result->status), state->joined_identity);
  state->scratch.length = 0;
  if (state->summary.files && !result->place.slice && !job->request->dedup)
    append_marker(job, (Text){0}, &state->scratch);
  write_joined(job, &state->scratch);
  write_joined(job, &result->text);
}

// Records.

// Gives the first module of the record's class. It may be called again for the same module.
static Representative classify(Job *job, const Result *result, const Record *record, uint64_t module) {
  Representative first = {result->place.input, module};
  Text key = text_in(&result->notes, record->key);
  if (job->request->dedup && record->kind == RECORD_MODULE)
    join_class(&job->state.classes, record->features.fingerprint, key.at, key.length, &first);
  return first;
}

static bool is_another(Representative first, const Result *result, uint64_t module) {
  return first.file != result->place.input || first.module != module;
}

// The output of an unchanged file is out of date if a change elsewhere has made or unmade a duplicate in it.
static bool has_same_duplicates(Job *job, const Result *result) {
  uint64_t module = 0;
  for (const Record *record = records_of(result); record < records_of(result) + record_count(result);
       record++) {
    if (is_another(classify(job, result, record, module), result, module) != record->is_duplicate)
      return false;
    module += record->kind != RECORD_WARNING;
  }
  return true;
}

static void keep_text(Job *job, const Result *result, const Record *record) {
  CommitState *state = &job->state;
  Text text = text_in(&result->text, record->text), header = text_in(&result->notes, record->header);
  if (state->output_has_kept || header.length) append_marker(job, header, &state->kept_text);
  buffer_append(&state->kept_text, text.at, record->text.size);
  state->output_has_kept = true;
}

static void commit_record(Job *job, const Result *result, Record *record) {
  CommitState *state = &job->state;
  WavefoldSummary *summary = &state->summary;
  const WavefoldJob *request = job->request;
  if (record->explanation.size && request->explanation)
    require_written(request->explanation(request->callbacks.user,
                                         result->notes.at + record->explanation.start,
                                         record->explanation.size),
                    "the trace or the dumps");
  if (record->kind != RECORD_MODULE)
    tell(job, result,
         (WavefoldDiagnostic){record->kind == RECORD_WARNING ? WAVEFOLD_SEVERITY_WARNING
                                                             : WAVEFOLD_SEVERITY_ERROR,
                              NULL, record->line, record->column, result->notes.at + record->message.start},
         result->notes.at + record->excerpt.start);
  if (record->kind == RECORD_WARNING) return;
  summary->modules += record->kind != RECORD_UNREADABLE;
  summary->failures += record->kind != RECORD_MODULE;
  Representative first = classify(job, result, record, state->module);
  record->is_duplicate = is_another(first, result, state->module);
  if (record->kind == RECORD_MODULE) {
    if (record->remarks.size)
      tell_remarks(&job->request->callbacks, &state->message,
                   input_name(&job->inputs, result->place.input, &state->path),
                   text_in(&result->notes, record->remarks));
    summary->ops_before += record->ops_before;
    summary->ops_after += record->ops_after;
    summary->duplicates += record->is_duplicate;
    if (job->request->dedup && !record->is_duplicate && !result->is_remembered)
      keep_text(job, result, record);
  }
  if (job->request->report) report_record(&state->report, result, record, state->module, first);
  state->module++;
}

static void finish_file(Job *job, const Result *result) {
  CommitState *state = &job->state;
  bool is_changed = state->file_is_changed && !state->file_has_failure;
  state->summary.files++;
  state->summary.bytes += result->consumed;
  state->summary.skipped_files += result->is_remembered;
  state->summary.changed_files += is_changed && keeps_source(job);
  if (is_changed && job->request->check)
    tell(job, result, (WavefoldDiagnostic){WAVEFOLD_SEVERITY_NOTE, .message = "would change"}, NULL);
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
  WavefoldSummary so_far = state->summary;
  uint64_t part = result->is_last ? 0 : result->consumed, size = (uint64_t)result->status.st_size;
  so_far.bytes += part;
  so_far.done = ((double)so_far.files + (part < size ? (double)part / (double)size : 0)) / job->file_count;
  callbacks->progress(callbacks->user, &so_far);
}

bool commit_result(Job *job, const Result *result) {
  const WavefoldJob *request = job->request;
  CommitState *state = &job->state;
  if (result->is_remembered && !has_same_duplicates(job, result)) return false;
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
  state->file_is_changed |= result->is_changed;
  state->file_has_failure |= result->has_failure;
  if (result->is_last) finish_file(job, result);
  if (request->callbacks.progress) show_progress(job, result);
  return true;
}

void open_outputs(Job *job) {
  const WavefoldJob *request = job->request;
  CommitState *state = &job->state;
  struct stat status;
  state->mirrored.request = request;
  state->mirrored.inputs = state->report.inputs = &job->inputs;
  state->report.has_duplicates = request->dedup;
  if (request->output_dir) {
    check_mirror(&job->inputs, request->output_dir);
    buffer_format(&state->path, "%s/.", request->output_dir);
    int error = make_folders(state->path.at);
    require_written(error, request->output_dir);
  }
  check_named_outputs(&job->inputs, request);
  if (request->output_file) {
    bool is_file = !stat(request->output_file, &status) && S_ISREG(status.st_mode);
    state->joined_identity = is_file ? identity_of(&status) : (FileIdentity){.inode = ~(ino_t)0};
    require_written(open_whole_file(&state->joined, request->output_file, WRITE_NAMED), request->output_file);
  }
  if (request->report) open_json_file(&state->report.file, request->report);
  if (request->skip_unchanged) open_remembered(&job->remembered, request, &job->pipeline);
}

void publish_outputs(Job *job) {
  const WavefoldJob *request = job->request;
  CommitState *state = &job->state;
  bool is_worthless = state->summary.failures &&
                      (!state->joined_has_success || state->joined_is_cut_short || state->joined_is_input);
  if (!is_worthless) require_written(publish_whole_file(&state->joined), request->output_file);
  if (request->skip_unchanged) publish_remembered(&job->remembered);
  if (request->report) publish_json_file(&state->report.file);
}

void free_commit_state(CommitState *state) {
  free_file_output(&state->mirrored);
  discard_whole_file(&state->joined);
  free_report(&state->report);
  free_classes(&state->classes);
  Buffer *buffers[] = {&state->path, &state->scratch, &state->message, &state->kept_text};
  for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
}
