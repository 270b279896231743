// Cuts the names out of lines. What is left of a line is the key under which its form is cached.
#pragma once

#include "host/text/read/names.h"

enum { MAX_LINE = 1024, MAX_HOLES = 64, KEY_STRIDE = 32, LINES_AHEAD = 16 };

typedef struct ScannedLine {
  const char *start;
  const char *end;  // Of the op: before its location, or else at the newline.
  const char *next; // The first character of the next line that is not a space.
  uint32_t hash;
  bool is_plain;        // It has no location, or one that needs no check.
  uint32_t key_size;    // Padded with at least one zero byte to a multiple of KEY_STRIDE.
  uint32_t alias_count; // Of the holes that are aliases.
  // A hole is a name that starts with `%`, `^`, `#` or `!`. Its sigil stays in the key.
  uint32_t hole_count;
  uint16_t hole_starts[MAX_HOLES + 64], hole_ends[MAX_HOLES + 64];
  _Alignas(64) char key[MAX_LINE * 2 + MAX_HOLES * 8 + 128];
} ScannedLine;

// Scans up to `most` lines, and gives how many. It stops at one that has no newline, at a line that is too
// long or has too many names, and before a line that defines an alias. Reads up to 128 bytes past a line.
// What the table has for each line is prefetched.
typedef struct LineTable LineTable;
typedef uint32_t LineScanner(Pool *pool, const NameTable *aliases, const LineTable *table, const char *start,
                             ScannedLine *lines, uint32_t most);

// The widest that this processor can run. WAVEFOLD_SCANNER=portable|avx2 names a narrower one.
LineScanner *choose_line_scanner(void);
