// The layouts and sizes of memref types.
#pragma once

#include "ir/terms/attributes.h"

// Where an element lies: at offset + the sum of index * stride. Each may be DYNAMIC.
typedef struct {
  int64_t offset;
  Integers strides;
} StridedLayout;

// False if the type is not a ranked memref, or if its layout cannot be put this way.
IR_FUNCTION bool strided_layout(const Pool *pool, Arena *scratch, Term type, StridedLayout *layout);

// The type with the element and memory space of `like`.
IR_FUNCTION Term strided_memref_type(Pool *pool, Arena *scratch, Term like, Integers shape,
                                     StridedLayout layout);

IR_INLINE Term with_memref_shape(Pool *pool, Term type, Integers shape) {
  return memref_type(pool, shape, element_type(pool, type), layout_of(pool, type),
                     memory_space_of(pool, type));
}

// As mlir-opt counts it: none, or `strided<[1]>`.
IR_FUNCTION bool has_identity_layout(const Pool *pool, Term type);

// Whether the type alone tells the place of every element.
IR_FUNCTION bool is_static_memref(const Pool *pool, Arena *scratch, Term type);

// As in a type: DYNAMIC if it is unknown or would overflow, but zero times anything is zero.
IR_FUNCTION int64_t static_product(int64_t a, int64_t b);
IR_FUNCTION int64_t static_sum(int64_t a, int64_t b);

IR_FUNCTION uint32_t dynamic_count(Integers values);

// The index of a number in a list, or the list's length.
IR_INLINE uint32_t place_of_number(Integers all, int64_t number) {
  uint32_t place = 0;
  while (place < all.count && all.at[place] != number) place++;
  return place;
}

IR_FUNCTION bool has_empty_dimension(const Pool *pool, Term type);

// The offset, sizes and strides of a type, end to end; empty if it is not strided.
IR_FUNCTION Integers metadata_numbers(const Pool *pool, Arena *scratch, Term type);

// Whether the two could be the shapes of one memref. An unranked type goes with any.
IR_FUNCTION bool shapes_may_match(const Pool *pool, Term a, Term b);
IR_INLINE bool sizes_may_match(int64_t a, int64_t b) { return a == b || a == DYNAMIC || b == DYNAMIC; }

// Whether memref.cast takes one type to the other.
IR_FUNCTION bool can_cast_memref(const Pool *pool, Arena *scratch, Term from, Term to);

IR_FUNCTION bool is_workgroup_memref(const Pool *pool, Term type);

// The bytes from the start of a memref's buffer to its last element's end; 0 if that is not static.
IR_FUNCTION uint64_t static_memref_bytes(const Pool *pool, Term memref);
