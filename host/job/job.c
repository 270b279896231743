// Sets a job up, runs its threads, and sums it up.
#include "host/job/job.h"

#include "host/engine/entry.h"
#include "host/support/diagnostic.h"

enum {
  BYTES_PER_OP = 60,
  BYTES_PER_THREAD = 256 << 10, // Less takes about as long as starting the thread and its context.
};

const char *file_name(const Job *job, uint32_t file, Buffer *path) {
  const char *name = input_path(&job->inputs, input_of(job, file), path);
  return strcmp(name, "-") ? name : "<stdin>";
}

static void check_request(const WavefoldJob *request) {
  const char *problem = NULL;
  if (!!request->output_file + !!request->output_dir + request->in_place + request->check > 1)
    problem = "only one of -o, --output-dir, --in-place and --check can be given";
  if (request->dedup && (request->in_place || request->check))
    problem = "--dedup cannot be combined with --in-place or --check";
  if (request->split_marker && !*request->split_marker) problem = "the split marker is empty";
  if (request->output_dir && !*request->output_dir) problem = "the name of the output folder is empty";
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
  job->first_input = shard.index % job->input_step;
  if (job->first_input < job->inputs.file_count)
    job->file_count = (job->inputs.file_count - 1 - job->first_input) / job->input_step + 1;
}

// An empty list of files is ordinary, but a folder that gives none is likely the wrong one.
static void warn_if_no_files(Job *job) {
  if (job->inputs.file_count || !job->inputs.argument_count) return;
  const char *message = "there is nothing to read: a folder gives only its .mlir, .ttir and .ttgir files";
  send_diagnostic(&job->request->callbacks, &job->state.message,
                  (WavefoldDiagnostic){WAVEFOLD_SEVERITY_WARNING, .message = message}, NULL);
}

static uint32_t count_workers(const Job *job, uint64_t bytes) {
  // A lone module starts threads of its own if it turns out to be large.
  if (job->file_count < 2 && !job->request->split_marker) return 1;
  uint64_t worthwhile = bytes / BYTES_PER_THREAD + job->file_count / 16 + 1;
  return (uint32_t)MINIMUM(worthwhile, job->batch.threads);
}

static void plan_work(Job *job) {
  BatchOptions *batch = &job->batch;
  uint64_t bytes = estimate_input_bytes(&job->inputs);
  batch->senders = count_workers(job, bytes);
  batch->job_ops = bytes == UNKNOWN_BYTES ? 0 : bytes / job->input_step / BYTES_PER_OP;
  if (batch->pipeline->pass_count && choose_device(batch, batch->job_ops) != DEVICE_CPU)
    job->gathered_ops = gpu_batch_ops(batch);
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
  buffer_format(&job->separator, "%s\n", request->output_marker ? request->output_marker : marker);
  choose_files(job);
  warn_if_no_files(job);
  open_outputs(job);

  plan_work(job);
  uint32_t workers = job->batch.senders;
  if (workers == 1) {
    run_worker(job);
  } else {
    // A worker that has finished waits at the end of the region, where it takes on the tasks of large
    // modules.
#pragma omp parallel num_threads(workers)
    run_worker(job);
  }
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
  free_inputs(&job.inputs);
  free_pipeline(&job.pipeline);
  buffer_free(&job.separator);
  return finished;
}
