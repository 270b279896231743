// The names in scope: values, labels and aliases. A name's key is its text, sigil included, so a look-up is
// one hash and two compares. Closing a scope removes nothing: its entries just stop being live.
#pragma once

#include "host/support/memory.h"
#include "ir/attributes.h"

enum { MAX_NESTING = 1000 }; // Of regions, and of types and attributes.

typedef struct {
  uint64_t low, high;
} NameKey;

typedef struct {
  NameKey key;
  uint32_t serial; // Of the scope that defined it.
  uint32_t depth;
  uint32_t value; // The first of its values, or an alias's term.
  uint32_t count;
} NameEntry;

typedef struct {
  NameEntry *entries;
  uint32_t mask, count;
  uint32_t serials[MAX_NESTING + 2]; // Of the open scope at each depth, or 0.
  uint32_t last_serial;
} NameTable;

// The text must have 16 readable bytes. A longer name is interned, and its term is the key.
static inline NameKey name_key(Pool *pool, const char *text, uint32_t length) {
  static const unsigned char ones_then_zeros[32] = {255, 255, 255, 255, 255, 255, 255, 255,
                                                    255, 255, 255, 255, 255, 255, 255, 255};
  if (UNLIKELY(length > 16)) return (NameKey){string_attribute(pool, text_span(text, length)), UINT64_MAX};
  const unsigned char *mask = ones_then_zeros + 16 - length;
  return (NameKey){load_word(text) & load_word(mask), load_word(text + 8) & load_word(mask + 8)};
}

// The entry with this key, live or not, or else an empty one.
static inline NameEntry *find_name(const NameTable *table, NameKey key) {
  uint64_t hash = (key.low + key.high * 0xD6E8FEB86659FD93ULL) * 0x9E3779B97F4A7C15ULL;
  for (uint32_t slot = (uint32_t)(hash >> 40 ^ hash >> 25);; slot++) {
    NameEntry *entry = &table->entries[slot & table->mask];
    if (LIKELY(!((entry->key.low ^ key.low) | (entry->key.high ^ key.high))) || !entry->key.low) return entry;
  }
}

static inline bool is_live(const NameTable *table, const NameEntry *entry) {
  return entry->serial && table->serials[entry->depth] == entry->serial;
}

// Rebuilds the table with its live entries alone, and room for as many again.
void rebuild_names(NameTable *table);

// Fills an entry that find_name gave, which invalidates all pointers to entries.
static inline void set_name(NameTable *table, NameEntry *entry, NameEntry content) {
  table->count += !entry->key.low;
  *entry = content;
  if (UNLIKELY(table->count > table->mask / 3)) rebuild_names(table);
}

static inline void open_name_scope(NameTable *table, uint32_t depth) {
  table->serials[depth] = ++table->last_serial;
}
static inline void close_name_scope(NameTable *table, uint32_t depth) { table->serials[depth] = 0; }

// Closes every scope that a failed read has left open.
void close_all_name_scopes(NameTable *table);
