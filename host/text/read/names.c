#include "host/text/read/names.h"

// The buckets in use follow the number of names, so that a small function's stay in the nearest cache.
enum { LEAST_BUCKET_BITS = 12, BUCKETS_PER_NAME = 4 };

#define LOW_BYTES(count) ((count) <= 0 ? 0 : (count) >= 8 ? UINT64_MAX : (1ULL << ((count) & 7) * 8) - 1)
#define MASK(length) {LOW_BYTES(length), LOW_BYTES((length) - 8)}
#define FOUR_MASKS(first) MASK(first), MASK((first) + 1), MASK((first) + 2), MASK((first) + 3)
const NameKey name_masks[MASKED_LENGTHS] = {FOUR_MASKS(0), FOUR_MASKS(4), FOUR_MASKS(8), FOUR_MASKS(12),
                                            MASK(16)};

static void use_buckets(NameTable *table, uint32_t bits) {
  table->shift = 64 - bits;
  table->limit = (1U << bits) / BUCKETS_PER_NAME;
  memset(table->buckets, 0, sizeof *table->buckets << bits);
  for (uint32_t i = 1; i < table->count; i++) {
    uint32_t *bucket = name_bucket(table, table->entries[i].key);
    table->entries[i].older = *bucket;
    *bucket = i;
  }
}

void grow_names(NameTable *table) {
  uint32_t bits = table->entries ? 64 - table->shift + 2 : LEAST_BUCKET_BITS;
  size_t capacity = ((size_t)1 << bits) / BUCKETS_PER_NAME;
  if (capacity > table->capacity) {
    table->entries =
        reallocate(table->entries, capacity * sizeof *table->entries + (sizeof *table->buckets << bits));
    table->entries[0] = (NameEntry){0};
    table->buckets = (uint32_t *)(table->entries + capacity);
    table->capacity = (uint32_t)capacity;
  }
  use_buckets(table, bits);
}

void close_name_scope(NameTable *table, uint32_t depth) {
  const NameEntry *entry = &table->entries[table->count - 1];
  const NameTable same = *table;
  for (; entry > same.entries && entry->depth >= depth; entry--)
    *name_bucket(&same, entry->key) = entry->older;
  table->count = (uint32_t)(entry - table->entries) + 1;
  if (table->count < 32 && table->shift < 64 - LEAST_BUCKET_BITS) use_buckets(table, LEAST_BUCKET_BITS);
}

void close_all_name_scopes(NameTable *table) {
  if (!table->entries) {
    table->count = 1;
    grow_names(table);
  }
  close_name_scope(table, 0);
}
