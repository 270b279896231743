// The life of a slice: from its stream, into chunks, and to the queue of results.
#include "host/job/worker.h"
#include "host/support/diagnostic.h"

uint64_t line_in_file(Slice *slice, const char *at) {
  if (at >= slice->counted)
    slice->counted_lines += count_lines(slice->counted, at);
  else
    slice->counted_lines -= count_lines(at, slice->counted);
  slice->counted = at;
  return slice->lines_before + slice->counted_lines + 1;
}

void attach_message(Slice *slice, Record *record, const char *at, const char *message) {
  Buffer *notes = &slice->result.notes;
  record->message = add_note(&slice->result, message, strlen(message) + 1);
  size_t start = notes->length;
  if (at) {
    record->line = line_in_file(slice, at);
    record->column = column_at(&slice->input, at);
    append_excerpt(notes, &slice->input, at);
  }
  buffer_append_char(notes, 0);
  record->excerpt = extent_from(notes, start);
}

// Leaves it with the facts of `frame`, its memory, and no content.
static void restart_slice(Slice *slice, Result frame) {
  frame.text = slice->result.text;
  frame.notes = slice->result.notes;
  frame.records = slice->result.records;
  slice->input.length = frame.text.length = frame.notes.length = frame.records.length = 0;
  *slice = (Slice){slice->next, slice->input, frame};
}

// Taking a slice.

typedef struct {
  Worker *worker;
  Stream *stream;
  Slice *slice;
} Fetch;

// Cutting costs about a tenth. It pays if it saves much memory, or if threads would otherwise wait at the
// end: for the files that do not make a full round, or for one that is larger than the others.
static bool is_worth_cutting(const Job *job, uint32_t input, uint64_t bytes) {
  enum { CHUNKS_IN_HUGE_FILE = 128 };
  uint32_t files_left = job->file_count - input / job->input_step, threads = job->batch.threads;
  return bytes >= CHUNKS_IN_HUGE_FILE * job->chunk_bytes || files_left <= job->file_count % threads ||
         (threads > 1 && files_left <= 2 * threads &&
          bytes > job->mean_file_bytes + job->mean_file_bytes / 2);
}

static void open_stream(Worker *worker, Stream *stream) {
  const Job *job = worker->job;
  const Inputs *inputs = &job->inputs;
  int error = inputs->folders[inputs->files[stream->place.input].folder].error;
  if (error) fail(FAILURE_SYSTEM, NULL, "cannot list the folder: %s", strerror(error));
  struct timespec now;
  clock_gettime(CLOCK_REALTIME_COARSE, &now);
  const char *path = input_path(inputs, stream->place.input, &worker->scratch);
  open_source(&stream->source, path);
  if (job->request->in_place && !S_ISREG(stream->source.status.st_mode))
    fail(FAILURE_INPUT, NULL, "only a regular file can be rewritten in place");
  if (stream->cutter.chunk_bytes &&
      is_worth_cutting(job, stream->place.input, estimate_text_bytes(path, &stream->source.status)))
    stream->source.cutter = &stream->cutter;
  stream->is_repeatable = strcmp(path, "-") != 0 && has_settled(&stream->source.status, now);
}

static void begin_assembly(Worker *worker, Stream *stream, uint64_t lines_before) {
  const Job *job = worker->job;
  stream->assembly = create_assembly();
  stream->assembly->lines_before = lines_before;
  stream->assembly->retains_text =
      job->request->split_marker || keeps_source(job) || !S_ISREG(stream->source.status.st_mode) ||
      !strcmp(input_path(&job->inputs, stream->place.input, &worker->scratch), "-");
}

// The slice's input is the next chunk of a large module, and becomes a text that can be read alone.
static void make_chunk(Worker *worker, Stream *stream, Slice *slice) {
  if (!stream->assembly) begin_assembly(worker, stream, slice->lines_before);
  Assembly *assembly = slice->assembly = hold_assembly(stream->assembly);
  Buffer *opening = &worker->scratch;
  slice->chunk_number = stream->cutter.chunk_count;
  if (assembly->retains_text)
    retain_text(assembly, &slice->input, keeps_source(worker->job) || assembly_has_failed(assembly));
  if (!assembly_has_failed(assembly) &&
      complete_chunk(&stream->cutter, &slice->input, slice->ends_module, opening))
    slice->lines_before -= count_lines(opening->at, opening->at + opening->length);
  else
    fail_assembly(assembly);
  slice->has_module_op = stream->cutter.header.length;
  if (!slice->ends_module) return;
  assembly->frame = slice->result;
  assembly->is_complete = true;
  let_go_of_assembly(assembly);
  stream->assembly = NULL;
  reset_cutter(&stream->cutter);
}

static void fetch_slice(void *argument) {
  const Fetch *fetch = argument;
  Stream *stream = fetch->stream;
  Source *source = &stream->source;
  Slice *slice = fetch->slice;
  Result *result = &slice->result;
  if (!source->is_open) open_stream(fetch->worker, stream);
  slice->lines_before = source->lines;
  result->status = source->status;
  slice->ends_module = read_slice(source, fetch->worker->job->request->split_marker, &slice->input);
  if (source->is_bytecode && keeps_source(fetch->worker->job))
    fail(FAILURE_INPUT, NULL, "this is bytecode, and only text is written; use -o or --output-dir");
  result->is_last = !has_more_slices(source);
  result->is_changed = source->respelt;
  result->is_compressed = source->zstd;
  result->is_repeatable = stream->is_repeatable;
  result->consumed = source->consumed;
  if (!slice->ends_module || stream->assembly)
    make_chunk(fetch->worker, stream, slice);
  else
    reset_cutter(&stream->cutter);
  stream->place.slice += slice->ends_module;
}

static void begin_chunks(Worker *worker, Slice *slice) {
  slice->counted = slice->input.at;
  slice->next_chunk = slice->assembly && assembly_has_failed(slice->assembly) ? NULL : slice->input.at;
  slice->marker = worker->job->request->split_marker;
  slice->has_marker_lines = !slice->marker && !slice->assembly && keeps_source(worker->job) &&
                            has_independent_parts(&slice->input, &worker->scratch);
  if (slice->has_marker_lines) slice->marker = USUAL_MARKER;
}

static void fill_slice(Worker *worker, Stream *stream, Slice *slice) {
  Result *result = &slice->result;
  Failure failure;
  if (attempt(fetch_slice, &(Fetch){worker, stream, slice}, &failure)) return;
  abandon_assembly(slice->assembly);
  slice->assembly = NULL;
  close_source(&stream->source);
  buffer_free(&slice->input);
  result->text.length = 0;
  result->is_last = result->has_failure = true;
  result->is_repeatable = false;
  result->is_cut_short = result->place.slice;
  attach_message(slice, add_record(result, RECORD_UNREADABLE), NULL, failure.message);
}

static Slice *hold(Worker *worker, Slice *slice) {
  slice->next = NULL;
  *worker->held_end = slice;
  worker->held_end = &slice->next;
  return slice;
}

static Slice *take_from_stream(Worker *worker) {
  Job *job = worker->job;
  // Others may be waiting for what this worker holds, so it never waits while it holds anything.
  Stream *stream = worker->stream = worker->slices_left ? take_stream(job, !worker->held) : NULL;
  worker->clock = seconds_now();
  if (!stream) return NULL;
  worker->slices_left--;
  Slice *slice = worker->spare ? worker->spare : allocate_zeroed(1, sizeof *slice);
  worker->spare = slice->next;
  restart_slice(slice, (Result){stream->place});
  hold(worker, slice);
  if (stream->source.is_open || stream->must_be_read ||
      !recall_result(&job->remembered, &worker->output, &slice->result))
    fill_slice(worker, stream, slice);
  worker->stream = NULL;
  give_back_stream(job, stream, !slice->result.is_last);
  return slice;
}

static Slice *take_repeated(Worker *worker) {
  Slice *slice = worker->repeated;
  worker->repeated = slice->next;
  hold(worker, slice);
  if (slice->input.length) return slice;
  Stream stream = {slice->result.place};
  fill_slice(worker, &stream, slice);
  close_source(&stream.source);
  return slice;
}

Slice *take_slice(Worker *worker) {
  Slice *slice = worker->repeated ? take_repeated(worker) : take_from_stream(worker);
  if (slice && !slice->result.is_remembered && !slice->result.has_failure) begin_chunks(worker, slice);
  return slice;
}

// Taking its chunks.

// Gives the end of the module that starts here.
static char *find_module_end(Slice *slice, char *at) {
  char *end = slice->input.at + slice->input.length;
  if (slice->has_marker_lines) return (at = find_marker_line(&slice->input, at)) ? at : end;
  for (MarkerMatch match; slice->marker && (match = find_marker(at, end, slice->marker)).at;
       at = match.at + 1) {
    if (!match.is_near_miss) return match.at;
    attach_message(slice, add_record(&slice->result, RECORD_WARNING), match.at,
                   "near miss with file split marker");
    if (slice->assembly) fail_assembly(slice->assembly);
  }
  return end;
}

// No module comes before its marker.
static bool starts_with_dump(const Slice *slice) {
  const char *at = slice->input.at;
  return slice->marker && !strncmp(at, slice->marker, strlen(slice->marker)) &&
         marker_header(at + strlen(slice->marker), false).length;
}

Chunk *take_chunk(Worker *worker, Slice *slice) {
  char *at = slice->next_chunk;
  bool follows_marker = record_count(&slice->result) || (slice->result.place.slice && !slice->chunk_number) ||
                        starts_with_dump(slice);
  Text header = {0};
  if (follows_marker) {
    header = marker_header(at += strlen(slice->marker), keeps_source(worker->job));
    at += header.length;
  }
  char *end = find_module_end(slice, at);
  slice->next_chunk = end < slice->input.at + slice->input.length ? end : NULL;
  if (slice->next_chunk && slice->assembly) fail_assembly(slice->assembly);

  Record *record = add_record(&slice->result, RECORD_MODULE);
  if (worker->job->request->report) record->first_line = line_in_file(slice, at);
  if (header.length) record->header = add_note(&slice->result, header.at, header.length);
  uint32_t old_capacity = worker->chunk_capacity;
  RESERVE(worker->chunks, worker->chunk_capacity, worker->chunk_count + 1);
  clear_bytes(worker->chunks + old_capacity, (worker->chunk_capacity - old_capacity) * sizeof(Chunk));
  Chunk *chunk = &worker->chunks[worker->chunk_count++];
  *chunk = (Chunk){slice, record_count(&slice->result) - 1, text_span(at, (size_t)(end - at)), follows_marker,
                   .module = chunk->module};
  return chunk;
}

// Handing it in.

static void hand_in_slice(Worker *worker, Slice *slice) {
  const WavefoldJob *request = worker->job->request;
  Result *result = &slice->result;
  if (keeps_source(worker->job))
    result->is_changed |=
        result->text.length != slice->input.length ||
        (slice->input.length && memcmp(result->text.at, slice->input.at, slice->input.length) != 0);
  bool is_whole_file = !result->place.slice && result->is_last;
  if (is_whole_file && (request->output_dir || request->in_place) && !request->dedup && !result->is_written) {
    result->write_error = write_file_output(&worker->output, result);
    result->is_written = true;
  }
  if (result->is_written || request->check) result->text.length = 0;
  hand_in(worker->job, result);
  if (slice->is_swapped) swap_slice_buffers(slice);
}

// Makes the slice stand for the whole module. Gives false if that must be done again, from the slice's input
// or, if that is empty, from its file.
static bool finish_assembly(Worker *worker, Slice *slice) {
  Assembly *assembly = slice->assembly;
  assembly->holders = 1; // So that it is freed with the slice if anything fails.
  restart_slice(slice, assembly->frame);
  slice->assembly = assembly;
  bool is_joined = join_assembly(worker, slice);
  if (!is_joined) restart_slice(slice, assembly->frame);
  slice->assembly = assembly;
  slice->lines_before = assembly->lines_before;
  if (assembly->retains_text && (!is_joined || keeps_source(worker->job))) {
    buffer_free(&slice->input);
    slice->input = take_retained_text(assembly);
  }
  if (is_joined) print_assembly(worker, slice);
  return is_joined;
}

void hand_in_slices(Worker *worker) {
  while (worker->held && !worker->held->next_chunk) {
    Slice *slice = worker->held, **list = &worker->spare;
    Assembly *assembly = slice->assembly;
    bool is_done = !assembly;
    if (assembly && let_go_of_assembly(assembly)) {
      if (assembly->is_complete && !(is_done = finish_assembly(worker, slice))) list = &worker->repeated;
      destroy_assembly(assembly);
    }
    slice->assembly = NULL;
    if (is_done) hand_in_slice(worker, slice);
    if (!(worker->held = slice->next)) worker->held_end = &worker->held;
    slice->next = *list;
    *list = slice;
  }
}

void free_slices(Slice *slice) {
  for (Slice *next = NULL; slice; slice = next) {
    next = slice->next;
    abandon_assembly(slice->assembly);
    Buffer *buffers[] = {&slice->input, &slice->result.text, &slice->result.notes, &slice->result.records};
    for (size_t i = 0; i < COUNT_OF(buffers); i++) buffer_free(buffers[i]);
    free(slice);
  }
}
