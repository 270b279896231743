#include "host/engine/gpu/session.h"

enum {
  LEAST_CHUNK_BYTES = 256 << 10,
  MOST_STAGED_WORDS = 4 << 20,
  MOST_SKIPPED_WORDS = 64, // Between two units of one copy. It is less than lies between two chunks.
};

void end_session(Context *context) {
  DeviceSession *session = context->session;
  if (!session) return;
  close_link(&session->link);
  for (size_t i = 0; i < COUNT_OF(session->sent); i++) buffer_free(&session->sent[i].content);
  arena_free(&session->scratch);
  buffer_free(&session->staging);
  free(session);
  context->session = NULL;
}

DeviceSession *enter_session(Context *context, const Gpu *gpu, BatchTotals *totals) {
  if (context->session && context->session->link.gpu != gpu) end_session(context);
  if (!context->session) {
    context->session = allocate_zeroed(1, sizeof *context->session);
    open_link(&context->session->link, gpu);
  }
  context->session->link.totals = totals;
  arena_clear(&context->session->scratch);
  return context->session;
}

void fetch_session_terms(Context *context) {
  DeviceSession *session = context->session;
  fetch_terms(&session->link, &session->terms, &context->pool, &session->scratch);
}

static void open_last_chunk(DeviceStore *store) {
  const DeviceBuffer *chunk = &store->chunks[store->chunk_count - 1];
  store->last = (UnitStore){chunk->at, 0, chunk->capacity / 4 - MOST_SKIPPED_WORDS - 1};
}

// The last chunk is the largest, and is kept for the next batch.
void empty_store(Link *link, DeviceStore *store) {
  if (!store->chunk_count) return;
  for (uint32_t i = 0; i + 1 < store->chunk_count; i++) release_buffer(link, &store->chunks[i]);
  store->chunks[0] = store->chunks[store->chunk_count - 1];
  store->chunk_count = 1;
  open_last_chunk(store);
}

void make_room_in_store(Link *link, DeviceStore *store, size_t words) {
  if (store->last.used + words <= store->last.capacity) return;
  size_t bytes = MAXIMUM((words + MOST_SKIPPED_WORDS + 1) * 4, LEAST_CHUNK_BYTES);
  bytes = MAXIMUM(bytes, store->last.capacity * 6); // Half as much again.
  if (store->chunk_count && !store->last.used) release_buffer(link, &store->chunks[--store->chunk_count]);
  if (store->chunk_count == MAX_STORE_CHUNKS) check_device("out of memory");
  DeviceBuffer chunk = {0};
  fit_buffer(link, &chunk, bytes);
  store->chunks[store->chunk_count++] = chunk;
  open_last_chunk(store);
}

PackedUnit send_unit(DeviceSession *session, const PackedUnit *unit) {
  DeviceStore *store = &session->inputs.store;
  size_t words = packed_words(unit->size);
  make_room_in_store(&session->link, store, words);
  PackedUnit place = place_in_store(&store->last, NULL, unit->size);
  upload(&session->link, place.words, unit->words, words * 4);
  return place;
}

typedef struct {
  uintptr_t start, end;
  uint32_t index;
} UnitRange;

static int compare_ranges(const void *a, const void *b) {
  uintptr_t left = ((const UnitRange *)a)->start, right = ((const UnitRange *)b)->start;
  return (left > right) - (left < right);
}

static bool joins_copy(const UnitRange *first, const UnitRange *next) {
  return next->start - next[-1].end <= (size_t)MOST_SKIPPED_WORDS * 4 &&
         next->end - first->start <= (size_t)MOST_STAGED_WORDS * 4;
}

void fetch_units(DeviceSession *session, const DeviceUnits *units, uint32_t count, Span indices,
                 UnitReceiver *receive, void *argument) {
  if (!indices.count) return;
  const PackedUnit *table =
      download_to_arena(&session->link, &session->scratch, units->table.at, count * sizeof *table);
  UnitRange *ranges = NEW_ARRAY(&session->scratch, UnitRange, indices.count), *end = ranges + indices.count;
  for (uint32_t i = 0; i < indices.count; i++) {
    const PackedUnit *unit = &table[indices.at[i]];
    ranges[i] = (UnitRange){(uintptr_t)unit->words, (uintptr_t)unit->words + packed_words(unit->size) * 4,
                            indices.at[i]};
  }
  qsort(ranges, indices.count, sizeof *ranges, compare_ranges);
  for (const UnitRange *first = ranges, *next = NULL; first < end; first = next) {
    for (next = first + 1; next < end && joins_copy(first, next);) next++;
    size_t bytes = next[-1].end - first->start;
    uint32_t *words = (uint32_t *)buffer_reserve(&session->staging, bytes);
    download(&session->link, words, table[first->index].words, bytes);
    for (const UnitRange *range = first; range < next; range++)
      receive(argument, range->index,
              &(PackedUnit){table[range->index].size, words + (range->start - first->start) / 4});
  }
}
