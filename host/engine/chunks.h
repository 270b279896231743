// A large module can be read, rewritten and printed in chunks, each a module of its own in any context, with
// some of the ops of the top level. Joined, they give what the whole would have given.
#pragma once

#include "host/include/wavefold.h"
#include "host/text/print/printer.h"

static inline bool can_print_in_chunks(const WavefoldOptions *options) {
  return !options->keep_locations && !options->print_local_scope && !options->elide_elements_above;
}

// Fails if the ops of a chunk could affect those of another, or be printed otherwise beside them.
void check_chunk(Context *context, const Module *chunk, bool is_last);

// What is wanted of the joined module. With the last two it keeps the features of the chunks, and its root
// has to be measured again.
typedef enum {
  NEEDS_TEXT,
  NEEDS_FEATURES, // What module_features reads unless it ignores names.
  NEEDS_UNITS,
} JoinedNeeds;

// Starts zeroed but for the first two.
typedef struct {
  Context *context; // Its own.
  JoinedNeeds needs;
  Module module;
  struct JoinedChunk *chunks;
  uint32_t chunk_count, chunk_capacity;
  uint32_t text_length; // Of all the chunks that were read.
  Buffer names;         // All that is printed but for the texts of the chunks.
  uint32_t releases;    // The UNIT_RELEASE_FLAGS of each chunk.
  Arena scratch;
} JoinedModule;

// Takes the chunks in any order. `printed` is what print_module gave with `leaves_holes`, or empty if no text
// is wanted.
void add_chunk(JoinedModule *joined, uint32_t number, Context *context, const Module *chunk,
               size_t text_length, Text printed);

// Once all have been added. Fails if their symbols do not fit together.
void join_chunks(JoinedModule *joined);

// Uses up the texts of the chunks.
void print_joined(JoinedModule *joined, Buffer *out);

// Leaves the context to its owner.
void free_joined(JoinedModule *joined);
