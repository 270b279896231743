// A hash table from the keys of lines to what the parser made of them.
#pragma once

#include "host/text/read/line_scan.h"

// What one name of a line is.
typedef struct {
  uint16_t hole;
  uint16_t number; // How many results it names, or which result of its name an operand is.
  Term type;       // Of an operand, or of the first result.
} NameRole;

// Followed by its key, and then by the roles of the operands, the successors and the results. It repeats what
// it needs of the form, which would be one more cache miss away.
typedef struct {
  Term term; // A form, or an attribute.
  uint32_t hash;
  uint64_t scope; // Unless it is 0, the line means this only where the scope has this key.
  uint16_t key_size;
  uint8_t roles, operands, successors, result_names;
  bool is_plain;       // An op with no more than one result that is no terminator, and needs no check below.
  bool open_ended : 1; // Only the next line tells whether the op goes on.
  bool merges_names : 1; // An affine map has one input for each distinct name.
  char key[];
} CachedLine;

// A slot has the top bits of a line's hash, and below them its place among the words.
enum { LINE_PLACE_BITS = 23 };

struct LineTable {
  uint32_t *slots;
  uint32_t mask, count;
  uint64_t *words; // The lines, end to end from word 1.
  uint32_t word_count, word_capacity;
};

void start_line_table(LineTable *table);
void free_line_table(LineTable *table);

// The caller fills in the rest, and the roles. NULL if the table is full. Any other line may move.
CachedLine *add_line(LineTable *table, const ScannedLine *line, Term term, uint32_t roles);

static inline const NameRole *roles_of(const CachedLine *cached) {
  return (const NameRole *)(cached->key + cached->key_size);
}

static inline const CachedLine *line_in_slot(const LineTable *table, uint32_t slot) {
  return (const CachedLine *)(table->words + (slot & ((1U << LINE_PLACE_BITS) - 1)));
}

static inline void prefetch_slot(const LineTable *table, const ScannedLine *line) {
  __builtin_prefetch(&table->slots[line->hash & table->mask]);
}

static inline void prefetch_line(const LineTable *table, const ScannedLine *line) {
  uintptr_t cached = (uintptr_t)line_in_slot(table, table->slots[line->hash & table->mask]);
  // NOLINTBEGIN(performance-no-int-to-ptr): the slot may hold a shorter line, or none.
  __builtin_prefetch((const void *)cached);
  __builtin_prefetch((const void *)(cached + 64));
  __builtin_prefetch((const void *)(cached + line->key_size + 32));
  // NOLINTEND(performance-no-int-to-ptr)
}

static inline __attribute__((always_inline)) const CachedLine *find_line(const LineTable *table,
                                                                         const ScannedLine *line) {
  typedef uint64_t Words __attribute__((vector_size(16), aligned(1), may_alias));
  for (uint32_t index = line->hash;; index++) {
    uint32_t slot = table->slots[index & table->mask];
    if (UNLIKELY(!slot)) return NULL;
    const CachedLine *cached = line_in_slot(table, slot);
    if (UNLIKELY((slot ^ line->hash) >> LINE_PLACE_BITS || cached->key_size != line->key_size)) continue;
    const Words *ours = (const Words *)line->key, *theirs = (const Words *)cached->key;
    Words difference = {0};
    size_t i = line->key_size / sizeof(Words);
    do difference |= (ours[i - 1] ^ theirs[i - 1]) | (ours[i - 2] ^ theirs[i - 2]);
    while (i -= 2);
    if (LIKELY(!(difference[0] | difference[1]))) return cached;
  }
}
