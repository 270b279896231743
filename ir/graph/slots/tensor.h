// Where the tensor and bufferization ops keep their parts, and the sizes of tensor types.
#pragma once

#include "ir/graph/slots/memref.h"
#include "ir/terms/form.h"

// The slices have the slots of memref.subview, and the reshapes those of memref.expand_shape.

// The operands of the ops that insert, and of others that take one value and a destination.
enum { TENSOR_SOURCE, TENSOR_DESTINATION };

// The operand groups, and the slots, of tensor.pad.
enum { PAD_LOW = 1, PAD_HIGH, PAD_NO_FOLD };

enum { ALLOC_TENSOR_SIZES, ALLOC_TENSOR_COPY };
enum { DEALLOC_MEMREFS, DEALLOC_CONDITIONS, DEALLOC_RETAINED };
enum { MATERIALIZE_IS_RESTRICT, MATERIALIZE_IS_WRITABLE };
enum { TO_BUFFER_IS_READ_ONLY };

// The operand group that goes with a slot of a slice.
IR_INLINE uint32_t slice_group(uint32_t opcode, uint32_t part) {
  return part + (opcode != OP_TENSOR_EXTRACT_SLICE);
}

IR_INLINE bool is_ranked_tensor(const Pool *pool, Term type) {
  return is_tensor(pool, type) && is_ranked(pool, type);
}

IR_INLINE Term encoding_of(const Pool *pool, Term tensor) { return term_child(pool, tensor, 1); }

IR_INLINE Term with_tensor_shape(Pool *pool, Term like, Integers shape) {
  return tensor_type(pool, shape, element_type(pool, like), encoding_of(pool, like));
}

IR_INLINE bool has_static_shape(const Pool *pool, Term type) {
  return is_ranked(pool, type) && !dynamic_count(shape_of(pool, type));
}

IR_INLINE int64_t *copy_sizes(Arena *scratch, Integers sizes) {
  int64_t *copy = NEW_ARRAY(scratch, int64_t, sizes.count);
  copy_bytes(copy, sizes.at, sizes.count * sizeof *copy);
  return copy;
}

// The shape that tensor.concat makes of inputs of one rank. It is empty if their other sizes differ.
IR_INLINE Integers concatenated_shape(const Pool *pool, Arena *scratch, Span inputs, int64_t axis) {
  Integers first = shape_of(pool, inputs.at[0]);
  int64_t *sizes = copy_sizes(scratch, first);
  for (uint32_t input = 1; input < inputs.count; input++)
    for (uint32_t i = 0; i < first.count; i++) {
      int64_t size = shape_of(pool, inputs.at[input]).at[i];
      if (i != axis && !sizes_may_match(size, sizes[i])) return integers(NULL, 0);
      sizes[i] = i == axis ? static_sum(sizes[i], size) : MAXIMUM(sizes[i], size);
    }
  return integers(sizes, first.count);
}
