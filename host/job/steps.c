// What is done to a chunk, whether it is a whole module or a part of a large one.
#include <stdio.h>

#include "host/engine/entry.h"
#include "host/engine/explain/explain.h"
#include "host/engine/identity.h"
#include "host/engine/remarks.h"
#include "host/job/worker.h"
#include "host/support/diagnostic.h"

typedef struct {
  Worker *worker;
  Chunk *chunk;
} Step;

static bool is_sound(const Chunk *chunk) { return record_of(chunk)->kind == RECORD_MODULE; }

static void fail_chunk(Worker *worker, Chunk *chunk, const Failure *failure) {
  Slice *slice = chunk->slice;
  record_of(chunk)->kind = RECORD_FAILED_MODULE;
  slice->result.has_failure = true;
  slice->result.is_repeatable &= failure->kind == FAILURE_INPUT;
  worker->context_is_suspect |= failure->kind != FAILURE_INPUT;
  if (failure->kind == FAILURE_MEMORY) free_module(&chunk->module);
  if (slice->assembly) fail_assembly(slice->assembly);
  attach_message(slice, record_of(chunk), lies_in(&slice->input, failure->at) ? failure->at : chunk->text.at,
                 failure->message);
}

// The chunk's text ends with a zero byte meanwhile.
static void attempt_step(Worker *worker, Chunk *chunk, void (*step)(void *)) {
  if (!is_sound(chunk)) return;
  Failure failure;
  char *end = (char *)chunk->text.at + chunk->text.length, after = *end;
  *end = 0;
  bool is_done = attempt(step, &(Step){worker, chunk}, &failure);
  if (after) *end = after;
  if (!is_done) fail_chunk(worker, chunk, &failure);
}

static Context *create_job_context(const Job *job) {
  Context *context = require_context(job->request->options.dialects);
  context->pool.lacks_digests = !measures(job);
  return context;
}

void drop_context(Worker *worker) {
  if (worker->context) settle_census(&worker->census, worker->context);
  destroy_context(worker->context);
  worker->context = NULL;
  worker->context_is_suspect = false;
}

// Reading.

static bool mentions_location(const char *text) {
  for (const char *at = text; (at = strstr(at, "loc")); at++)
    if ((at == text || !is_class(at[-1], CHAR_WORD)) && is_location(at)) return true;
  return false;
}

// A text that replaces its source keeps the comments and locations of that. Most have none, and are faster
// so.
static void plan_keeping(ReadOptions *options, const char *text) {
  options->keep_origins = strstr(text, "//");
  options->only_written_locations = !options->keep_locations;
  options->keep_locations = options->keep_locations || options->keep_origins || mentions_location(text);
}

static void keep_warnings(void *argument) {
  Worker *worker = ((Step *)argument)->worker;
  Chunk *chunk = ((Step *)argument)->chunk;
  Slice *slice = chunk->slice;
  add_warnings(&worker->job->warnings, worker->context, &chunk->module,
               (ModulePlace){&slice->input, chunk->text.at, line_in_file(slice, chunk->text.at),
                             slice->result.place.input});
}

static void read_step(void *argument) {
  Worker *worker = ((Step *)argument)->worker;
  Chunk *chunk = ((Step *)argument)->chunk;
  Slice *slice = chunk->slice;
  Job *job = worker->job;
  ReadOptions *options = &chunk->options;
  *options = read_options(&job->request->options);
  if (keeps_source(job)) plan_keeping(options, chunk->text.at);
  if (options->keep_locations) {
    if (slice->assembly) fail(FAILURE_INPUT, NULL, "locations are numbered over the whole module");
    options->file_name = input_name(&job->inputs, slice->result.place.input, &worker->scratch);
    options->lines_before = line_in_file(slice, chunk->text.at) - 1;
  }
  options->chunk_kind = !slice->assembly       ? NO_CHUNK
                        : slice->has_module_op ? CHUNK_OF_MODULE
                                               : CHUNK_OF_TOP_LEVEL;
  // A dump may be of one function alone.
  options->may_lack_symbols =
      parse_dump_header(text_in(&slice->result.notes, record_of(chunk)->header)).pass.length;
  if (!worker->context) worker->context = create_job_context(job);
  read_module(worker->context, chunk->text, options, &chunk->module);
  if (slice->assembly) check_chunk(worker->context, &chunk->module, slice->ends_module);
  assign_anchors(worker->context, &job->pipeline, &chunk->module);
  record_of(chunk)->ops_before = chunk->module.ops_read;
}

// A pass that fails here fails again in the run proper, which reports it.
static void explain_step(void *argument) {
  Worker *worker = ((Step *)argument)->worker;
  Chunk *chunk = ((Step *)argument)->chunk;
  Slice *slice = chunk->slice;
  Job *job = worker->job;
  ExplainRequest request = {job->request->explain, &job->request->options, &job->pipeline, chunk->text,
                            chunk->options};
  request.reading.file_name = input_name(&job->inputs, slice->result.place.input, &worker->scratch);
  request.reading.lines_before = line_in_file(slice, chunk->text.at) - 1;
  size_t start = slice->result.notes.length;
  Failure failure;
  if (!explain_module(&request, &slice->result.notes, &failure) && failure.kind == FAILURE_MEMORY)
    fail_again(&failure);
  record_of(chunk)->explanation = extent_from(&slice->result.notes, start);
}

void read_chunk(Worker *worker, Chunk *chunk) {
  attempt_step(worker, chunk, read_step);
  if (wants_explanation(worker->job->request->explain)) attempt_step(worker, chunk, explain_step);
  if (chunk->module.warning_count) {
    pthread_mutex_lock(&worker->job->queue.lock);
    attempt_step(worker, chunk, keep_warnings);
    pthread_mutex_unlock(&worker->job->queue.lock);
  }
  worker->batch_ops += record_of(chunk)->ops_before + 1;
}

// Running.

// Other threads can help with a batch only once they have nothing of their own.
static BatchOptions options_at_hand(Job *job) {
  BatchOptions options = job->batch;
  if (options.threads > 1 && has_input_left(job)) options.threads = 1;
  return options;
}

static void run_step(void *argument) {
  Worker *worker = argument;
  uint32_t count = 0;
  RESERVE(worker->modules, worker->module_capacity, worker->chunk_count);
  for (Chunk *chunk = worker->chunks; chunk < worker->chunks + worker->chunk_count; chunk++)
    if (is_sound(chunk)) worker->modules[count++] = &chunk->module;
  if (!count || !worker->job->batch.pipeline->pass_count) return;
  BatchOptions options = options_at_hand(worker->job);
  rewrite_modules(worker->context, worker->modules, count, &options);
}

void run_chunks(Worker *worker) {
  Failure failure;
  if (!worker->chunk_count || attempt(run_step, worker, &failure)) return;
  if (failure.kind == FAILURE_SYSTEM) fail_again(&failure);
  for (Chunk *chunk = worker->chunks; chunk < worker->chunks + worker->chunk_count; chunk++)
    if (is_sound(chunk)) fail_chunk(worker, chunk, &failure);
}

// A line of JSON for each, with the place of its unit.
static void note_remarks(Worker *worker, Chunk *chunk) {
  Slice *slice = chunk->slice;
  const Pool *pool = &worker->context->pool;
  size_t start = slice->result.notes.length;
  for (uint32_t i = 0; i < chunk->module.unit_count; i++) {
    const ModuleUnit *unit = &chunk->module.units[i];
    for (uint32_t j = 0; j < term_children(pool, unit->report.remarks).count; j++) {
      const char *at = chunk->text.at + unit->position;
      append_remark(&slice->result.notes, worker->context, term_child(pool, unit->report.remarks, j),
                    line_in_file(slice, at), column_at(&slice->input, at), &worker->scratch);
    }
  }
  record_of(chunk)->remarks = extent_from(&slice->result.notes, start);
}

static void identify_module(const Job *job, Context *context, const Module *module, Result *result,
                            Record *record) {
  const WavefoldOptions *options = &job->request->options;
  if (measures(job)) record->features = module_features(context, module, options);
  size_t start = result->notes.length;
  if (job->request->dedup) append_module_key(context, module, options, &result->notes);
  record->key = extent_from(&result->notes, start);
}

static void assess_step(void *argument) {
  Worker *worker = ((Step *)argument)->worker;
  Chunk *chunk = ((Step *)argument)->chunk;
  Record *record = record_of(chunk);
  const Module *module = &chunk->module;
  uint32_t failed = find_failed_unit(worker->context, module, &worker->scratch);
  if (failed != NO_UNIT)
    fail(FAILURE_FAULT, chunk->text.at + module->units[failed].position, "%s", worker->scratch.at);
  for (uint32_t i = 0; i < module->unit_count; i++)
    record->rounds = MAXIMUM(record->rounds, module->units[i].report.rounds);
  note_remarks(worker, chunk);
  if (chunk->slice->assembly) {
    check_chunk(worker->context, module, chunk->slice->ends_module);
    return;
  }
  record->ops_after = take_census(&worker->census, worker->context, module);
  identify_module(worker->job, worker->context, module, &chunk->slice->result, record);
}

void assess_chunk(Worker *worker, Chunk *chunk) { attempt_step(worker, chunk, assess_step); }

// Printing.

static void add_to_assembly(void *argument) {
  Worker *worker = ((Step *)argument)->worker;
  const Chunk *chunk = ((Step *)argument)->chunk;
  const Slice *slice = chunk->slice;
  Assembly *assembly = slice->assembly;
  const WavefoldJob *request = worker->job->request;
  JoinedNeeds needs = !measures(worker->job)                                ? NEEDS_TEXT
                      : request->dedup || compares_units(&request->options) ? NEEDS_UNITS
                                                                            : NEEDS_FEATURES;
  if (!assembly->joined.context) assembly->joined = (JoinedModule){create_job_context(worker->job), needs};
  add_chunk(&assembly->joined, slice->chunk_number, worker->context, &chunk->module, chunk->text.length,
            text_span(slice->result.text.at, slice->result.text.length));
  add_chunk_record(assembly, slice->chunk_number, &slice->result, record_of(chunk));
  add_census(&assembly->census, &worker->chunk_census);
  assembly->follows_marker |= chunk->follows_marker;
}

static void print_for_assembly(void *argument) {
  Worker *worker = ((Step *)argument)->worker;
  const Chunk *chunk = ((Step *)argument)->chunk;
  Assembly *assembly = chunk->slice->assembly;
  PrintOptions options = print_options(&worker->job->request->options);
  options.leaves_holes = true;
  // A warning is given when the module is done again as a whole.
  if (print_module(worker->context, &chunk->module, &options, &chunk->slice->result.text))
    fail_assembly(assembly);
  free_census(&worker->chunk_census);
  worker->chunk_census = (Census){0};
  record_of(chunk)->ops_after = take_census(&worker->chunk_census, worker->context, &chunk->module);
  settle_census(&worker->chunk_census, worker->context);
  Failure failure;
  pthread_mutex_lock(&assembly->lock);
  bool is_added = assembly_has_failed(assembly) || attempt(add_to_assembly, argument, &failure);
  if (!is_added) fail_assembly(assembly);
  pthread_mutex_unlock(&assembly->lock);
}

// If nothing needs the input any more, printing over it saves its size in memory.
static void print_over_input(const Job *job, Slice *slice) {
  if (job->request->split_marker || keeps_source(job) || slice->input.capacity < slice->result.text.capacity)
    return;
  swap_slice_buffers(slice);
  slice->input.length = slice->result.text.length = 0;
  slice->is_swapped = true;
}

static void warn_of_custom_syntax(Slice *slice, Text warning) {
  char message[256];
  snprintf(message, sizeof message, "%.*s", (int)warning.length, warning.at);
  attach_message(slice, add_record(&slice->result, RECORD_WARNING), NULL, message);
}

static void print_step(void *argument) {
  Worker *worker = ((Step *)argument)->worker;
  Chunk *chunk = ((Step *)argument)->chunk;
  Slice *slice = chunk->slice;
  const Job *job = worker->job;
  Text text = chunk->text;
  if (job->request->split_marker && !slice->input.length) return;
  if (keeps_source(job) && !*skip_space(text.at)) {
    uint32_t marker_break = chunk->follows_marker && *text.at == '\n';
    buffer_append(&slice->result.text, text.at + marker_break, text.length - marker_break);
    return;
  }
  PrintOptions options = print_options(&job->request->options);
  options.locations = chunk->options.keep_locations;
  options.only_known_locations = chunk->options.only_written_locations;
  if (chunk->options.keep_origins) options.source = text;
  print_over_input(job, slice);
  if (slice->is_swapped) chunk->text = (Text){0};
  Term unconverted = print_module(worker->context, &chunk->module, &options, &slice->result.text);
  if (unconverted) warn_of_custom_syntax(slice, term_text(&worker->context->pool, unconverted));
}

void print_chunk(Worker *worker, Chunk *chunk) {
  Result *result = &chunk->slice->result;
  if (chunk->slice->assembly) {
    attempt_step(worker, chunk, print_for_assembly);
    return;
  }
  if (chunk->follows_marker)
    append_marker(worker->job, text_in(&result->notes, record_of(chunk)->header), &result->text);
  size_t start = result->text.length;
  attempt_step(worker, chunk, print_step);
  result->has_success |= is_sound(chunk);
  if (!is_sound(chunk)) result->text.length = start;
  record_of(chunk)->text = extent_from(&result->text, start);
}

// Joining.

typedef struct {
  Worker *worker;
  Slice *slice;
} Joining;

static void join_step(void *argument) {
  Job *job = ((Joining *)argument)->worker->job;
  Slice *slice = ((Joining *)argument)->slice;
  JoinedModule *joined = &slice->assembly->joined;
  join_chunks(joined);
  Record *record = sum_up_records(slice->assembly, &slice->result);
  if (!measures(job)) return;
  const Pipeline *whole = &job->pipeline.pipeline;
  Module root = {joined->module.units, 1};
  rewrite_modules(joined->context, &(Module *){&root}, 1,
                  &(BatchOptions){&(Pipeline){whole->passes + whole->pass_count - 1, 1}, DEVICE_CPU, 1});
  if (root.units->report.status != UNIT_DONE) fail(FAILURE_FAULT, NULL, "the module cannot be measured");
  identify_module(job, joined->context, &joined->module, &slice->result, record);
}

bool join_assembly(Worker *worker, Slice *slice) {
  Failure failure;
  return !assembly_has_failed(slice->assembly) && attempt(join_step, &(Joining){worker, slice}, &failure);
}

void print_assembly(Worker *worker, Slice *slice) {
  Result *result = &slice->result;
  print_over_input(worker->job, slice);
  if (slice->assembly->follows_marker)
    append_marker(worker->job, text_in(&result->notes, records_of(result)->header), &result->text);
  size_t start = result->text.length;
  print_joined(&slice->assembly->joined, &result->text);
  records_of(result)->text = extent_from(&result->text, start);
  result->has_success = true;
  worker->joined_chunks += slice->assembly->joined.chunk_count;
  add_census(&worker->census, &slice->assembly->census);
}
