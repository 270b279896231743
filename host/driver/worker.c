// One thread of a job. For the CPU it takes each module from text to text while that is in the cache. For a
// GPU, or its emulation, it first gathers many, from as many slices as that takes.
#include "host/api/entry.h"
#include "host/driver/diagnostic.h"
#include "host/driver/identity.h"
#include "host/driver/job.h"
#include "host/driver/remarks.h"
#include "host/print/printer.h"

enum { LARGEST_CONTEXT = 48 << 20 };

typedef struct Slice {
  struct Slice *next;
  Buffer input, path;
  Result result;
  uint64_t lines_before;
  const char *counted; // The input up to here has `counted_lines` line breaks.
  uint64_t counted_lines;
  bool is_read;    // No more records will be added.
  bool is_swapped; // The output has taken over the input's memory.
} Slice;

// A record that is not finished, and its module if it has one.
typedef struct {
  Slice *slice;
  size_t record;
  Text text;
  bool follows_marker;
  Module module;
} Pending;

typedef struct {
  Job *job;
  Context *context;
  bool context_is_suspect; // A failure other than bad input may have left it in disorder.
  Stream *stream;
  Slice *held, **held_end, *spare;
  Pending *pending, *current;
  uint32_t pending_count, pending_capacity;
  uint64_t pending_ops;
  Module **modules; // These four have an element for each of the pending that has not failed.
  Pending **live;
  Digest *fingerprints;
  uint32_t *firsts;
  uint32_t live_count, live_capacity;
  FileOutput output;
  Census census;
  Buffer scratch;
  double clock, read_seconds, rewrite_seconds, print_seconds;
} Worker;

static void charge_time(Worker *worker, double *account) {
  double now = seconds_now();
  *account += now - worker->clock;
  worker->clock = now;
}

static Record *record_of(const Pending *pending) {
  return &records_of(&pending->slice->result)[pending->record];
}

// From 1, in the file.
static uint64_t line_at(Slice *slice, const char *at) {
  if (at >= slice->counted)
    slice->counted_lines += count_lines(slice->counted, at);
  else
    slice->counted_lines -= count_lines(at, slice->counted);
  slice->counted = at;
  return slice->lines_before + slice->counted_lines + 1;
}

static Record *add_record(Result *result, RecordKind kind) {
  buffer_append(&result->records, &(Record){.kind = kind}, sizeof(Record));
  return &records_of(result)[record_count(result) - 1];
}

static Extent extent_from(const Buffer *buffer, size_t start) {
  return (Extent){start, buffer->length - start};
}

// `at` is in the slice's input, or NULL.
static void attach_message(Slice *slice, Record *record, const char *at, const char *message) {
  Buffer *notes = &slice->result.notes;
  size_t start = notes->length;
  buffer_append(notes, message, strlen(message) + 1);
  record->message = extent_from(notes, start);
  start = notes->length;
  if (at) {
    record->line = line_at(slice, at);
    record->column = column_at(&slice->input, at);
    append_excerpt(notes, &slice->input, at);
  }
  buffer_append_char(notes, 0);
  record->excerpt = extent_from(notes, start);
}

static void fail_module(Worker *worker, Pending *pending, const Failure *failure) {
  Slice *slice = pending->slice;
  record_of(pending)->kind = RECORD_FAILED_MODULE;
  slice->result.has_failure = true;
  worker->context_is_suspect |= failure->kind != FAILURE_INPUT;
  if (failure->kind == FAILURE_MEMORY) free_module(&pending->module);
  attach_message(slice, record_of(pending),
                 lies_in(&slice->input, failure->at) ? failure->at : pending->text.at, failure->message);
}

// Runs a step on `worker->current`, whose module fails if the step does.
static bool attempt_step(Worker *worker, Pending *pending, void (*step)(void *)) {
  Failure failure;
  worker->current = pending;
  if (attempt(step, worker, &failure)) return true;
  fail_module(worker, pending, &failure);
  return false;
}

// Rewriting and printing.

// A line of JSON for each, with the place of its unit.
static void note_remarks(Worker *worker, Pending *pending) {
  Slice *slice = pending->slice;
  size_t start = slice->result.notes.length;
  for (uint32_t i = 0; i < pending->module.unit_count; i++) {
    const ModuleUnit *unit = &pending->module.units[i];
    for (uint32_t j = 0; j < term_children(&worker->context->pool, unit->report.remarks).count; j++) {
      const char *at = pending->text.at + unit->position;
      append_remark(&slice->result.notes, worker->context,
                    term_child(&worker->context->pool, unit->report.remarks, j), line_at(slice, at),
                    column_at(&slice->input, at), &worker->scratch);
    }
  }
  record_of(pending)->remarks = extent_from(&slice->result.notes, start);
}

static void assess_module(void *argument) {
  Worker *worker = argument;
  const WavefoldJob *request = worker->job->request;
  Pending *pending = worker->current;
  Record *record = record_of(pending);
  const Module *module = &pending->module;
  uint32_t failed = find_failed_unit(worker->context, module, &worker->scratch);
  if (failed != NO_UNIT)
    fail(FAILURE_FAULT, pending->text.at + module->units[failed].position, "%s", worker->scratch.at);
  for (uint32_t i = 0; i < module->unit_count; i++)
    record->rounds = MAXIMUM(record->rounds, module->units[i].report.rounds);
  record->ops_after = take_census(&worker->census, worker->context, module);
  if (measures(worker->job))
    record->features = module_features(worker->context, module, request->options.ignore_names);
  note_remarks(worker, pending);
  if (!request->dedup) return;
  Buffer *notes = &pending->slice->result.notes;
  size_t start = notes->length;
  append_module_key(worker->context, module, request->options.ignore_names, notes);
  record->key = extent_from(notes, start);
}

// Other threads can help only once they have nothing of their own to do.
static bool works_alone(Job *job) {
  return job->batch.threads < 2 || (job->file_count > 1 && has_input_left(job));
}

static void rewrite_live_modules(void *argument) {
  Worker *worker = argument;
  BatchOptions options = worker->job->batch;
  if (!options.pipeline->pass_count || !worker->live_count) return;
  if (works_alone(worker->job)) options.threads = 1;
  rewrite_modules(worker->context, worker->modules, worker->live_count, &options);
}

static void list_live_modules(Worker *worker) {
  if (worker->live_capacity < worker->pending_capacity) {
    size_t count = worker->pending_capacity;
    worker->modules = reallocate(worker->modules, count * sizeof(Module *));
    worker->live = reallocate(worker->live, count * sizeof(Pending *));
    worker->fingerprints = reallocate(worker->fingerprints, count * sizeof *worker->fingerprints);
    worker->firsts = reallocate(worker->firsts, count * sizeof *worker->firsts);
    worker->live_capacity = worker->pending_capacity;
  }
  worker->live_count = 0;
  for (Pending *pending = worker->pending; pending < worker->pending + worker->pending_count; pending++) {
    if (record_of(pending)->kind != RECORD_MODULE) continue;
    worker->modules[worker->live_count] = &pending->module;
    worker->live[worker->live_count++] = pending;
  }
}

static void rewrite_pending(Worker *worker) {
  Failure failure;
  list_live_modules(worker);
  bool rewritten = attempt(rewrite_live_modules, worker, &failure);
  if (!rewritten && failure.kind == FAILURE_SYSTEM) fail_again(&failure);
  for (uint32_t i = 0; i < worker->live_count; i++)
    if (rewritten)
      attempt_step(worker, worker->live[i], assess_module);
    else
      fail_module(worker, worker->live[i], &failure);
}

static void group_live_modules(Worker *worker) {
  list_live_modules(worker);
  for (uint32_t i = 0; i < worker->live_count; i++) {
    worker->fingerprints[i] = record_of(worker->live[i])->features.fingerprint;
    worker->firsts[i] = i;
  }
  if (worker->job->request->dedup && worker->live_count > 1)
    find_first_equals(worker->fingerprints, worker->live_count, worker->firsts, &worker->job->batch);
}

// Whether `first` will be committed before `later`, which is then sure to be found a duplicate.
static bool makes_redundant(const Pending *first, const Pending *later) {
  const Result *result = &first->slice->result, *later_result = &later->slice->result;
  Extent key = record_of(first)->key, later_key = record_of(later)->key;
  return first != later && record_of(first)->kind == RECORD_MODULE &&
         !comes_before(later_result->place, result->place) && key.size == later_key.size &&
         !memcmp(result->notes.at + key.start, later_result->notes.at + later_key.start, key.size);
}

static void swap_buffers(Slice *slice) {
  Buffer input = slice->input;
  slice->input = slice->result.text;
  slice->result.text = input;
  slice->input.length = slice->result.text.length = 0;
  slice->is_swapped = !slice->is_swapped;
}

// If nothing needs the input any more, printing over it saves its size in memory.
static void print_current(void *argument) {
  Worker *worker = argument;
  const WavefoldJob *request = worker->job->request;
  if (!request->split_marker && !request->in_place && !request->check &&
      !worker->current->module.resources.length) {
    swap_buffers(worker->current->slice);
    worker->current->text = (Text){0};
  }
  PrintOptions options = print_options(&worker->job->request->options);
  print_module(worker->context, &worker->current->module, &options, &worker->current->slice->result.text);
}

static void print_pending(Worker *worker) {
  const Job *job = worker->job;
  group_live_modules(worker);
  uint32_t live = 0;
  for (Pending *pending = worker->pending; pending < worker->pending + worker->pending_count; pending++) {
    Result *result = &pending->slice->result;
    if (pending->follows_marker) buffer_append(&result->text, job->separator.at, job->separator.length);
    if (record_of(pending)->kind != RECORD_MODULE) continue;
    size_t start = result->text.length;
    bool is_empty_split_file = job->request->split_marker && !pending->slice->input.length;
    bool is_unwanted = makes_redundant(worker->live[worker->firsts[live++]], pending) || is_empty_split_file;
    if (is_unwanted || attempt_step(worker, pending, print_current))
      result->has_success = true;
    else
      result->text.length = start;
    record_of(pending)->text = extent_from(&result->text, start);
  }
}

// Handing in.

static void finish_slice(Worker *worker, Slice *slice) {
  const WavefoldJob *request = worker->job->request;
  Result *result = &slice->result;
  if (request->in_place || request->check)
    result->is_changed |=
        result->text.length != slice->input.length ||
        (slice->input.length && memcmp(result->text.at, slice->input.at, slice->input.length) != 0);
  bool is_whole_file = !result->place.slice && result->is_last;
  result->is_written = is_whole_file && (request->output_dir || request->in_place) && !request->dedup;
  if (result->is_written) result->write_error = write_file_output(worker->job, &worker->output, result);
  if (result->is_written || request->check) result->text.length = 0;
  hand_in(worker->job, result);
  if (slice->is_swapped) swap_buffers(slice);
}

static void drop_context(Worker *worker) {
  if (worker->context) settle_census(&worker->census, worker->context);
  destroy_context(worker->context);
  worker->context = NULL;
  worker->context_is_suspect = false;
}

static void finish_pending(Worker *worker) {
  charge_time(worker, &worker->read_seconds);
  if (worker->pending_count) {
    rewrite_pending(worker);
    charge_time(worker, &worker->rewrite_seconds);
    print_pending(worker);
    worker->pending_ops = worker->pending_count = 0;
  }
  while (worker->held && worker->held->is_read) {
    Slice *slice = worker->held;
    finish_slice(worker, slice);
    if (!(worker->held = slice->next)) worker->held_end = &worker->held;
    slice->next = worker->spare;
    worker->spare = slice;
  }
  if (worker->context && (worker->context_is_suspect || context_bytes(worker->context) > LARGEST_CONTEXT))
    drop_context(worker);
  charge_time(worker, &worker->print_seconds);
}

// Reading.

// To take turns at smaller ones would cost more in the cache of instructions than it saves in that of data.
static void rewrite_unit_at_once(void *argument, uint32_t index) {
  enum { LEAST_NODES = 64 };
  Worker *worker = argument;
  if (worker->current->module.units[index].packed.size.node_count < LEAST_NODES) return;
  charge_time(worker, &worker->read_seconds);
  rewrite_last_unit(worker->context, &worker->current->module, index, &worker->job->batch);
  charge_time(worker, &worker->rewrite_seconds);
}

// Anchors are known, and rules may be counted, only once the whole module has been read.
static bool can_rewrite_while_reading(Job *job) {
  return job->batch.pipeline->pass_count && !job->gathered_ops && !job->pipeline.last_anchor &&
         !job->batch.count_rules && works_alone(job);
}

static void read_current(void *argument) {
  Worker *worker = argument;
  Pending *pending = worker->current;
  ReadOptions options = read_options(&worker->job->request->options);
  if (options.keep_locations) {
    options.file_name = file_name(worker->job, pending->slice->result.place.file, &pending->slice->path);
    options.lines_before = line_at(pending->slice, pending->text.at) - 1;
  }
  if (can_rewrite_while_reading(worker->job)) {
    options.take_unit = rewrite_unit_at_once;
    options.argument = worker;
  }
  if (!worker->context) {
    worker->context = require_context();
    worker->context->pool.lacks_digests = !measures(worker->job);
  }
  read_module(worker->context, pending->text, &options, &pending->module);
  assign_anchors(worker->context, &worker->job->pipeline, &pending->module);
  record_of(pending)->ops_before = pending->module.ops_read;
}

static void read_chunk(Worker *worker, Slice *slice, char *start, char *end, bool follows_marker) {
  uint32_t old_capacity = worker->pending_capacity;
  RESERVE(worker->pending, worker->pending_capacity, worker->pending_count + 1);
  clear_bytes(worker->pending + old_capacity, (worker->pending_capacity - old_capacity) * sizeof(Pending));
  Record *record = add_record(&slice->result, RECORD_MODULE);
  if (worker->job->request->report) record->first_line = line_at(slice, start);
  Pending *pending = &worker->pending[worker->pending_count++];
  *pending = (Pending){slice, record_count(&slice->result) - 1, text_span(start, (size_t)(end - start)),
                       follows_marker, pending->module};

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
  for (bool follows_marker = slice->result.place.slice;; follows_marker = true) {
    if (follows_marker) at += strlen(marker);
    char *end = find_module_end(slice, at, marker);
    read_chunk(worker, slice, at, end, follows_marker);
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
  WavefoldSummary *summary = &worker->job->ledger.summary;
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
