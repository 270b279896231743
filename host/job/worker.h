// One thread of a job. For the CPU it takes each chunk from text to text while that is in the cache. For a
// GPU, or its emulation, it first gathers many, from as many slices as that takes.
#pragma once

#include "host/job/assembly.h"
#include "host/text/read/reader.h"

// What a worker takes from a stream at once: some whole modules, or one chunk of a large one.
typedef struct Slice {
  struct Slice *next;
  Buffer input;
  Result result;
  const char *marker;    // That separates its modules, or NULL.
  bool has_marker_lines; // Only a line that has nothing but the marker counts.
  char *next_chunk;      // In the input, at its marker if it has one. NULL once all have been taken.

  Assembly *assembly; // Of the large module.
  uint32_t chunk_number;
  bool ends_module;
  bool has_module_op; // Its text has one around the ops of the chunk.

  uint64_t lines_before;
  const char *counted; // The input up to here has `counted_lines` line breaks.
  uint64_t counted_lines;
  bool is_swapped; // The output has taken over the input's memory.
} Slice;

// A text that is read as one module, and its record, which is not finished.
typedef struct {
  Slice *slice;
  size_t record;
  Text text;
  bool follows_marker;
  ReadOptions options;
  Module module;
} Chunk;

typedef struct {
  Job *job;
  Context *context;
  bool context_is_suspect; // A failure other than bad input may have left it in disorder.
  uint64_t slices_left;    // That it may take from streams.
  Stream *stream;
  Slice *held, **held_end; // In the order in which they were taken.
  Slice *repeated;         // Modules that have turned out not to work in chunks.
  Slice *spare;
  Chunk *chunks; // The batch.
  uint32_t chunk_count, chunk_capacity;
  uint64_t batch_ops;
  Module **modules;
  uint32_t module_capacity;
  FileOutput output;
  Census census, chunk_census;
  Buffer scratch;
  uint64_t joined_chunks;
  double clock, read_seconds, rewrite_seconds, print_seconds;
} Worker;

static inline Record *record_of(const Chunk *chunk) {
  return &records_of(&chunk->slice->result)[chunk->record];
}

// Of its input and its output.
static inline void swap_slice_buffers(Slice *slice) {
  Buffer input = slice->input;
  slice->input = slice->result.text;
  slice->result.text = input;
}

// slices.c

// The worker holds it from then on. NULL if there is none, or none at once while the worker holds others.
Slice *take_slice(Worker *worker);

// Adds the slice's next chunk to the batch.
Chunk *take_chunk(Worker *worker, Slice *slice);

// Writes and hands in the held slices of which all chunks are done.
void hand_in_slices(Worker *worker);
void free_slices(Slice *slice);

// From 1, in the file.
uint64_t line_in_file(Slice *slice, const char *at);

// `at` is in the slice's input, or NULL.
void attach_message(Slice *slice, Record *record, const char *at, const char *message);

// steps.c. A chunk that fails in one of these gets its message, and the later ones pass it over.

void read_chunk(Worker *worker, Chunk *chunk);
void run_chunks(Worker *worker);
void assess_chunk(Worker *worker, Chunk *chunk);
void print_chunk(Worker *worker, Chunk *chunk);

// These make the slice's result that of its whole assembly. The first gives false if the chunks will not do.
bool join_assembly(Worker *worker, Slice *slice);
void print_assembly(Worker *worker, Slice *slice);

void drop_context(Worker *worker);
