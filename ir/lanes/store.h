// Device memory in which packed units lie end to end, in the order in which their tasks finish.
#pragma once

#include "ir/graph/packed.h"

typedef struct {
  uint32_t *words;
  uint64_t used, capacity; // `used` counts on when the store is full, so it tells how much was wanted.
} UnitStore;

// One lane calls this. It abandons the unit if the store is full.
IR_INLINE PackedUnit place_in_store(UnitStore *store, Unit *u, UnitSize size) {
  uint64_t words = packed_words(size), start = atomic_add_wide(&store->used, words);
  if (start + words > store->capacity) unit_overflow(u);
  PackedUnit place = {size, store->words + start};
  return place;
}
