// What the checks of the vector dialect share with each other, and with its syntax.
#pragma once

#include "ir/graph/slots/vector.h"
#include "ir/terms/form_checks.h"

#define DIFFERENT_ELEMENTS "has operands and results of different element types"
#define WRONG_RESULT_SHAPE "has a result of the wrong shape"

IR_INLINE bool same_lane_type(const Pool *pool, Term a, Term b) {
  return may_be_same_type(pool, lane_type(pool, a), lane_type(pool, b));
}

IR_INLINE bool has_extents(const Pool *pool, Arena *scratch, Term type, Integers extents) {
  return same_integers(vector_extents(pool, scratch, type), extents);
}

// Whether the values are all different, and from 0 to below `limit`.
IR_INLINE bool are_distinct_dimensions(Arena *scratch, Integers values, uint32_t limit) {
  bool *seen = NEW_ZEROED(scratch, bool, limit);
  for (uint32_t i = 0; i < values.count; i++) {
    if (values.at[i] < 0 || values.at[i] >= limit || seen[values.at[i]]) return false;
    seen[values.at[i]] = true;
  }
  return true;
}

// The groups of vector.contract and vector.outerproduct.
enum { PRODUCT_LHS, PRODUCT_RHS, PRODUCT_ACCUMULATOR, PRODUCT_RESULT };

// The groups of a transfer that differ between reading and writing.
enum { READ_BASE = 0, WRITTEN_VECTOR = 0, WRITE_BASE = 1, TRANSFER_RESULT = 4 };

// The dimensions of the vector that the map covers: all but those of the base's elements.
IR_INLINE uint32_t transfer_rank(const Pool *pool, Term base, Term vector) {
  uint32_t inner = vector_rank(pool, element_type(pool, base));
  return rank_of(pool, vector) - MINIMUM(inner, rank_of(pool, vector));
}

// NONE unless one is a vector of one dimension, and the other is that too or a scalar.
IR_FUNCTION Term outer_product_type(Pool *pool, Arena *scratch, Term lhs, Term rhs);

IR_FUNCTION Term shuffled_type(Pool *pool, Arena *scratch, Term first, Term mask);

IR_FUNCTION const char *check_transfer_map(const Pool *pool, Arena *scratch, Term map, Term base, Term vector,
                                           bool writes);
