// A type is mostly spelled again within a few lines. This finds it by its text, without parsing it.
#pragma once

#include "host/support/memory.h"
#include "ir/terms/pool.h"

enum { RECENT_TYPE_BITS = 8, RECENT_WORD_BITS = 6 };

// A type with parts, which ends in `>`. Its text lies in the module being read.
typedef struct {
  const char *text;
  uint16_t length, alias_uses;
  Term type;
  uint64_t epoch;
} RecentType;

// A short word that is a type, or that starts one with parts.
typedef struct {
  uint64_t word;
  Term type;
  TermKind composite;
} RecentWord;

typedef struct {
  RecentType types[1 << RECENT_TYPE_BITS];
  RecentWord words[1 << RECENT_WORD_BITS];
  uint64_t epoch;
} RecentTypes;

// For when the text goes, or an alias changes what it means.
static inline void forget_recent_types(RecentTypes *recent) { recent->epoch++; }

// The one place for the type that starts at `at`, or NULL if it is very short or long.
static inline RecentType *recent_type_at(RecentTypes *recent, const char *at, const char *end) {
  enum { LONGEST_HEAD = 200 };
  const char *close = memchr(at, '>', (size_t)MINIMUM(end - at, LONGEST_HEAD));
  if (!close || close - at < 8) return NULL;
  uint64_t hash = load_word(close - 8);
  for (; at + 8 < close; at += 8) hash = (hash + load_word(at)) * 0x9E3779B97F4A7C15ULL;
  return &recent->types[hash * 0x9E3779B97F4A7C15ULL >> (64 - RECENT_TYPE_BITS)];
}

static inline bool spells_recent_type(const RecentTypes *recent, const RecentType *entry, const char *at,
                                      const char *end) {
  return entry->epoch == recent->epoch && entry->length <= end - at &&
         !memcmp(entry->text, at, entry->length);
}

static inline RecentWord *recent_word(RecentTypes *recent, uint64_t word) {
  return &recent->words[word * 0x9E3779B97F4A7C15ULL >> (64 - RECENT_WORD_BITS)];
}
