#include "host/sweep/index_table.h"

enum { FIRST_MASK = 63 };

void grow_table(IndexTable *table) {
  uint32_t mask = table->mask * 2 | FIRST_MASK;
  uint64_t *slots = allocate_zeroed((size_t)mask + 1, sizeof *slots);
  for (size_t i = 0; table->slots && i <= table->mask; i++) {
    if (!table->slots[i]) continue;
    uint32_t at = (uint32_t)(table->slots[i] >> 32) & mask;
    while (slots[at]) at = (at + 1) & mask;
    slots[at] = table->slots[i];
  }
  free(table->slots);
  *table = (IndexTable){slots, table->count, mask};
}

// A table that has grown starts small again, so that clearing costs no more than filling did.
void clear_table(IndexTable *table) {
  if (table->mask > FIRST_MASK) {
    free(table->slots);
    *table = (IndexTable){0};
  } else if (table->count) {
    clear_bytes(table->slots, (FIRST_MASK + 1) * sizeof *table->slots);
    table->count = 0;
  }
}
