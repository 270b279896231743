// Reads a file, compressed or not, as plain text: whole, or in slices that each start at a split marker.
#pragma once

#include <sys/stat.h>

#include "host/support/memory.h"

// Starts zeroed.
typedef struct {
  bool is_open;
  int descriptor;
  struct stat status;
  uint64_t consumed;           // Bytes of the file itself.
  bool file_ended, ended;      // The second: all the text has been given out.
  bool has_returns, respelt;   // The second: a byte-order mark or carriage returns have been removed.
  struct ZSTD_DCtx_s *zstd;    // If the file is compressed.
  Buffer compressed;           //
  size_t decompressed_up_to;   // In `compressed`.
  bool in_frame;               //
  Buffer carried;              // What has been read past the last slice.
  uint64_t lines, slice_count; // Given out so far.
} Source;

// `-` is standard input.
void open_source(Source *source, const char *path);
void close_source(Source *source);

// Replaces the content of `text`, and leaves a zero byte after it. Without a marker the slice is all there
// is.
void read_slice(Source *source, const char *marker, Buffer *text);

// Opens, reads and closes. A failure names the file, and leaves the source for its owner to close.
void read_whole_source(Source *source, const char *path, Buffer *text);

// What read_slice does to the start of a file, for a whole text from memory.
void normalize_text(Buffer *text);
