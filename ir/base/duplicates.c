#include "ir/base/duplicates.h"

#include "ir/base/hash.h"

IR_FUNCTION uint32_t *first_equal_keys(Arena *scratch, const Span *keys, uint32_t count) {
  uint32_t mask = 3;
  while (mask / 2 < count) mask = mask * 2 + 1;
  uint32_t *first = NEW_ARRAY(scratch, uint32_t, count);
  uint32_t *table = NEW_ZEROED(scratch, uint32_t, (size_t)mask + 1); // One more than the index of a key.
  for (uint32_t i = 0; i < count; i++) {
    uint64_t hash = keys[i].count;
    for (uint32_t word = 0; word < keys[i].count; word++)
      hash = hash_step(hash, (uint64_t)keys[i].at[word] << 20);
    uint32_t slot = (uint32_t)hash_step(hash, 0) & mask;
    while (table[slot] && !same_span(keys[table[slot] - 1], keys[i])) slot = (slot + 1) & mask;
    if (!table[slot]) table[slot] = i + 1;
    first[i] = table[slot] - 1;
  }
  return first;
}

IR_FUNCTION uint32_t *first_equal_columns(Arena *scratch, const Span *rows, uint32_t row_count) {
  Span *columns = NEW_ARRAY(scratch, Span, rows[0].count);
  uint32_t *words = NEW_ARRAY(scratch, uint32_t, (size_t)rows[0].count *row_count);
  for (uint32_t column = 0; column < rows[0].count; column++) {
    columns[column] = span(words, row_count);
    for (uint32_t row = 0; row < row_count; row++) *words++ = rows[row].at[column];
  }
  return first_equal_keys(scratch, columns, rows[0].count);
}
