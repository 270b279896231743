// Reads a file, compressed or not, text or bytecode, as plain text: whole, or in slices that each end at a
// split marker or at a cut in a large module.
#pragma once

#include <sys/stat.h>

#include "host/files/cutter.h"

// Starts zeroed.
typedef struct {
  bool is_open;
  int descriptor;
  struct stat status;
  uint64_t consumed;         // Bytes of the file itself.
  bool file_ended, ended;    // The second: all the text has been given out, but for what is `carried`.
  bool respelt;              // A byte-order mark or carriage returns have been removed.
  bool is_bytecode;          // Its text is decoded from that, in one slice.
  Cutter *cutter;            // May be set, to have large modules cut.
  struct ZSTD_DCtx_s *zstd;  // If the file is compressed.
  Buffer compressed;         //
  size_t decompressed_up_to; // In `compressed`.
  bool in_frame;             //
  Buffer carried;            // What has been read past the last slice.
  uint64_t lines;            // Given out so far.
  uint64_t module_bytes;     // The same, of a module that is being cut.
  bool has_begun;
} Source;

// `-` is standard input.
void open_source(Source *source, const char *path);
void close_source(Source *source);

// Replaces the content of `text`, and leaves a zero byte after it. Gives false if the slice ends at a cut,
// and then the next has only more of the same module.
bool read_slice(Source *source, const char *marker, Buffer *text);

static inline bool has_more_slices(const Source *source) { return !source->ended || source->carried.length; }

// Opens, reads and closes. A failure names the file, and leaves the source for its owner to close.
void read_whole_source(Source *source, const char *path, Buffer *text);

// What read_slice does to the start of a file, for a whole text from memory.
void normalize_text(Buffer *text);

// Fails if a module has too much text.
void check_module_size(uint64_t bytes);
