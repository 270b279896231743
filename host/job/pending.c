// What a worker does with the modules that it has read.
#include "host/engine/entry.h"
#include "host/engine/identity.h"
#include "host/engine/remarks.h"
#include "host/job/worker.h"
#include "host/support/diagnostic.h"
#include "host/text/print/printer.h"

enum { LARGEST_CONTEXT = 48 << 20 };

// Runs a step on `worker->current`, whose module fails if the step does.
static bool attempt_step(Worker *worker, Pending *pending, void (*step)(void *)) {
  Failure failure;
  worker->current = pending;
  if (attempt(step, worker, &failure)) return true;
  fail_module(worker, pending, &failure);
  return false;
}

// A line of JSON for each, with the place of its unit.
static void note_remarks(Worker *worker, Pending *pending) {
  Slice *slice = pending->slice;
  size_t start = slice->result.notes.length;
  for (uint32_t i = 0; i < pending->module.unit_count; i++) {
    const ModuleUnit *unit = &pending->module.units[i];
    for (uint32_t j = 0; j < term_children(&worker->context->pool, unit->report.remarks).count; j++) {
      const char *at = pending->text.at + unit->position;
      append_remark(&slice->result.notes, worker->context,
                    term_child(&worker->context->pool, unit->report.remarks, j), line_in_file(slice, at),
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

static void rewrite_live_modules(void *argument) {
  Worker *worker = argument;
  if (!worker->job->batch.pipeline->pass_count || !worker->live_count) return;
  BatchOptions options = options_at_hand(worker->job);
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
  Pending *pending = worker->current;
  Text text = pending->text;
  if (keeps_source(worker->job) && skip_space(text.at) >= text.at + text.length) {
    uint32_t marker_break = pending->header.at && text.length && *text.at == '\n';
    buffer_append(&pending->slice->result.text, text.at + marker_break, text.length - marker_break);
    return;
  }
  options.locations = pending->options.keep_locations;
  options.only_known_locations = pending->options.only_written_locations;
  if (pending->options.keep_origins) options.source = pending->text;
  print_module(worker->context, &pending->module, &options, &pending->slice->result.text);
}

static void print_pending(Worker *worker) {
  const Job *job = worker->job;
  group_live_modules(worker);
  uint32_t live = 0;
  for (Pending *pending = worker->pending; pending < worker->pending + worker->pending_count; pending++) {
    Result *result = &pending->slice->result;
    if (pending->header.at)
      buffer_format(&result->text, "%.*s%.*s\n", (int)job->separator.length - 1, job->separator.at,
                    (int)pending->header.length, pending->header.at);
    if (record_of(pending)->kind != RECORD_MODULE) continue;
    size_t start = result->text.length;
    bool is_empty_split_file = job->request->split_marker && !pending->slice->input.length;
    bool is_unwanted = makes_redundant(worker->live[worker->firsts[live++]], pending) || is_empty_split_file;
    char *end = (char *)pending->text.at + pending->text.length, after = *end;
    *end = 0;
    bool is_done = is_unwanted || attempt_step(worker, pending, print_current);
    if (!pending->slice->is_swapped) *end = after;
    if (is_done)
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

void drop_context(Worker *worker) {
  if (worker->context) settle_census(&worker->census, worker->context);
  destroy_context(worker->context);
  worker->context = NULL;
  worker->context_is_suspect = false;
}

void finish_pending(Worker *worker) {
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
