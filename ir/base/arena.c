#include "ir/base/arena.h"

IR_FUNCTION void *arena_grow_array(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
  uint32_t count = *capacity;
  *capacity = MAXIMUM(count * 2, (uint32_t)FIRST_LIST_CAPACITY);
  void *larger = arena_allocate(arena, *capacity * item_size);
  copy_bytes(larger, items, count * item_size);
  return larger;
}
