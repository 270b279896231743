// Lists of sizes that are kept as dense tensors of indices, as the tosa and shape dialects keep them.
#pragma once

#include "ir/terms/dense.h"

enum { MOST_LISTED_INDICES = 1024 };

// False for any other attribute, and for a splat too long to be a shape.
IR_INLINE bool listed_indices(const Pool *pool, Arena *scratch, Term attribute, IntegerList *indices) {
  Term type = attribute_type(pool, attribute);
  if (rank_of(pool, type) != 1 || element_type(pool, type) != pool->index_type ||
      element_count(pool, type) > MOST_LISTED_INDICES)
    return false;
  Integers stored = term_integers(pool, attribute);
  for (uint32_t i = 0; i < element_count(pool, type); i++)
    integers_add(scratch, indices, stored.at[stored.count > 1 ? i : 0]);
  return true;
}

IR_INLINE Term index_tensor_type(Pool *pool, int64_t length) {
  return tensor_type(pool, integers(&length, 1), pool->index_type, NONE);
}

IR_INLINE Term index_tensor(Pool *pool, Integers indices) {
  return dense_from_bytes(pool, index_tensor_type(pool, indices.count), indices.at, indices.count);
}
