// Cuts the text of a large module between the functions of its top level, as the text streams in, and makes
// each chunk a text that can be read alone. It goes by the look of lines, so a cut may be wrong. The chunk
// then fails to be read, and the module must be done again as a whole.
#pragma once

#include "host/support/memory.h"
#include "ir/terms/pool.h"

// Starts zeroed but for the first two.
typedef struct {
  size_t chunk_bytes;   // A module is cut once it is several times as large as this.
  bool avoids_comments; // And locations: a module that starts with some is not cut.
  uint32_t chunk_count; // That have been taken from the current module.
  bool has_refused;     // To cut the current module.
  bool cuts_at_modules; // Only.
  size_t next_try;      // The length of text at which to look again, so that the searches take linear time.
  size_t searched[2];   // How far the text has no cut, outside a module op and inside one.
  uint32_t indent;      // Of the functions.
  Buffer header;        // The first line of the module op that they are in, if any.
  Buffer definitions;   // The lines that define aliases, so far.
  struct Definition *slots; // A hash table of those.
  uint32_t definition_count, slot_mask;
  Buffer needed;
} Cutter;

// The usual size of a chunk, or 0 if nothing is to be cut.
size_t chunk_bytes(void);

// The text starts with the rest of a module, and has no marker. Gives the length of the next chunk, or 0 if
// more text is needed. Until it gives another length, each call must get the text of the last and more.
size_t find_cut(Cutter *cutter, Text text);

// Puts the definitions of aliases and the module op that the chunk needs around it. What now comes before it
// replaces the content of `opening`. Gives false if the module turns out to be unfit for cutting.
bool complete_chunk(Cutter *cutter, Buffer *chunk, bool is_last, Buffer *opening);

// Makes it ready for another module.
void reset_cutter(Cutter *cutter);
void free_cutter(Cutter *cutter);
