// The small jobs that keep data from having to leave the device. Each has one thread for each of its items.
#pragma once

#include "ir/graph/packed.h"

// Enters `entries`, which are slots of another table of terms, into `slots`. It passes over empty ones.
typedef struct {
  const uint64_t *entries;
  uint64_t *slots;
  uint32_t slot_mask;
} TermIndexing;

// Finds out whether the two units that each pair names are the same, word for word.
typedef struct {
  const PackedUnit *units;
  const uint32_t *pairs;
  uint8_t *are_same;
} UnitComparison;

// Digests are sorted by their low halves, stably, so the first with the same high half is the first of all.
// `indices` holds the digests' own indices for the sort, and then those of their first equals.
typedef struct {
  const Digest *digests;
  uint64_t *keys, *sorted_keys;
  uint32_t *indices, *sorted_indices;
} DigestSort;

typedef enum { CHORE_INDEX_TERMS, CHORE_COMPARE_UNITS, CHORE_TAKE_SORT_KEYS, CHORE_FIND_FIRSTS } ChoreKind;

typedef struct {
  ChoreKind kind;
  uint32_t count;
  union {
    TermIndexing terms;
    UnitComparison comparison;
    DigestSort sort;
  } of;
} Chore;

IR_FUNCTION void do_chore(const Chore *chore, uint32_t item);
