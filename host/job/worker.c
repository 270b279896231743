// The loop of a worker, and its reading.
#include "host/job/worker.h"

#include "host/engine/entry.h"
#include "host/support/diagnostic.h"

void charge_time(Worker *worker, double *account) {
  double now = seconds_now();
  *account += now - worker->clock;
  worker->clock = now;
}

uint64_t line_in_file(Slice *slice, const char *at) {
  if (at >= slice->counted)
    slice->counted_lines += count_lines(slice->counted, at);
  else
    slice->counted_lines -= count_lines(at, slice->counted);
  slice->counted = at;
  return slice->lines_before + slice->counted_lines + 1;
}

Record *add_record(Result *result, RecordKind kind) {
  buffer_append(&result->records, &(Record){.kind = kind}, sizeof(Record));
  return &records_of(result)[record_count(result) - 1];
}

void attach_message(Slice *slice, Record *record, const char *at, const char *message) {
  Buffer *notes = &slice->result.notes;
  size_t start = notes->length;
  buffer_append(notes, message, strlen(message) + 1);
  record->message = extent_from(notes, start);
  start = notes->length;
  if (at) {
    record->line = line_in_file(slice, at);
    record->column = column_at(&slice->input, at);
    append_excerpt(notes, &slice->input, at);
  }
  buffer_append_char(notes, 0);
  record->excerpt = extent_from(notes, start);
}

void fail_module(Worker *worker, Pending *pending, const Failure *failure) {
  Slice *slice = pending->slice;
  record_of(pending)->kind = RECORD_FAILED_MODULE;
  slice->result.has_failure = true;
  worker->context_is_suspect |= failure->kind != FAILURE_INPUT;
  if (failure->kind == FAILURE_MEMORY) free_module(&pending->module);
  attach_message(slice, record_of(pending),
                 lies_in(&slice->input, failure->at) ? failure->at : pending->text.at, failure->message);
}

BatchOptions options_at_hand(Job *job) {
  BatchOptions options = job->batch;
  if (options.threads > 1 && job->file_count > 1 && has_input_left(job)) options.threads = 1;
  return options;
}

static void rewrite_while_reading(void *argument, Span units) {
  Worker *worker = argument;
  BatchOptions options = options_at_hand(worker->job);
  charge_time(worker, &worker->read_seconds);
  rewrite_staged_units(worker->context, &worker->current->module, units, &options);
  charge_time(worker, &worker->rewrite_seconds);
}

// Units are then still in the cache, and only their smaller results are stored. But anchors are known, and
// rules may be counted, only once the whole module has been read.
static void plan_rewriting(Worker *worker, ReadOptions *options) {
  enum { NODES_ALONE = 2048, LEAST_SHARED_NODES = 128 << 10, SHARED_NODES_PER_THREAD = 32 << 10 };
  Job *job = worker->job;
  if (!job->batch.pipeline->pass_count || job->gathered_ops || job->pipeline.last_anchor ||
      job->batch.count_rules)
    return;
  uint32_t threads = options_at_hand(job).threads;
  options->take_units = rewrite_while_reading;
  options->argument = worker;
  options->taken_nodes =
      threads == 1 ? NODES_ALONE : MAXIMUM(LEAST_SHARED_NODES, threads * SHARED_NODES_PER_THREAD);
}

static bool mentions_location(const char *text) {
  for (const char *at = text; (at = strstr(at, "loc")); at++)
    if ((at == text || !is_class(at[-1], CHAR_WORD)) && *skip_space(at + strlen("loc")) == '(') return true;
  return false;
}

// A text that replaces its source keeps the comments and locations of that. Most have none, and are faster
// so.
static void plan_keeping(ReadOptions *options, const char *text) {
  options->keep_origins = strstr(text, "//");
  options->only_written_locations = !options->keep_locations;
  options->keep_locations = options->keep_locations || options->keep_origins || mentions_location(text);
}

static void read_current(void *argument) {
  Worker *worker = argument;
  Pending *pending = worker->current;
  ReadOptions options = read_options(&worker->job->request->options);
  if (keeps_source(worker->job)) plan_keeping(&options, pending->text.at);
  pending->options = options;
  if (options.keep_locations) {
    options.file_name = file_name(worker->job, pending->slice->result.place.file, &pending->slice->path);
    options.lines_before = line_in_file(pending->slice, pending->text.at) - 1;
  }
  plan_rewriting(worker, &options);
  if (!worker->context) {
    worker->context = require_context(worker->job->request->options.dialects);
    worker->context->pool.lacks_digests = !measures(worker->job);
  }
  read_module(worker->context, pending->text, &options, &pending->module);
  assign_anchors(worker->context, &worker->job->pipeline, &pending->module);
  record_of(pending)->ops_before = pending->module.ops_read;
}

static void read_chunk(Worker *worker, Slice *slice, char *start, char *end, Text header) {
  uint32_t old_capacity = worker->pending_capacity;
  RESERVE(worker->pending, worker->pending_capacity, worker->pending_count + 1);
  clear_bytes(worker->pending + old_capacity, (worker->pending_capacity - old_capacity) * sizeof(Pending));
  Record *record = add_record(&slice->result, RECORD_MODULE);
  if (worker->job->request->report) record->first_line = line_in_file(slice, start);
  Pending *pending = &worker->pending[worker->pending_count++];
  *pending = (Pending){slice, record_count(&slice->result) - 1, text_span(start, (size_t)(end - start)),
                       header, pending->module};

  Failure failure;
  char after = *end;
  *end = 0;
  worker->current = pending;
  bool is_read = attempt(read_current, worker, &failure);
  *end = after;
  if (!is_read) fail_module(worker, pending, &failure);
  worker->pending_ops += record->ops_before + 1;
}

// Gives the end of the module that starts here.
static char *find_module_end(Slice *slice, char *at, const char *marker) {
  char *end = slice->input.at + slice->input.length;
  if (slice->has_marker_lines) {
    char *line = find_marker_line(&slice->input, at);
    return line ? line : end;
  }
  for (MarkerMatch match; marker && (match = find_marker(at, end, marker)).at; at = match.at + 1) {
    if (!match.is_near_miss) return match.at;
    attach_message(slice, add_record(&slice->result, RECORD_WARNING), match.at,
                   "near miss with file split marker");
  }
  return end;
}

static bool is_batch_full(const Worker *worker) {
  return worker->pending_ops > worker->job->gathered_ops || worker->context_is_suspect;
}

static void read_chunks(Worker *worker, Slice *slice) {
  const char *marker = worker->job->request->split_marker;
  char *at = slice->input.at;
  slice->has_marker_lines =
      !marker && keeps_source(worker->job) && has_independent_parts(&slice->input, &worker->scratch);
  if (slice->has_marker_lines) marker = USUAL_MARKER;
  for (bool follows_marker = slice->result.place.slice;; follows_marker = true) {
    Text header = {0};
    if (follows_marker) {
      header = marker_header(at += strlen(marker), keeps_source(worker->job));
      at += header.length;
    }
    char *end = find_module_end(slice, at, marker);
    read_chunk(worker, slice, at, end, header);
    if ((at = end) == slice->input.at + slice->input.length) return;
    if (is_batch_full(worker)) finish_pending(worker);
  }
}

static Slice *hold_slice(Worker *worker) {
  Slice *slice = worker->spare ? worker->spare : allocate_zeroed(1, sizeof *slice);
  worker->spare = slice->next;
  Result old = slice->result;
  old.text.length = old.notes.length = old.records.length = 0;
  *slice = (Slice){.input = slice->input,
                   .path = slice->path,
                   .result = {.text = old.text, .notes = old.notes, .records = old.records}};
  *worker->held_end = slice;
  worker->held_end = &slice->next;
  return slice;
}

typedef struct {
  const Job *job;
  Stream *stream;
  Slice *slice;
} Fetch;

static void fetch_slice(void *argument) {
  const Fetch *fetch = argument;
  const Job *job = fetch->job;
  Source *source = &fetch->stream->source;
  Result *result = &fetch->slice->result;
  uint32_t input = input_of(job, fetch->stream->file);
  uint64_t consumed = source->consumed;
  int error = job->inputs.folders[job->inputs.files[input].folder].error;
  if (error) fail(FAILURE_SYSTEM, NULL, "cannot list the folder: %s", strerror(error));
  if (!source->is_open) open_source(source, input_path(&job->inputs, input, &fetch->slice->path));
  if (job->request->in_place && !S_ISREG(source->status.st_mode))
    fail(FAILURE_INPUT, NULL, "only a regular file can be rewritten in place");
  result->status = source->status;
  result->is_the_output_file = same_file(identity_of(&source->status), job->output_identity);
  read_slice(source, job->request->split_marker, &fetch->slice->input);
  result->is_last = source->ended;
  result->is_changed = source->respelt;
  result->is_compressed = source->zstd;
  result->bytes = source->consumed - consumed;
  if (source->consumed < (uint64_t)source->status.st_size)
    result->share_of_file = (double)source->consumed / (double)source->status.st_size;
}

static void read_from_stream(Worker *worker) {
  Stream *stream = worker->stream;
  Slice *slice = hold_slice(worker);
  Result *result = &slice->result;
  result->place = (Place){stream->file, stream->source.slice_count};
  slice->lines_before = stream->source.lines;
  Failure failure;
  bool fetched = attempt(fetch_slice, &(Fetch){worker->job, stream, slice}, &failure);
  worker->stream = NULL;
  give_back_stream(worker->job, stream, fetched && !result->is_last);
  slice->counted = slice->input.at;
  if (fetched) {
    read_chunks(worker, slice);
  } else {
    buffer_free(&slice->input);
    result->is_last = result->has_failure = true;
    result->is_cut_short = result->place.slice;
    attach_message(slice, add_record(result, RECORD_UNREADABLE), NULL, failure.message);
  }
  slice->is_read = true;
}

static void work(void *argument) {
  Worker *worker = argument;
  // Others may be waiting for what this worker holds, so it never waits while it holds anything.
  while ((worker->stream = take_stream(worker->job, !worker->held)) || worker->held) {
    bool has_stream = worker->stream;
    worker->clock = seconds_now();
    if (has_stream) read_from_stream(worker);
    if (!has_stream || !worker->pending_count || is_batch_full(worker)) finish_pending(worker);
    charge_time(worker, &worker->read_seconds);
  }
  drop_context(worker);
}

static void add_to_job(void *argument) {
  Worker *worker = argument;
  WavefoldSummary *summary = &worker->job->state.summary;
  summary->read_seconds += worker->read_seconds;
  summary->rewrite_seconds += worker->rewrite_seconds;
  summary->print_seconds += worker->print_seconds;
  add_census(&worker->job->census, &worker->census);
}

static void free_slices(Slice *slice) {
  for (Slice *next = NULL; slice; slice = next) {
    next = slice->next;
    Buffer *buffers[] = {&slice->input, &slice->path, &slice->result.text, &slice->result.notes,
                         &slice->result.records};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    free(slice);
  }
}

static void free_worker(Worker *worker) {
  if (worker->stream) give_back_stream(worker->job, worker->stream, false);
  free_slices(worker->held);
  free_slices(worker->spare);
  for (uint32_t i = 0; i < worker->pending_capacity; i++) free_module(&worker->pending[i].module);
  void *arrays[] = {worker->pending, worker->modules, worker->live, worker->fingerprints, worker->firsts};
  for (size_t i = 0; i < COUNT_OF(arrays); i++) free(arrays[i]);
  destroy_context(worker->context);
  free_file_output(&worker->output);
  free_census(&worker->census);
  buffer_free(&worker->scratch);
}

void run_worker(Job *job) {
  Worker worker = {.job = job, .held_end = &worker.held};
  Failure failure;
  bool finished = attempt(work, &worker, &failure);
  pthread_mutex_lock(&job->queue.lock);
  finished = finished && attempt(add_to_job, &worker, &failure);
  pthread_mutex_unlock(&job->queue.lock);
  if (!finished) stop_job(job, &failure);
  free_worker(&worker);
}
