// Where the text of a chunk has a term that an alias may stand for. Only the whole module can tell which one.
// A hole is a zero byte, which no other text has, and the term in bytes that are not ASCII.
#pragma once

#include "ir/terms/pool.h"

enum { ALIAS_HOLE_SIZE = 6 };

static inline void write_alias_hole(char *to, Term term) {
  *to = 0;
  for (int i = 1; i < ALIAS_HOLE_SIZE; i++, term >>= 7) to[i] = (char)(term | 0x80);
}

static inline Term read_alias_hole(const char *at) {
  Term term = 0;
  for (int i = ALIAS_HOLE_SIZE - 1; i; i--) term = term << 7 | (at[i] & 0x7F);
  return term;
}
