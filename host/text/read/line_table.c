#include "host/text/read/line_table.h"

enum { FIRST_SLOTS = 1024, SLOT_GROWTH = 4 };

static uint32_t words_of_line(uint32_t key_size, uint32_t roles) {
  return (uint32_t)((sizeof(CachedLine) + key_size + roles * sizeof(NameRole)) / sizeof(uint64_t));
}

void start_line_table(LineTable *table) {
  table->slots = allocate_zeroed(FIRST_SLOTS, sizeof *table->slots);
  table->mask = FIRST_SLOTS - 1;
  table->word_count = words_of_line(0, 0);
  RESERVE(table->words, table->word_capacity, table->word_count);
  *line_at_place(table, 0) = (CachedLine){0};
}

void free_line_table(LineTable *table) {
  free(table->slots);
  free(table->words);
}

static void fill_slot(LineTable *table, uint32_t hash, uint32_t place) {
  uint32_t index = hash;
  while (table->slots[index & table->mask]) index++;
  table->slots[index & table->mask] = hash >> LINE_PLACE_BITS << LINE_PLACE_BITS | place;
}

static void add_slots(LineTable *table) {
  uint32_t count = (table->mask + 1) * SLOT_GROWTH, *slots = allocate_table(count, sizeof *slots);
  free(table->slots);
  table->slots = slots;
  table->mask = count - 1;
  for (uint32_t place = words_of_line(0, 0); place < table->word_count;) {
    const CachedLine *cached = line_at_place(table, place);
    if (!cached->is_variant) fill_slot(table, cached->hash, place);
    place += words_of_line(cached->key_size, cached->roles);
  }
}

CachedLine *add_line(LineTable *table, const ScannedLine *line, Term term, uint32_t roles) {
  uint32_t place = table->word_count, end = place + words_of_line(line->key_size, roles);
  if (end >> LINE_PLACE_BITS) return NULL;
  if (table->count >= table->mask / 2) add_slots(table);
  RESERVE(table->words, table->word_capacity, end);
  table->word_count = end;
  table->count++;
  CachedLine *cached = line_at_place(table, place), *first = line_at_place(table, line->place);
  *cached = (CachedLine){.term = term,
                         .hash = line->hash,
                         .other_scope = first->other_scope,
                         .key_size = line->key_size,
                         .roles = (uint8_t)roles,
                         .is_variant = line->place};
  if (line->place)
    first->other_scope = place;
  else
    fill_slot(table, line->hash, place);
  memcpy(cached->key, line->key, line->key_size);
  return cached;
}
