// A hash table from the keys of lines to what the parser made of them.
#pragma once

#include "host/text/read/line_scan.h"

// What one name of a line is.
typedef struct {
  uint16_t hole;
  uint16_t number; // How many results it names, or which result of its name an operand is.
  Term type;       // Of an operand or an argument, or of the first result.
} NameRole;

// Followed by its key, and then by the roles of the operands, the successors, the results and the arguments.
// It repeats what it needs of the form, which would be one more cache miss away.
typedef struct {
  Term term; // A form, or an attribute.
  uint32_t hash;
  uint32_t scope;       // Unless it is 0, the line means this only in a scope with this key.
  uint32_t other_scope; // The place of the entry for the same key in another scope, or 0.
  uint16_t key_size;
  uint8_t roles, operands, successors, result_names;
  bool is_plain;       // An op with no more than one result that is no terminator, and needs no check below.
  bool open_ended : 1; // Only the next line tells whether the op goes on.
  bool merges_names : 1; // An affine map has one input for each distinct name.
  bool is_variant : 1;   // Only `other_scope` leads to it.
  // For the header of an op with a region: how far before the line's end its `{` is, plus 1. Otherwise 0.
  uint32_t brace;
  uint32_t arguments; // That the header names.
  char key[];
} CachedLine;

// A slot has the top bits of a line's hash, and below them its place among the words.
enum { LINE_PLACE_BITS = 23 };

typedef struct LineTable {
  uint32_t *slots;
  uint32_t mask, count;
  uint64_t *words; // The lines, end to end. The one at place 0 is zeroed, and stands for none.
  uint32_t word_count, word_capacity;
} LineTable;

void start_line_table(LineTable *table);
void free_line_table(LineTable *table);

// The caller fills in the rest, and the roles. NULL if the table is full. Any other line may move. If the
// line has a place already, the new entry is for another scope.
CachedLine *add_line(LineTable *table, const ScannedLine *line, Term term, uint32_t roles);

static inline const NameRole *roles_of(const CachedLine *cached) {
  return (const NameRole *)(cached->key + cached->key_size);
}

static inline CachedLine *line_at_place(const LineTable *table, uint32_t place) {
  return (CachedLine *)(table->words + place);
}

static inline void prefetch_line(const LineTable *table, uint32_t hash) {
  const CachedLine *cached = line_at_place(table, table->slots[hash & table->mask] % (1U << LINE_PLACE_BITS));
  __builtin_prefetch(cached);
  __builtin_prefetch(cached->key + KEY_STRIDE);
}

typedef bool KeyComparer(const char *a, const char *b, size_t size);

static inline bool same_key_portable(const char *a, const char *b, size_t size) {
  typedef uint64_t Words __attribute__((vector_size(16), aligned(1), may_alias));
  Words difference = {0};
  do {
    const Words *ours = (const Words *)(a + size), *theirs = (const Words *)(b + size);
    difference |= (ours[-1] ^ theirs[-1]) | (ours[-2] ^ theirs[-2]);
  } while (size -= KEY_STRIDE);
  return !(difference[0] | difference[1]);
}

// Gives the place of the entry for the line's key, or 0.
static inline __attribute__((always_inline)) uint32_t find_line(const LineTable *table,
                                                                const ScannedLine *line,
                                                                KeyComparer *same_key) {
  for (uint32_t hash = line->hash, index = hash;; index++) {
    uint32_t slot = table->slots[index & table->mask], place = slot & ((1U << LINE_PLACE_BITS) - 1);
    if (UNLIKELY((slot ^ hash) >> LINE_PLACE_BITS)) {
      if (!slot) return 0;
      continue;
    }
    const CachedLine *cached = line_at_place(table, place);
    if (LIKELY(cached->key_size == line->key_size && same_key(line->key, cached->key, line->key_size)) ||
        !slot)
      return place;
  }
}
