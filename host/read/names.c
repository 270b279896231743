#include "host/read/names.h"

enum { LEAST_NAME_SLOTS = 1024 };

void rebuild_names(NameTable *table) {
  uint32_t live = 0, old_slots = table->entries ? table->mask + 1 : 0;
  for (uint32_t i = 0; i < old_slots; i++) live += is_live(table, &table->entries[i]);
  size_t slots = LEAST_NAME_SLOTS;
  while (slots < (size_t)live * 6) slots *= 2;
  NameEntry *old = table->entries;
  table->entries = allocate_zeroed(slots, sizeof *old);
  table->mask = (uint32_t)slots - 1;
  table->count = live;
  for (uint32_t i = 0; i < old_slots; i++)
    if (is_live(table, &old[i])) *find_name(table, old[i].key) = old[i];
  free(old);
}

void close_all_name_scopes(NameTable *table) {
  for (uint32_t depth = 0; depth < COUNT_OF(table->serials) && table->serials[depth]; depth++)
    close_name_scope(table, depth);
  if (table->entries && table->last_serial < UINT32_MAX / 2) return;
  rebuild_names(table);
  table->last_serial = 0;
}
