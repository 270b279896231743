// Copies terms from one pool to another, each at most once.
#pragma once

#include "host/support/memory.h"
#include "ir/terms/pool.h"

// Starts zeroed but for the first three.
typedef struct {
  const Pool *from;
  Pool *to;
  Arena *scratch;
  struct ImportedTerm *slots;
  uint32_t count, slot_mask;
  List waiting, children;
} Import;

Term import_term(Import *import, Term term);
