// Where a node came from, for a module that keeps its comments. An origin takes the place of the node's
// location, so it follows the node through every rewrite on every device. It is an array of the location of
// an op, if that has one, or of the locations of a block's arguments.
#pragma once

#include "ir/terms/attributes.h"

// The position is that of an op's first token, of a block's label, or of a region's closing brace.
static inline Term make_origin(Pool *pool, uint32_t position, bool is_constant, Span locations) {
  return intern(pool, ATTRIBUTE_ARRAY, (position + 1) << 1 | is_constant, locations, NULL, 0);
}

static inline bool is_origin(const Pool *pool, Term term) {
  return kind_of(pool, term) == ATTRIBUTE_ARRAY && term_detail(pool, term);
}

static inline uint32_t origin_position(const Pool *pool, Term origin) {
  return (term_detail(pool, origin) >> 1) - 1;
}

static inline bool origin_is_constant(const Pool *pool, Term origin) { return term_detail(pool, origin) & 1; }
