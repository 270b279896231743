// The operands and attribute slots of the vector dialect, and the shapes of vectors.
#pragma once

#include "ir/terms/affine_map.h"
#include "ir/terms/dense.h"
#include "ir/terms/form.h"

// Slots.
enum { VECTOR_POSITION = 0, TRANSPOSE_PERMUTATION = 0, SHUFFLE_MASK = 0, MASK_SIZES = 0 };
enum { SLICE_OFFSETS, SLICE_STRIDES, SLICE_SIZES };
enum { COMBINING_KIND, REDUCTION_FASTMATH, REDUCTION_DIMENSIONS = 1, CONTRACT_MAPS = 1, CONTRACT_ITERATORS };
enum { TRANSFER_MAP = SEGMENT_SIZES + 1, TRANSFER_IN_BOUNDS };

// Operands of vector.insert and vector.insert_strided_slice.
enum { INSERTED_VALUE, INSERT_DESTINATION };

// The last group of operands of both transfers.
enum { TRANSFER_MASK_GROUP = 3 };

// A position or a shuffle's lane that makes poison.
enum { POISON_LANE = -1 };

typedef enum {
  COMBINE_ADD,
  COMBINE_MUL,
  COMBINE_MINUI,
  COMBINE_MINSI,
  COMBINE_MINNUMF,
  COMBINE_MAXUI,
  COMBINE_MAXSI,
  COMBINE_MAXNUMF,
  COMBINE_AND,
  COMBINE_OR,
  COMBINE_XOR,
  COMBINE_MINIMUMF,
  COMBINE_MAXIMUMF,
} CombiningKind;

// The reductions of the gpu dialect have the same kinds.
IR_INLINE bool combining_kind_suits(const Pool *pool, int64_t kind, Term element) {
  bool is_integral = is_integer(pool, element) || element == pool->index_type;
  if (kind <= COMBINE_MUL) return is_integral || is_float(pool, element);
  bool is_for_floats = kind == COMBINE_MINNUMF || kind == COMBINE_MAXNUMF || kind >= COMBINE_MINIMUMF;
  return is_for_floats ? is_float(pool, element) : is_integral;
}

// Extents are the sizes of a vector's dimensions with `[n]` as -n, so that one comparison covers size and
// scalability. A scalar has none.
IR_FUNCTION Integers vector_extents(const Pool *pool, Arena *scratch, Term type);
IR_INLINE int64_t extent_size(int64_t extent) { return extent < 0 ? -extent : extent; }

// NONE if a scalable dimension would come too late for a type to record it.
IR_FUNCTION Term vector_with_extents(Pool *pool, Arena *scratch, Integers extents, Term element);

// 0 for a scalar, even one that has a shape.
IR_INLINE uint32_t vector_rank(const Pool *pool, Term type) {
  return is_vector(pool, type) ? term_integers(pool, type).count : 0;
}
IR_INLINE Term lane_type(const Pool *pool, Term type) {
  return is_vector(pool, type) ? element_type(pool, type) : type;
}

IR_INLINE Integers first_extents(Integers all, uint32_t count) { return integers(all.at, count); }
IR_INLINE Integers last_extents(Integers all, uint32_t count) {
  return count ? integers(all.at + (all.count - count), count) : integers(NULL, 0);
}

// Whether vector.broadcast can make the second type from the first.
IR_FUNCTION bool is_broadcastable(const Pool *pool, Arena *scratch, Term source, Term target);

// The values of an array attribute of integers, such as a slice's offsets.
IR_FUNCTION Integers array_integers(const Pool *pool, Arena *scratch, Term array);
IR_FUNCTION Term i64_array_attribute(Pool *pool, Arena *scratch, Integers values);

// Whether a transfer's map takes the last dimensions, in order.
IR_FUNCTION bool is_minor_identity_map(const Pool *pool, Arena *scratch, Term map);
