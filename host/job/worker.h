// One thread of a job. For the CPU it takes each module from text to text while that is in the cache. For a
// GPU, or its emulation, it first gathers many, from as many slices as that takes.
#pragma once

#include "host/job/job.h"
#include "host/text/read/reader.h"

typedef struct Slice {
  struct Slice *next;
  Buffer input, path;
  Result result;
  uint64_t lines_before;
  const char *counted; // The input up to here has `counted_lines` line breaks.
  uint64_t counted_lines;
  bool is_read;          // No more records will be added.
  bool has_marker_lines; // They separate its modules, although the job has no marker.
  bool is_swapped;       // The output has taken over the input's memory.
} Slice;

// A record that is not finished, and its module if it has one.
typedef struct {
  Slice *slice;
  size_t record;
  Text text;
  Text header; // What stays on the line of the marker before it. NULL if there is no marker.
  Module module;
  ReadOptions options;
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

static inline Record *record_of(const Pending *pending) {
  return &records_of(&pending->slice->result)[pending->record];
}

static inline Extent extent_from(const Buffer *buffer, size_t start) {
  return (Extent){start, buffer->length - start};
}

void charge_time(Worker *worker, double *account);

// From 1, in the file.
uint64_t line_in_file(Slice *slice, const char *at);

Record *add_record(Result *result, RecordKind kind);

// `at` is in the slice's input, or NULL.
void attach_message(Slice *slice, Record *record, const char *at, const char *message);

void fail_module(Worker *worker, Pending *pending, const Failure *failure);

// The options for a batch that starts now. Other threads can help only once they have nothing of their own.
BatchOptions options_at_hand(Job *job);

// Rewrites and prints what has been read, and hands in each slice that is complete.
void finish_pending(Worker *worker);

void drop_context(Worker *worker);
