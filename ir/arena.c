#include "ir/arena.h"

IR_FUNCTION void *arena_grow_array(Arena *arena, const void *items, uint32_t *capacity, size_t item_size) {
  uint32_t count = *capacity;
  *capacity = count < 4 ? 8 : count * 2;
  void *larger = arena_allocate(arena, *capacity * item_size);
  copy_bytes(larger, items, count * item_size);
  return larger;
}
