#include "ir/lanes/chores.h"

IR_INLINE void index_term(const TermIndexing *terms, uint64_t entry) {
  uint32_t slot = (uint32_t)(entry >> 32);
  while (entry && !publish_if_zero(&terms->slots[slot & terms->slot_mask], entry)) slot++;
}

IR_INLINE bool are_same_units(const PackedUnit *a, const PackedUnit *b) {
  return a->size.node_count == b->size.node_count && a->size.value_count == b->size.value_count &&
         a->size.flags == b->size.flags &&
         same_span(span(a->words, (uint32_t)packed_words(a->size)),
                   span(b->words, (uint32_t)packed_words(b->size)));
}

IR_INLINE uint32_t find_first_equal(const DigestSort *sort, uint32_t count, Digest digest) {
  uint32_t first = 0;
  for (uint32_t end = count; first < end;) {
    uint32_t middle = first + (end - first) / 2;
    if (sort->sorted_keys[middle] < digest.low)
      first = middle + 1;
    else
      end = middle;
  }
  while (sort->digests[sort->sorted_indices[first]].high != digest.high) first++;
  return sort->sorted_indices[first];
}

IR_FUNCTION void do_chore(const Chore *chore, uint32_t item) {
  const UnitComparison *comparison = &chore->of.comparison;
  const DigestSort *sort = &chore->of.sort;
  switch (chore->kind) {
  case CHORE_INDEX_TERMS: index_term(&chore->of.terms, chore->of.terms.entries[item]); break;
  case CHORE_COMPARE_UNITS: {
    const uint32_t *pair = comparison->pairs + (size_t)item * 2;
    comparison->are_same[item] = are_same_units(&comparison->units[pair[0]], &comparison->units[pair[1]]);
    break;
  }
  case CHORE_TAKE_SORT_KEYS:
    sort->keys[item] = sort->digests[item].low;
    sort->indices[item] = item;
    break;
  case CHORE_FIND_FIRSTS:
    sort->indices[item] = find_first_equal(sort, chore->count, sort->digests[item]);
    break;
  }
}
