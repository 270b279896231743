// What rules of any dialect do with the ops that define memrefs.
#pragma once

#include "ir/match/rewrites.h"
#include "ir/terms/memref_types.h"

// The source of the memref.cast that defines a value, if it is ranked; otherwise NONE.
IR_INLINE Value ranked_cast_source(const Unit *u, Value value) {
  Node cast = defined_by(u, value, OP_MEMREF_CAST);
  return cast && is_ranked(u->pool, operand_type(u, cast, 0)) ? operand(u, cast, 0) : NONE;
}

// The same, if both types are strided and the cast only forgets what its source's type knows.
IR_FUNCTION Value forgetful_cast_source(Unit *u, Value value);

// op(memref.cast(x)) -> op(x)
IR_INLINE Outcome fold_memref_cast(Unit *u, Node op, uint32_t index) {
  return with_operand(u, op, index, ranked_cast_source(u, operand(u, op, index)));
}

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
