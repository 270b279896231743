// A job streams files through a pipeline. Its threads are alike. Each takes a slice of input, which is a
// whole file or a run of modules from a large split one, then reads, rewrites and prints it (worker.c), and
// hands in a result. Results are committed in the order of the inputs by whichever thread hands in the next
// one due (queue.c), so that all that depends on order is done one result at a time (commit.c).
#pragma once

#include <pthread.h>
#include <sys/queue.h>

#include "host/engine/batch.h"
#include "host/engine/census.h"
#include "host/engine/classes.h"
#include "host/engine/passes.h"
#include "host/files/inputs.h"
#include "host/files/parts.h"
#include "host/support/callbacks.h"
#include "host/support/clock.h"
#include "host/support/json.h"

typedef struct {
  uint32_t file;
  uint64_t slice;
} Place;

static inline bool comes_before(Place a, Place b) {
  return a.file != b.file ? a.file < b.file : a.slice < b.slice;
}

typedef struct {
  size_t start, size;
} Extent;

typedef enum { RECORD_MODULE, RECORD_FAILED_MODULE, RECORD_UNREADABLE, RECORD_WARNING } RecordKind;

// What became of one module, or another thing to tell in its place.
typedef struct {
  RecordKind kind;
  uint64_t first_line;   // Only if there is a report.
  uint64_t line, column; // Of the message, or 0.
  uint64_t ops_before, ops_after, rounds;
  Features features;
  Extent text;                           // In Result.text.
  Extent message, excerpt, key, remarks; // In Result.notes. The first two end with a zero byte.
} Record;

typedef struct {
  Place place;
  bool is_last;      // Of its file.
  bool is_changed;   // Only with `in_place` or `check`.
  bool has_failure;  //
  bool has_success;  //
  bool is_cut_short; // The rest of the file could not be read.
  bool is_compressed, is_the_output_file;
  struct stat status; // Of the file, when it was opened.
  bool is_written;    // By its worker, with this errno or 0:
  int write_error;
  uint64_t bytes;
  double share_of_file; // Up to its end.
  Buffer text, notes;
  Buffer records;
} Result;

static inline Record *records_of(const Result *result) { return (Record *)result->records.at; }
static inline size_t record_count(const Result *result) { return result->records.length / sizeof(Record); }
static inline Text remarks_of(const Result *result, const Record *record) {
  return text_span(result->notes.at + record->remarks.start, record->remarks.size);
}

// A file that is being read.
typedef struct Stream {
  Source source;
  uint32_t file;
  struct Stream *next;
} Stream;

typedef struct {
  pthread_mutex_t lock;
  pthread_cond_t changed;
  uint32_t next_file;
  Stream *idle_streams; // Those that have more slices, by file.
  uint32_t busy_streams;
  Place due;
  TAILQ_HEAD(ParkedList, Parked) parked; // Results that are not due yet, in order.
  size_t parked_bytes;
  bool committing, stopped;
  Failure failure; // That stopped the job.
} Queue;

// The output that mirrors or replaces one input.
typedef struct {
  WholeFile file;
  Buffer path, compressed;
  bool is_changed, has_failure, has_success;
  int error;
} FileOutput;

// All that only the committing thread touches.
typedef struct {
  WavefoldSummary summary;
  uint64_t module; // The number of the next in its file.
  FileOutput mirrored;
  WholeFile joined; // `output_file`
  bool joined_has_success, joined_is_cut_short, joined_is_input;
  bool file_is_changed, file_has_failure;
  bool output_has_kept; // With `dedup`, so that the next module needs a separator.
  JsonFile report;
  Classes classes;
  Buffer path, other_path, message, kept_text;
} CommitState;

typedef struct {
  const WavefoldJob *request;
  WavefoldPipeline pipeline;
  BatchOptions batch;
  BatchTotals totals;
  uint64_t gathered_ops; // A worker reads this many before it rewrites them.
  Inputs inputs;
  uint32_t first_input, input_step; // File `i` of the shard is input `first_input + i * input_step`.
  uint32_t file_count;
  Buffer separator;             // The output marker, and a line break.
  FileIdentity output_identity; // If `output_file` exists.
  double start;
  Queue queue;
  CommitState state;
  Census census;
} Job;

static inline uint32_t input_of(const Job *job, uint32_t file) {
  return job->first_input + file * job->input_step;
}
static inline bool keeps_source(const Job *job) { return job->request->in_place || job->request->check; }
static inline bool measures(const Job *job) { return job->request->dedup || job->request->report; }

// job.c

// What messages and reports call a file. Replaces the content of `path`.
const char *file_name(const Job *job, uint32_t file, Buffer *path);

// worker.c

// Works until no input is left to take, or the job stops.
void run_worker(Job *job);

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
void commit_result(Job *job, const Result *result);
void publish_outputs(Job *job);
void free_commit_state(CommitState *state);

// Adds a result to its file under `output_dir`, or in place. After the last it gives 0 or an errno.
int write_file_output(const Job *job, FileOutput *output, const Result *result);
void free_file_output(FileOutput *output);

// report.c

// `first` is NULL unless the module is a duplicate.
void report_record(Job *job, const Result *result, const Record *record, const Representative *first);
