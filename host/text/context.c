#include "host/text/context.h"

#include "ir/graph/order.h"

// The words cost nothing until they are used, and a larger pool is a copy.
enum { FIRST_POOL_WORDS = 1 << 22, FIRST_POOL_SLOTS = 1 << 12, LARGE_POOL_SLOTS = 1 << 16 };

static void rehash_pool(Pool *pool, size_t slot_count) {
  uint64_t *slots = allocate_table(slot_count, sizeof *slots);
  for (size_t i = 0; i <= pool->slot_mask; i++) {
    if (!pool->slots[i]) continue;
    size_t slot = pool->slots[i] >> 32;
    while (slots[slot & (slot_count - 1)]) slot++;
    slots[slot & (slot_count - 1)] = pool->slots[i];
  }
  free(pool->slots);
  pool->slots = slots;
  pool->slot_mask = (uint32_t)(slot_count - 1);
}

void reserve_pool(Pool *pool, size_t words, size_t terms) {
  pool->used =
      MINIMUM(pool->used, pool->capacity); // Threads that found it full have left the count too high.
  if (pool->used + words > pool->capacity) {
    size_t capacity = MAXIMUM(pool->used + words, (size_t)pool->capacity * 2);
    if (capacity > INT32_MAX)
      fail(FAILURE_MEMORY, NULL, "out of memory: the types and attributes exceed 4 GB");
    uint32_t *larger = allocate(capacity * 4 + BUFFER_SLACK);
    memcpy(larger, pool->words, (size_t)pool->used * 4);
    pool->owner->retired[pool->owner->retired_count++] = pool->words;
    pool->words = larger;
    pool->capacity = (uint32_t)capacity;
  }
  size_t slot_count = (size_t)pool->slot_mask + 1;
  while (pool->term_count + terms >= slot_count / 2) slot_count *= slot_count < LARGE_POOL_SLOTS ? 4 : 2;
  if (slot_count > (size_t)pool->slot_mask + 1) rehash_pool(pool, slot_count);
}

void pool_overflow(Pool *pool, uint32_t words) {
  if (pool->is_shared) fail(FAILURE_POOL_FULL, NULL, "the pool is full");
  reserve_pool(pool, words, 1);
}

void settle_pool(Pool *pool) {
  while (pool->owner->retired_count) free(pool->owner->retired[--pool->owner->retired_count]);
}

TermMemo *create_memo(Context *context, Term term) {
  RESERVE(context->memos, context->memo_capacity, context->memo_count + 2);
  ((TermHeader *)(context->pool.words + term))->memo = ++context->memo_count;
  context->memos[context->memo_count] = (TermMemo){.opcode = OP_UNKNOWN};
  return &context->memos[context->memo_count];
}

Opcode find_opcode(const Context *context, Text name) {
  OpRows rows = find_rows(context->rows, name);
  return rows.count && rows.at->opcode ? rows.at->opcode : OP_UNKNOWN;
}

void start_terms(Context *context) {
  Pool *pool = &context->pool;
  pool->owner = &context->pool_owner;
  pool->words = allocate((size_t)FIRST_POOL_WORDS * 4 + BUFFER_SLACK);
  pool->capacity = FIRST_POOL_WORDS;
  pool->slots = allocate_zeroed(FIRST_POOL_SLOTS, sizeof *pool->slots);
  pool->slot_mask = FIRST_POOL_SLOTS - 1;
  pool_start(pool);
  context->rows = &shipped_rows;
  context->signatures = allocate_zeroed(context->signature_capacity = OPCODE_COUNT, sizeof(void *));
}

void free_terms(Context *context) {
  settle_pool(&context->pool);
  free(context->pool.words);
  free(context->pool.slots);
  free(context->memos);
  free((void *)context->signatures);
}

Unit *unpack_for_run(Workspace *workspace, Pool *pool, const PackedUnit *packed, uint32_t growth) {
  size_t words = workspace_words(packed->size, growth);
  if (words > workspace->capacity) {
    free(workspace->words);
    workspace->words = NULL;
    workspace->capacity = 0;
    workspace->words = allocate(words * 4);
    workspace->capacity = words;
  }
  workspace->unit.pool = pool;
  arena_clear(&workspace->unit.scratch);
  unpack_unit(&workspace->unit, workspace->words, packed, growth);
  return &workspace->unit;
}

Unit *unpack_into(Workspace *workspace, Pool *pool, const PackedUnit *packed, uint32_t growth) {
  link_uses(unpack_for_run(workspace, pool, packed, growth));
  return &workspace->unit;
}

void free_workspace(Workspace *workspace) {
  arena_free(&workspace->unit.scratch);
  free(workspace->words);
  *workspace = (Workspace){0};
}
