// Cuts the names out of one line. What is left is the key under which the line's form is cached.
#pragma once

#include "ir/base.h"

enum { MAX_LINE = 1024, MAX_HOLES = 64, LINE_KEY_ROOM = MAX_LINE + MAX_HOLES * 4 + 192 };

// A name that starts with `%`, `^`, `#` or `!`. Its sigil stays in the key.
typedef struct {
  uint16_t offset, length;
} Hole;

typedef struct ScannedLine {
  const char *start;
  uint32_t length; // Up to the newline, or the end of the text.
  uint32_t key_length;
  uint32_t hole_count;
  bool has_aliases; // Or anything else that starts with `#` or `!`.
  uint64_t hash;
  Hole holes[MAX_HOLES + 64];
  _Alignas(64) char key[LINE_KEY_ROOM];
} ScannedLine;

// Gives false for a line that is too long, or has too many names. Reads up to 64 bytes past the line.
typedef bool LineScanner(const char *start, ScannedLine *line);

// The widest that this processor can run. WAVEFOLD_SCANNER=portable|avx2 names a narrower one.
LineScanner *choose_line_scanner(void);
