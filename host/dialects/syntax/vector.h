// What the files of vector syntax share. The checks have `pool`, `scratch` and `form` in scope.
#pragma once

#include "host/dialects/syntax/shapes.h"
#include "host/dialects/syntax/syntax.h"
#include "ir/graph/slots/vector.h"

// The type that the text gave a group, or NONE.
static inline Term parsed_type(const OpState *op, uint32_t group) {
  return op->groups[group].types.count ? op->groups[group].types.at[0] : NONE;
}

static inline bool same_lane_type(const Pool *pool, Term a, Term b) {
  return may_be_same_type(pool, lane_type(pool, a), lane_type(pool, b));
}

static inline bool has_extents(const Pool *pool, Arena *scratch, Term type, Integers extents) {
  return same_integers(vector_extents(pool, scratch, type), extents);
}

// Whether this is an array attribute whose elements are all integers of the type.
static inline bool is_array_of_integers(const Pool *pool, Term array, Term type) {
  Span elements = term_children(pool, array);
  for (uint32_t i = 0; i < elements.count; i++)
    if (kind_of(pool, elements.at[i]) != ATTRIBUTE_INTEGER || attribute_type(pool, elements.at[i]) != type)
      return false;
  return kind_of(pool, array) == ATTRIBUTE_ARRAY;
}

// Whether the values are all different, and from 0 to below `limit`.
static inline bool are_distinct_dimensions(Arena *scratch, Integers values, uint32_t limit) {
  bool *seen = NEW_ZEROED(scratch, bool, limit);
  for (uint32_t i = 0; i < values.count; i++) {
    if (values.at[i] < 0 || values.at[i] >= limit || seen[values.at[i]]) return false;
    seen[values.at[i]] = true;
  }
  return true;
}

#define DIFFERENT_ELEMENTS "has operands and results of different element types"
#define WRONG_RESULT_SHAPE "has a result of the wrong shape"
