// The names in scope: values, labels and aliases. A name's key is its text, sigil included, so a look-up is
// one hash and two compares. Definitions lie on a stack, and each hides the older ones in its bucket.
#pragma once

#include "host/support/memory.h"
#include "ir/terms/attributes.h"

enum { MAX_NESTING = 1000 }; // Of regions, and of types and attributes.

typedef struct {
  uint64_t low, high;
} NameKey;

static inline bool same_name_key(NameKey a, NameKey b) { return !((a.low ^ b.low) | (a.high ^ b.high)); }

typedef struct {
  NameKey key;
  uint32_t older; // The entry that its bucket held before.
  uint32_t value; // The first of its values, or an alias's term.
  union {
    Term type;   // Of the first value, when it was defined.
    Term pinned; // An alias's TERM_ALIAS, once the printer knows of it.
  };
  union {
    struct {
      uint32_t count : 21, depth : 11;
    };
    uint32_t count_and_depth;
  };
} NameEntry;

typedef struct {
  NameEntry *entries; // Entry 0 stands for no definition: it has no values, and its depth is 0.
  uint32_t *buckets;  // In the same block of memory.
  uint32_t count, capacity;
  uint32_t shift, limit; // Of a hash, to give a bucket; and of the count, for that many buckets.
} NameTable;

enum { SHORT_KEY = 16 };

enum { MASKED_LENGTHS = 64 };
extern const NameKey name_masks[MASKED_LENGTHS];

// The text must have 16 readable bytes. A longer name, of less than MASKED_LENGTHS, gets a key of zeros,
// which nothing has.
static inline NameKey short_name_key(const char *text, size_t length) {
  const NameKey *mask = &name_masks[length];
  return (NameKey){load_word(text) & mask->low, load_word(text + 8) & mask->high};
}

// A long name is interned, and its term is the key.
static inline NameKey name_key(Pool *pool, const char *text, uint32_t length) {
  if (UNLIKELY(length > SHORT_KEY))
    return (NameKey){string_attribute(pool, text_span(text, length)), UINT64_MAX};
  return short_name_key(text, length);
}

static inline uint64_t hash_of_name(NameKey key) { return (key.low + key.high * 9) * 0x9E3779B97F4A7C15ULL; }

static inline uint32_t *name_bucket(const NameTable *table, NameKey key) {
  return &table->buckets[hash_of_name(key) >> table->shift];
}

// The newest entry with this key, or else entry 0.
static inline __attribute__((always_inline)) NameEntry *find_name(const NameTable *table, NameKey key) {
  NameEntry *entry = &table->entries[*name_bucket(table, key)];
  while (UNLIKELY(entry->key.low != key.low || entry->key.high != key.high) && entry != table->entries)
    entry = &table->entries[entry->older];
  return entry;
}

static inline bool is_live(const NameTable *table, const NameEntry *entry) { return entry != table->entries; }

void grow_names(NameTable *table);

// The count must be below the limit.
static inline void push_name(NameTable *table, NameEntry content) {
  uint32_t *bucket = name_bucket(table, content.key);
  content.older = *bucket;
  *bucket = table->count;
  table->entries[table->count++] = content;
}

// Invalidates all pointers to entries.
static inline void set_name(NameTable *table, NameEntry content) {
  if (UNLIKELY(table->count == table->limit)) grow_names(table);
  push_name(table, content);
}

// Forgets what has been defined at this depth or deeper.
void close_name_scope(NameTable *table, uint32_t depth);

// Empties a table, which may be zeroed.
void close_all_name_scopes(NameTable *table);
