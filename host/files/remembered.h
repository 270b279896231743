// What a run with `skip_unchanged` remembers for the next, in a file in its output folder: for each input,
// what tells whether that or its output has changed, and its records.
#pragma once

#include "host/engine/passes.h"
#include "host/files/outputs.h"

// Starts zeroed.
typedef struct {
  uint64_t settings; // A hash of all else that results depend on.
  Buffer path;

  // Of the last run. Any thread may read these.
  const char *old;
  size_t old_size;
  size_t *slots, slot_mask; // A hash table of the offsets of its entries.

  // Of this run, for the committing thread.
  WholeFile file;
  Result gathered; // Of the current input.
  Buffer pending;
} Remembered;

// An old file that is damaged, or was written with other settings, counts for nothing.
void open_remembered(Remembered *remembered, const WavefoldJob *request, const WavefoldPipeline *pipeline);

// Whether a file that has this status now would have another after any change. A change within the same tick
// of the file system's clock would not show.
bool has_settled(const struct stat *status, struct timespec before_opening);

// If neither the input at `result->place` nor its output has changed, fills in the result and gives true.
bool recall_result(const Remembered *remembered, FileOutput *output, Result *result);

// Takes the results in order, once they have been committed.
void remember_result(Remembered *remembered, FileOutput *output, const Result *result, bool is_written);

void publish_remembered(Remembered *remembered);
void free_remembered(Remembered *remembered);
