// A job streams files through a pipeline. Its threads are alike, and worker.c has the way that each of them
// takes. Results are committed in the order of the inputs by whichever thread hands in the next one due
// (queue.c), so that all that depends on order is done one result at a time (commit.c).
#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "host/engine/batch.h"
#include "host/engine/census.h"
#include "host/engine/warnings.h"
#include "host/files/parts.h"
#include "host/files/remembered.h"
#include "host/files/report.h"
#include "host/support/callbacks.h"
#include "host/support/clock.h"

// A file that is being read.
typedef struct Stream {
  Place place; // Of its next slice.
  Source source;
  Cutter cutter;
  struct Assembly *assembly; // Of the module that is being cut, or NULL.
  bool is_repeatable;        // See Result.
  bool must_be_read;         // What is remembered of it will not do.
  struct Stream *next;
} Stream;

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  uint64_t next_input;
  Stream *idle_streams; // Those that have more slices, by input.
  uint32_t busy_streams;
  Place due;
  TAILQ_HEAD(ParkedList, Parked) parked; // Results that are not due yet, in order.
  size_t parked_bytes;
  bool committing, stopped;
  Failure failure; // That stopped the job.
} Queue;

// All that only the committing thread touches.
typedef struct {
  WavefoldSummary summary;
  uint64_t module; // The number of the next in its file.
  FileOutput mirrored;
  WholeFile joined; // `output_file`
  FileIdentity joined_identity;
  bool joined_has_success, joined_is_cut_short, joined_is_input;
  bool file_is_changed, file_has_failure;
  bool output_has_kept; // With `dedup`, so that the next module needs a marker.
  Report report;
  Classes classes;
  Buffer path, message, scratch, kept_text;
} CommitState;

typedef struct {
  const WavefoldJob *request;
  WavefoldPipeline pipeline;
  BatchOptions batch;
  BatchTotals totals;
  uint64_t gathered_ops; // A worker reads this many before it rewrites them.
  size_t chunk_bytes;    // 0 if no module may be cut.
  uint64_t mean_file_bytes;
  Inputs inputs;
  uint32_t input_step; // From one input of the shard to the next.
  uint32_t file_count; // Of the shard.
  const char *output_marker;
  double start;
  Queue queue;
  CommitState state;
  Remembered remembered;
  Census census;
  Warnings warnings; // Under the queue's lock.
} Job;

static inline bool keeps_source(const Job *job) { return job->request->in_place || job->request->check; }
static inline bool measures(const Job *job) { return job->request->dedup || job->request->report; }

static inline void append_marker(const Job *job, Text header, Buffer *out) {
  buffer_format(out, "%s%.*s\n", job->output_marker, (int)header.length, header.length ? header.at : "");
}

// worker.c

// Works until no input is left to take or the job stops, or else only through its first slice.
void run_worker(Job *job, bool takes_one_slice);

// queue.c

// The stream to read the next slice from, not yet open if that is its first; or NULL. With `may_wait`, NULL
// means that there will be none.
Stream *take_stream(Job *job, bool may_wait);
void give_back_stream(Job *job, Stream *stream, bool has_more);
bool has_input_left(Job *job);

// The result's buffers are free again when this returns.
void hand_in(Job *job, const Result *result);

void stop_job(Job *job, const Failure *failure);
void free_queue(Queue *queue);

// commit.c

void open_outputs(Job *job);

// Gives false, with nothing done, if the result is remembered and its file must be read after all.
bool commit_result(Job *job, const Result *result);
void publish_outputs(Job *job);
void free_commit_state(CommitState *state);
