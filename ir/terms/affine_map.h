// Affine maps and integer sets as terms, and what other dialects ask of them. Where a function takes a map, a
// set will do as well: its results are the left sides of its constraints.
#pragma once

#include "ir/terms/affine/expression.h"
#include "ir/terms/pool.h"

// The data of a term. It goes on with one word for each constraint of a set, which is 1 for an equality, and
// then with the results in postfix order: a word for each node, which is `payload << 3 | AffineKind`.
typedef struct {
  uint32_t dimension_count, symbol_count, result_count;
  uint16_t flags; // Those of all the results.
  // The map has one result, which uses all the inputs and which ir/terms/affine/simplest.h recognizes.
  // Digests leave this out, so that they do not change when more is recognized.
  uint16_t is_simplest;
} MapHeader;

IR_INLINE const MapHeader *map_header(const Pool *pool, Term map) {
  return (const MapHeader *)term_data(pool, map);
}
IR_INLINE uint32_t map_dimension_count(const Pool *pool, Term map) {
  return map_header(pool, map)->dimension_count;
}
IR_INLINE uint32_t map_symbol_count(const Pool *pool, Term map) {
  return map_header(pool, map)->symbol_count;
}
IR_INLINE uint32_t map_result_count(const Pool *pool, Term map) {
  return map_header(pool, map)->result_count;
}
IR_INLINE uint32_t map_input_count(const Pool *pool, Term map) {
  return map_dimension_count(pool, map) + map_symbol_count(pool, map);
}

// The payload of a constant's word is its value, or this, and then two more words hold the value.
enum { WIDE_CONSTANT = -(1 << 28), MAP_HEADER_WORDS = sizeof(MapHeader) / 4 };

// For each constraint of a set, whether it is an equality.
IR_INLINE const uint32_t *set_equalities(const Pool *pool, Term set) {
  return (const uint32_t *)(map_header(pool, set) + 1);
}

IR_INLINE Span map_words(const Pool *pool, Term map) {
  Span words = span((const uint32_t *)term_data(pool, map), term_size(pool, map) / 4);
  bool is_set = kind_of(pool, map) == ATTRIBUTE_SET;
  return span_from(words, MAP_HEADER_WORDS + (is_set ? map_result_count(pool, map) : 0));
}

IR_INLINE AffineKind kind_of_word(uint32_t word) { return (AffineKind)(word & 7); }

IR_INLINE uint32_t map_word(AffineKind kind, int64_t payload) {
  bool is_wide = payload <= WIDE_CONSTANT || payload >= -(int64_t)WIDE_CONSTANT;
  return (uint32_t)(is_wide ? (int64_t)WIDE_CONSTANT : payload) << 3 | kind;
}
IR_INLINE bool is_wide_word(uint32_t word) { return word == map_word(AFFINE_CONSTANT, WIDE_CONSTANT); }

// The number of the input that the word of a dimension or a symbol stands for.
IR_INLINE uint32_t input_of_word(uint32_t word, uint32_t dimension_count) {
  return (word >> 3) + (kind_of_word(word) == AFFINE_SYMBOL ? dimension_count : 0);
}

// Takes the node at `*at`, and gives its kind.
IR_INLINE AffineKind read_map_node(const uint32_t **at, int64_t *value) {
  uint32_t word = *(*at)++;
  *value = (int32_t)word >> 3;
  if (UNLIKELY(is_wide_word(word))) {
    *value = (int64_t)load_word(*at);
    *at += 2;
  }
  return kind_of_word(word);
}

// Whether the map's only result is one of its inputs, and which.
IR_INLINE bool is_input_map(const Pool *pool, Term map, uint32_t *input) {
  if (term_size(pool, map) != sizeof(MapHeader) + 4) return false;
  uint32_t word = *(const uint32_t *)(map_header(pool, map) + 1);
  *input = input_of_word(word, map_dimension_count(pool, map));
  return kind_of_word(word) != AFFINE_CONSTANT;
}

// Whether the map's only result is a constant, and which.
IR_FUNCTION bool is_constant_map(const Pool *pool, Term map, int64_t *value);

// A map or set taken apart, in scratch.
typedef struct {
  uint32_t dimension_count, symbol_count, result_count;
  Expression *results;
  const uint32_t *is_equality; // NULL for a map.
} AffineMap;

IR_INLINE AffineMap new_map(uint32_t dimension_count, uint32_t symbol_count, Expression *results,
                            uint32_t result_count) {
  AffineMap map = {dimension_count, symbol_count, result_count, results, NULL};
  return map;
}

IR_FUNCTION AffineMap open_map(const Pool *pool, Arena *scratch, Term map);

// `data` has room for the header, which the other words follow.
IR_INLINE Term intern_map_words(Pool *pool, TermKind kind, MapHeader header, uint32_t *data, size_t count) {
  copy_bytes(data, &header, sizeof header);
  return intern(pool, kind, 0, span(NULL, 0), data, count * 4);
}

// NONE if a result is too large.
IR_FUNCTION Term intern_map(Pool *pool, Arena *scratch, const AffineMap *map);

IR_FUNCTION void digest_map(Digest *digest, const Pool *pool, Term map);

// `() -> (value)`
IR_FUNCTION Term constant_map(Pool *pool, Arena *scratch, int64_t value);

// What a result of a projection is, when it is not the number of a dimension.
enum { PROJECTS_ZERO = -1, PROJECTS_OTHER = -2 };

// For each result: the dimension that it is, PROJECTS_ZERO for the constant 0, or PROJECTS_OTHER.
IR_FUNCTION Integers map_projection(const Pool *pool, Arena *scratch, Term map);

// The map with no symbols whose results are these dimensions, or PROJECTS_ZERO.
IR_FUNCTION Term projection_map(Pool *pool, Arena *scratch, uint32_t dimension_count, Integers results);

// Whether the results are the dimensions, in order. There may be symbols.
IR_FUNCTION bool is_identity_map(const Pool *pool, Term map);

// Gives the offset of a layout map and a stride for each dimension, with DYNAMIC for those that are not
// constant; false if the layout is not strided.
IR_FUNCTION bool map_strides(const Pool *pool, Arena *scratch, Term map, int64_t *offset, int64_t *strides);
