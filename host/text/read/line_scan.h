// Cuts the names out of lines. What is left of a line is the key under which its form is cached.
#pragma once

#include "host/text/read/names.h"
#include "host/text/syntax/characters.h"

enum { MAX_LINE = 1024, MAX_HOLES = 64, KEY_STRIDE = 32, LINES_AHEAD = 24, SCAN_WINDOW = 64 };

// A name that starts with `%` or `^`, or with `#` or `!` in a module that has aliases. Its sigil stays in the
// key. It is shorter than SCAN_WINDOW.
typedef struct {
  uint16_t start, length;
} Hole;

typedef struct ScannedLine {
  const char *start;
  const char *end;  // Of the op: before its location, or else at the newline.
  const char *next; // The first token after the line.
  uint32_t hash;
  uint32_t place;      // Of the key's entry in the table when the line was scanned, or 0.
  uint16_t key_size;   // Padded with at least one zero byte to a multiple of KEY_STRIDE.
  uint8_t alias_count; // Of the holes that are aliases.
  bool is_plain;       // It has no location, or one that needs no check.
  uint32_t hole_count;
  Hole holes[MAX_HOLES + SCAN_WINDOW];
  _Alignas(64) char key[MAX_LINE * 2 + MAX_HOLES * 8 + SCAN_WINDOW * 4];
} ScannedLine;

static inline Text hole_text(const ScannedLine *line, size_t hole) {
  return text_span(line->start + line->holes[hole].start, line->holes[hole].length);
}

// The scanner takes `%1a` for a name, which the parser does not.
static inline bool is_number_with_letters(Text name) {
  const char *end = skip_run(name.at + 1, are_digits);
  return (end != name.at + 1) & (end != name.at + name.length);
}

static inline bool is_short_number_with_letters(Text name) {
  uint32_t digits = verdict_bits(are_digits(characters_at(name.at + 1)));
  uint32_t count = (uint32_t)__builtin_ctz(~digits);
  return count - 1 < name.length - 2;
}

static inline bool may_start_op(char first) {
  return first == '%' || is_class(first, CHAR_LETTER) || first == '"';
}

typedef struct {
  Pool *pool;
  const NameTable *aliases; // NULL if the module has none so far.
  const struct LineTable *table;
} KeySources;

// Scans up to `most` lines, looks each up, and gives how many there are. It stops before a line that has no
// newline, is too long or has too many names, and before any but the first that cannot start an op. Reads up
// to 128 bytes past a line.
typedef uint32_t LineScanner(const KeySources *sources, const char *start, ScannedLine *lines, uint32_t most);

// The widest that this processor can run. WAVEFOLD_SCANNER=portable|avx2 names a narrower one.
LineScanner *choose_line_scanner(void);
