#include "host/engine/gpu/terms.h"

enum { WORDS_PER_TERM = 24 };

static Chore indexing(const uint64_t *entries, size_t count, const Pool *pool) {
  return (Chore){CHORE_INDEX_TERMS, (uint32_t)count, {.terms = {entries, pool->slots, pool->slot_mask}}};
}

static void fit_slots(Link *link, DeviceTerms *terms, size_t term_count) {
  Pool *pool = &terms->pool;
  size_t old_count = terms->slots.capacity / sizeof *pool->slots, count = MAXIMUM(old_count, 2);
  while (term_count >= count / 2) count *= 2;
  if (count == old_count) return;
  DeviceBuffer old = terms->slots;
  terms->slots = (DeviceBuffer){0};
  pool->slots = fit_buffer(link, &terms->slots, count * sizeof *pool->slots);
  pool->slot_mask = (uint32_t)(count - 1);
  clear_on_device(link, pool->slots, count * sizeof *pool->slots);
  run_chore(link, indexing(old.at, old_count, pool));
  release_buffer(link, &old);
}

static void send_new_terms(Link *link, DeviceTerms *terms, const Pool *host, Arena *scratch) {
  uint32_t first = terms->shared_words;
  upload(link, terms->pool.words + first, host->words + first, (size_t)(host->used - first) * 4);
  uint64_t *entries = NEW_ARRAY(scratch, uint64_t, host->term_count);
  size_t count = 0;
  for (size_t i = 0; i <= host->slot_mask; i++)
    if (host->slots[i] && (Term)host->slots[i] >= first) entries[count++] = host->slots[i];
  upload(link, fit_buffer(link, &terms->entries, count * sizeof *entries), entries, count * sizeof *entries);
  run_chore(link, indexing(terms->entries.at, count, &terms->pool));
  terms->shared_words = host->used;
}

void send_terms(Link *link, DeviceTerms *terms, const Pool *host, size_t new_terms, Arena *scratch) {
  Pool *pool = &terms->pool, before = *pool;
  bool host_is_ahead = host->used > terms->shared_words;
  REQUIRE(!host_is_ahead || before.used == terms->shared_words);
  if (host_is_ahead) {
    *pool = *host;
    pool->slots = before.slots;
    pool->slot_mask = before.slot_mask;
    pool->owner = &terms->owner;
    pool->is_shared = true;
  }
  size_t words = MINIMUM(pool->used + new_terms * WORDS_PER_TERM, INT32_MAX);
  pool->words = extend_buffer(link, &terms->words, words * 4, (size_t)before.used * 4);
  fit_slots(link, terms, pool->term_count + new_terms);
  // However many lanes intern at once, the words must run out before the slots do.
  size_t most = MINIMUM(pool->used + (size_t)pool->slot_mask / 2 * TERM_HEADER_WORDS, INT32_MAX);
  pool->capacity = (uint32_t)MINIMUM(terms->words.capacity / 4, most);
  pool->settled = pool->used;
  if (host_is_ahead) send_new_terms(link, terms, host, scratch);
}

void note_terms(DeviceTerms *terms, const Pool *after) {
  terms->pool.used = MINIMUM(after->used, after->capacity); // Lanes that found it full have counted on.
  terms->pool.term_count = after->term_count;
}

void fetch_terms(Link *link, DeviceTerms *terms, Pool *host, Arena *scratch) {
  const Pool *pool = &terms->pool;
  uint32_t first = terms->shared_words;
  if (pool->used == first) return;
  REQUIRE(host->used == first);
  uint32_t new_terms = pool->term_count - host->term_count;
  reserve_pool(host, pool->used - first, new_terms);
  download(link, host->words + first, pool->words + first, (size_t)(pool->used - first) * 4);
  Selection entries = download_selection(link, scratch, pool->slots, pool->slot_mask + 1, first, new_terms);
  Chore chore = indexing(entries.at, entries.count, host);
  for (uint32_t i = 0; i < entries.count; i++) do_chore(&chore, i);
  terms->shared_words = host->used = pool->used;
  host->term_count = pool->term_count;
}
