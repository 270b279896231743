// A hash table of indices into some array. Its user compares the items:
//
//   Probe probe = probe_table(&table, hash);
//   for (uint32_t index = 0; next_match(&probe, &index);)
//     if (items[index] is the one) return index;
//   add_to_table(&probe, new_index);
#pragma once

#include "host/support/memory.h"

// Starts zeroed.
typedef struct {
  uint64_t *slots; // hash << 32 | index + 1
  uint32_t count, mask;
} IndexTable;

typedef struct {
  IndexTable *table;
  uint32_t hash, at;
} Probe;

void grow_table(IndexTable *table);
void clear_table(IndexTable *table);

static inline Probe probe_table(IndexTable *table, uint64_t hash) {
  if (table->count >= table->mask - table->mask / 4) grow_table(table);
  return (Probe){table, (uint32_t)hash, (uint32_t)hash & table->mask};
}

static inline bool next_match(Probe *probe, uint32_t *index) {
  for (uint64_t slot = 0; (slot = probe->table->slots[probe->at]);) {
    probe->at = (probe->at + 1) & probe->table->mask;
    *index = (uint32_t)slot - 1;
    if (slot >> 32 == probe->hash) return true;
  }
  return false;
}

static inline void add_to_table(const Probe *probe, uint32_t index) {
  probe->table->slots[probe->at] = (uint64_t)probe->hash << 32 | (index + 1);
  probe->table->count++;
}
