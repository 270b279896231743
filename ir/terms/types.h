// Building and taking apart the builtin types. NONE is the type of a value whose op is unknown; every
// question about it has the answer no, zero or NONE.
#pragma once

#include "ir/terms/pool.h"

typedef enum { SIGNLESS, SIGNED, UNSIGNED } Signedness;

// ROW(identifier, spelling, width in bits). Digests cover the order: add formats at the end.
#define FLOAT_FORMATS(ROW) \
  ROW(F16, "f16", 16) \
  ROW(BF16, "bf16", 16) \
  ROW(F32, "f32", 32) \
  ROW(F64, "f64", 64) \
  ROW(F80, "f80", 80) \
  ROW(F128, "f128", 128) \
  ROW(TF32, "tf32", 19) \
  ROW(F8E5M2, "f8E5M2", 8) \
  ROW(F8E4M3, "f8E4M3", 8) \
  ROW(F8E4M3FN, "f8E4M3FN", 8) \
  ROW(F8E5M2FNUZ, "f8E5M2FNUZ", 8) \
  ROW(F8E4M3FNUZ, "f8E4M3FNUZ", 8) \
  ROW(F8E4M3B11FNUZ, "f8E4M3B11FNUZ", 8) \
  ROW(F8E3M4, "f8E3M4", 8) \
  ROW(F8E8M0FNU, "f8E8M0FNU", 8) \
  ROW(F6E2M3FN, "f6E2M3FN", 6) \
  ROW(F6E3M2FN, "f6E3M2FN", 6) \
  ROW(F4E2M1FN, "f4E2M1FN", 4)

#define FLOAT_ENUMERATOR(identifier, spelling, width) FLOAT_##identifier,
typedef enum { FLOAT_FORMATS(FLOAT_ENUMERATOR) FLOAT_FORMAT_COUNT } FloatFormat;

IR_INLINE Term integer_type(Pool *pool, uint32_t width) {
  return intern_leaf(pool, TYPE_INTEGER, width << 2);
}
IR_INLINE Term float_type(Pool *pool, FloatFormat format) { return intern_leaf(pool, TYPE_FLOAT, format); }

IR_INLINE bool is_type(const Pool *pool, Term term) {
  return kind_of(pool, term) >= TYPE_INTEGER && kind_of(pool, term) <= TYPE_OPAQUE;
}
IR_INLINE bool is_integer(const Pool *pool, Term type) { return kind_of(pool, type) == TYPE_INTEGER; }
IR_INLINE bool is_float(const Pool *pool, Term type) { return kind_of(pool, type) == TYPE_FLOAT; }
IR_INLINE bool is_vector(const Pool *pool, Term type) { return kind_of(pool, type) == TYPE_VECTOR; }
IR_INLINE bool is_tensor(const Pool *pool, Term type) { return kind_of(pool, type) == TYPE_TENSOR; }
IR_INLINE bool is_memref(const Pool *pool, Term type) { return kind_of(pool, type) == TYPE_MEMREF; }
IR_INLINE bool is_shaped(const Pool *pool, Term type) {
  return kind_of(pool, type) >= TYPE_VECTOR && kind_of(pool, type) <= TYPE_MEMREF;
}
IR_INLINE bool is_ranked(const Pool *pool, Term type) {
  return is_vector(pool, type) || (is_shaped(pool, type) && !term_detail(pool, type));
}

IR_INLINE Signedness signedness_of(const Pool *pool, Term type) {
  return is_integer(pool, type) ? (Signedness)(term_detail(pool, type) & 3) : SIGNLESS;
}
IR_INLINE FloatFormat float_format_of(const Pool *pool, Term type) {
  return (FloatFormat)term_detail(pool, type);
}

// Of an integer, float or index (64); 0 for any other type.
IR_FUNCTION uint32_t bit_width(const Pool *pool, Term type);

// A type that has no shape is its own element.
IR_INLINE Term element_type(const Pool *pool, Term type) {
  return is_shaped(pool, type) ? term_children(pool, type).at[0] : type;
}

// Empty for a type that has no shape.
IR_INLINE Integers shape_of(const Pool *pool, Term type) {
  return is_shaped(pool, type) ? term_integers(pool, type) : integers(NULL, 0);
}
IR_INLINE uint32_t rank_of(const Pool *pool, Term type) { return shape_of(pool, type).count; }

// Bit i is set if dimension i is scalable. Only the first 32 dimensions can be.
IR_INLINE uint32_t scalable_dimensions(const Pool *pool, Term type) {
  return is_vector(pool, type) ? term_detail(pool, type) : 0;
}

// NONE is the identity layout, and the default memory space.
IR_INLINE Term layout_of(const Pool *pool, Term memref) { return term_child(pool, memref, 1); }
IR_INLINE Term memory_space_of(const Pool *pool, Term memref) { return term_child(pool, memref, 2); }

// The product of the shape, taking vscale as 1. DYNAMIC if the shape is unknown or the product overflows.
IR_FUNCTION int64_t element_count(const Pool *pool, Term type);

IR_FUNCTION Term vector_type(Pool *pool, Integers shape, uint32_t scalable, Term element);
IR_FUNCTION Term tensor_type(Pool *pool, Integers shape, Term element, Term encoding);
IR_FUNCTION Term memref_type(Pool *pool, Integers shape, Term element, Term layout, Term memory_space);

// `type` with another element; the element itself if `type` has no shape.
IR_FUNCTION Term with_element(Pool *pool, Term type, Term element);

IR_FUNCTION Term function_type(Pool *pool, Arena *scratch, Span inputs, Span results);
IR_INLINE Span function_inputs(const Pool *pool, Term type) {
  return subspan(term_children(pool, type), 0, term_detail(pool, type));
}
IR_INLINE Span function_results(const Pool *pool, Term type) {
  return span_from(term_children(pool, type), term_detail(pool, type));
}

// False only for types that surely differ: a dialect's type can have several spellings.
IR_FUNCTION bool may_be_respelled(const Pool *pool, Term a, Term b);
IR_INLINE bool may_be_same_type(const Pool *pool, Term a, Term b) {
  return a == b || !a || !b || may_be_respelled(pool, a, b);
}
IR_FUNCTION bool may_be_same_types(const Pool *pool, Span a, Span b);
