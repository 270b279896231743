// The way from text to text: chunk, read, batch, run, print, and hand in for the ordered commit.
#include "host/job/worker.h"

#include "host/engine/contexts.h"

enum { LARGEST_CONTEXT = 48 << 20 };

static void charge_time(Worker *worker, double *account) {
  double now = seconds_now();
  *account += now - worker->clock;
  worker->clock = now;
}

static void finish_batch(Worker *worker) {
  charge_time(worker, &worker->read_seconds);
  run_chunks(worker);
  for (uint32_t i = 0; i < worker->chunk_count; i++) assess_chunk(worker, &worker->chunks[i]);
  charge_time(worker, &worker->rewrite_seconds);
  for (uint32_t i = 0; i < worker->chunk_count; i++) print_chunk(worker, &worker->chunks[i]);
  worker->batch_ops = worker->chunk_count = 0;
  hand_in_slices(worker);
  if (worker->context && (worker->context_is_suspect || context_bytes(worker->context) > LARGEST_CONTEXT))
    drop_context(worker);
  charge_time(worker, &worker->print_seconds);
}

static bool is_batch_full(const Worker *worker) {
  return worker->batch_ops > worker->job->gathered_ops || worker->context_is_suspect;
}

static void work(void *argument) {
  Worker *worker = argument;
  for (Slice *slice = NULL; (slice = take_slice(worker)) || worker->held;) {
    while (slice && slice->next_chunk) {
      read_chunk(worker, take_chunk(worker, slice));
      if (is_batch_full(worker)) finish_batch(worker);
    }
    // Either there is nothing to wait for, or a slice had no chunk.
    if (worker->held && (!slice || !worker->chunk_count)) finish_batch(worker);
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
  summary->chunks += worker->joined_chunks;
  add_census(&worker->job->census, &worker->census);
}

static void free_worker(Worker *worker) {
  if (worker->stream) give_back_stream(worker->job, worker->stream, false);
  free_slices(worker->held);
  free_slices(worker->repeated);
  free_slices(worker->spare);
  for (uint32_t i = 0; i < worker->chunk_capacity; i++) free_module(&worker->chunks[i].module);
  free(worker->chunks);
  free(worker->modules);
  destroy_context(worker->context);
  free_file_output(&worker->output);
  free_census(&worker->census);
  free_census(&worker->chunk_census);
  buffer_free(&worker->scratch);
}

void run_worker(Job *job, bool takes_one_slice) {
  Worker worker = {job, .slices_left = takes_one_slice ? 1 : UINT64_MAX, .held_end = &worker.held,
                   .output = {job->request, &job->inputs}};
  Failure failure;
  bool finished = attempt(work, &worker, &failure);
  pthread_mutex_lock(&job->queue.lock);
  finished = finished && attempt(add_to_job, &worker, &failure);
  pthread_mutex_unlock(&job->queue.lock);
  if (!finished) stop_job(job, &failure);
  free_worker(&worker);
}
