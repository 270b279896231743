// Scratch memory that is released all at once, and lists that grow in it.
#pragma once

#include "ir/base/platform.h"

typedef struct Arena {
  char *base;
  uint32_t used, capacity;
  struct ArenaChunk *chunks; // The host's; a device arena is one fixed block.
} Arena;

// Uninitialized, and aligned to 8 bytes.
IR_INLINE void *arena_allocate(Arena *arena, size_t size) {
  size = (size + 7) & ~(size_t)7;
#if IR_ON_DEVICE // The lanes of a wavefront share one arena.
  size_t start = size <= arena->capacity ? atomic_add(&arena->used, (uint32_t)size) : 0;
  if (UNLIKELY(start + size > arena->capacity)) return arena_overflow(arena, size);
#else
  size_t start = arena->used;
  if (UNLIKELY(start + size >= arena->capacity)) return arena_overflow(arena, size);
  arena->used += (uint32_t)size;
#endif
  return arena->base + start;
}

IR_INLINE void *arena_allocate_zeroed(Arena *arena, size_t size) {
  void *memory = arena_allocate(arena, size);
  clear_bytes(memory, size);
  return memory;
}

#define NEW_ARRAY(arena, Type, count) ((Type *)arena_allocate(arena, sizeof(Type) * (size_t)(count)))
#define NEW_ZEROED(arena, Type, count) ((Type *)arena_allocate_zeroed(arena, sizeof(Type) * (size_t)(count)))

IR_INLINE void arena_reset(Arena *arena) { arena->used = 0; }

enum { FIRST_LIST_CAPACITY = 8 };

// Moves a full array to a larger one.
IR_FUNCTION void *arena_grow_array(Arena *arena, const void *items, uint32_t *capacity, size_t item_size);

// Terms, nodes or values. Starts as `List list = ZEROED;`.
typedef struct {
  uint32_t *at;
  uint32_t count, capacity;
} List;

typedef struct {
  int64_t *at;
  uint32_t count, capacity;
} IntegerList;

IR_INLINE void list_add(Arena *arena, List *list, uint32_t item) {
  if (!list->capacity)
    list->at = NEW_ARRAY(arena, uint32_t, list->capacity = FIRST_LIST_CAPACITY);
  else if (UNLIKELY(list->count == list->capacity))
    list->at = (uint32_t *)arena_grow_array(arena, list->at, &list->capacity, sizeof item);
  list->at[list->count++] = item;
}

IR_INLINE void list_extend(Arena *arena, List *list, Span items) {
  for (uint32_t i = 0; i < items.count; i++) list_add(arena, list, items.at[i]);
}

IR_INLINE List list_copy(Arena *arena, Span items) {
  List list = {NEW_ARRAY(arena, uint32_t, items.count), items.count, items.count};
  for (uint32_t i = 0; i < items.count; i++) list.at[i] = items.at[i];
  return list;
}

IR_INLINE Span list_span(List list) { return span(list.at, list.count); }

IR_INLINE void integers_add(Arena *arena, IntegerList *list, int64_t item) {
  if (list->count == list->capacity)
    list->at = (int64_t *)arena_grow_array(arena, list->at, &list->capacity, sizeof item);
  list->at[list->count++] = item;
}

IR_INLINE void integers_extend(Arena *arena, IntegerList *list, Integers items) {
  for (uint32_t i = 0; i < items.count; i++) integers_add(arena, list, items.at[i]);
}

IR_INLINE Integers integers_of(IntegerList list) { return integers(list.at, list.count); }
