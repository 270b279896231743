// The layouts of memref types, and what rules of any dialect do with the ops that define memrefs.
#pragma once

#include "ir/match/rewrites.h"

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

IR_FUNCTION bool has_empty_dimension(const Pool *pool, Term type);

// The offset, sizes and strides of a type, end to end; empty if it is not strided.
IR_FUNCTION Integers metadata_numbers(const Pool *pool, Arena *scratch, Term type);

// Whether the two could be the shapes of one memref. An unranked type goes with any.
IR_FUNCTION bool shapes_may_match(const Pool *pool, Term a, Term b);

// Whether memref.cast takes one type to the other.
IR_FUNCTION bool can_cast_memref(const Pool *pool, Arena *scratch, Term from, Term to);

// The source of the memref.cast that defines a value, if it is ranked; otherwise NONE.
IR_INLINE Value ranked_cast_source(const Unit *u, Value value) {
  Node cast = defined_by(u, value, OP_MEMREF_CAST);
  return cast && is_ranked(u->pool, operand_type(u, cast, 0)) ? operand(u, cast, 0) : NONE;
}

// The same, if both types are strided and the cast only forgets what its source's type knows.
IR_FUNCTION Value forgetful_cast_source(Unit *u, Value value);

// op(memref.cast(x)) -> op(x), for one operand, or for any.
IR_INLINE Outcome fold_memref_cast(Unit *u, Node op, uint32_t index) {
  return with_operand(u, op, index, ranked_cast_source(u, operand(u, op, index)));
}
IR_FUNCTION Outcome fold_memref_casts(Unit *u, Node op);

// Replaces an op with a cast to its type of `source`, if there can be one.
IR_FUNCTION Outcome to_memref_cast(Unit *u, Node op, Value source);

// The same with the result of a new op, which has `type` and none of the draft's discardable attributes.
IR_FUNCTION Outcome to_retyped_op(Unit *u, Node op, Draft *draft, Term type);

// The reader gives each memref.get_global of a constant its dense value, in a slot that is never printed.
enum { GET_GLOBAL_VALUE = 1 };

// The contents of a memref that is a constant global, or NONE. They may have no elements.
IR_INLINE Term constant_global_of(const Unit *u, Value memref) {
  return attribute(u, defined_by(u, memref, OP_MEMREF_GET_GLOBAL), GET_GLOBAL_VALUE);
}
