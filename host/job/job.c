// Sets a job up, runs its threads, and sums it up.
#include "host/job/job.h"

#include "host/engine/chunks.h"
#include "host/engine/entry.h"
#include "host/engine/explain/explain.h"
#include "host/engine/module_passes/module_passes.h"
#include "host/support/diagnostic.h"

enum {
  BYTES_PER_THREAD = 256 << 10, // Less takes about as long as starting the thread and its context.
};

static void check_request(const WavefoldJob *request) {
  const char *problem = NULL;
  if (!!request->output_file + !!request->output_dir + request->in_place + request->check > 1)
    problem = "only one of -o, --output-dir, --in-place and --check can be given";
  if (request->dedup && (request->in_place || request->check))
    problem = "--dedup cannot be combined with --in-place or --check";
  if (request->options.elide_elements_above && (request->in_place || request->check))
    problem = "--mlir-elide-elementsattrs-if-larger loses data, so it cannot be combined with --in-place or "
              "--check";
  if (request->split_marker && !*request->split_marker) problem = "the split marker is empty";
  if (request->output_dir && !*request->output_dir) problem = "the name of the output folder is empty";
  if (request->skip_unchanged && !request->output_dir) problem = "--skip-unchanged needs --output-dir";
  if (request->report && request->output_file && !strcmp(request->report, request->output_file))
    problem = "the report and the output cannot be the same file";
  if (request->shard.index > request->shard.count) problem = "the shard's number exceeds the count of shards";
  for (size_t i = 0; i < request->input_count; i++)
    if (request->in_place && !strcmp(request->inputs[i], "-")) problem = "--in-place needs files or folders";
  if (problem) fail(FAILURE_INPUT, NULL, "%s", problem);
}

static void choose_files(Job *job) {
  WavefoldShard shard = job->request->shard;
  list_inputs(&job->inputs, job->request);
  job->input_step = MAXIMUM(shard.count, 1);
  uint32_t first = job->queue.due.input = shard.index % job->input_step;
  job->queue.next_input = first;
  if (first < job->inputs.file_count)
    job->file_count = (job->inputs.file_count - 1 - first) / job->input_step + 1;
}

// An empty list of files is ordinary, but a folder that gives none is likely the wrong one.
static void warn_if_no_files(Job *job) {
  if (job->inputs.file_count || !job->inputs.argument_count) return;
  const char *message =
      "there is nothing to read: a folder gives only its .mlir, .ttir, .ttgir and .source files";
  send_diagnostic(&job->request->callbacks, &job->state.message,
                  (WavefoldDiagnostic){WAVEFOLD_SEVERITY_WARNING, .message = message}, NULL);
}

// What is counted, limited or looked up over a whole module cannot be done in chunks.
static bool can_work_in_chunks(const Job *job) {
  const Pipeline *pipeline = &job->pipeline.pipeline;
  for (uint32_t i = 0; i < pipeline->pass_count; i++)
    if (pipeline->passes[i].max_rewrites || is_module_pass(pipeline->passes[i].kind)) return false;
  return can_print_in_chunks(&job->request->options) && !wants_explanation(job->request->explain) &&
         !job->request->rule_counts;
}

// Gives the size of the input.
static uint64_t plan_work(Job *job) {
  BatchOptions *batch = &job->batch;
  uint64_t bytes = estimate_input_bytes(&job->inputs);
  batch->senders = (uint32_t)MINIMUM(bytes / BYTES_PER_THREAD + job->file_count / 16 + 1, batch->threads);
  batch->job_ops = bytes == UNKNOWN_BYTES ? 0 : bytes / job->input_step / BYTES_PER_OP;
  job->mean_file_bytes = bytes == UNKNOWN_BYTES ? 0 : bytes / MAXIMUM(job->inputs.file_count, 1);
  job->chunk_bytes = can_work_in_chunks(job) ? chunk_bytes() : 0;
  if (batch->pipeline->pass_count && choose_device(batch, batch->job_ops) != DEVICE_CPU)
    job->gathered_ops = gpu_batch_ops(batch);
  return bytes;
}

static void run_workers(Job *job, uint64_t bytes) {
  uint32_t workers = job->batch.senders;
  // What comes through a pipe is usually too little to start threads for.
  if (workers == 1 || (bytes == UNKNOWN_BYTES && job->file_count == 1)) run_worker(job, workers > 1);
  if (workers == 1 || !has_input_left(job)) return;
  // A worker that has finished waits at the end of the region, where it takes on the tasks of large batches.
#pragma omp parallel num_threads(workers)
  run_worker(job, false);
}

static void sum_up(Job *job) {
  const WavefoldJob *request = job->request;
  WavefoldSummary *summary = &job->state.summary;
  summary->done = 1;
  summary->transfer_seconds = seconds_of(job->totals.transfer_nanoseconds);
  summary->rewrite_seconds = MAXIMUM(summary->rewrite_seconds - summary->transfer_seconds, 0);
  summarize_census(&job->census, summary);
  if (request->rule_counts)
    copy_bytes(request->rule_counts, job->totals.rule_counts + 1,
               (rules_of(request->options.dialects)->rule_limit - 1) * sizeof(uint64_t));
  summary->device_use = public_device_use(&job->totals);
  for (const Warning *warning = job->warnings.at; warning < job->warnings.at + job->warnings.count; warning++)
    tell_warning(warning, input_name(&job->inputs, warning->file, &job->state.path), &request->callbacks,
                 &job->state.message);
  warn_of_gpu_failure(&job->totals, &request->callbacks, &job->state.message);
}

static void run_job(void *argument) {
  Job *job = argument;
  const WavefoldJob *request = job->request;
  check_request(request);
  job->batch = batch_options(&request->options);
  if (request->pipeline) copy_pipeline(&job->pipeline, request->pipeline);
  if (measures(job)) add_pass(&job->pipeline, PASS_MEASURE);
  job->batch.pipeline = &job->pipeline.pipeline;
  job->batch.totals = &job->totals;
  job->batch.count_rules = request->rule_counts;
  const char *marker = keeps_source(job) && request->split_marker ? request->split_marker : USUAL_MARKER;
  job->output_marker = request->output_marker ? request->output_marker : marker;
  choose_files(job);
  warn_if_no_files(job);
  open_outputs(job);

  run_workers(job, plan_work(job));
  if (job->queue.stopped) fail_again(&job->queue.failure);
  publish_outputs(job);
  sum_up(job);
}

bool wavefold_run_job(const WavefoldJob *request, WavefoldSummary *summary, WavefoldError *error) {
  Job job = {.request = request,
             .start = seconds_now(),
             .queue = {PTHREAD_MUTEX_INITIALIZER, PTHREAD_COND_INITIALIZER}};
  TAILQ_INIT(&job.queue.parked);
  bool finished = guard(run_job, &job, NULL, error);
  job.state.summary.seconds = seconds_now() - job.start;
  if (summary) *summary = job.state.summary;
  free_queue(&job.queue);
  free_commit_state(&job.state);
  free_census(&job.census);
  free_warnings(&job.warnings);
  free_inputs(&job.inputs);
  free_pipeline(&job.pipeline);
  free_remembered(&job.remembered);
  return finished;
}
