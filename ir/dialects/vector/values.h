// What the rules of the vector dialect share. A lane is an element, numbered in row-major order.
#pragma once

#include "ir/graph/releases.h"
#include "ir/graph/slots/vector.h"
#include "ir/match/rewrites.h"

enum {
  // A rule looks no further back through inserts or writes, so that many readers of one chain stay linear.
  LONGEST_VECTOR_CHAIN = 1024,
  // No rule spells out more lanes than this as values,
  MOST_LANE_VALUES = 1 << 16,
  // or copies a constant of more in order to change a part of it.
  MOST_COPIED_LANES = 1 << 12,
  // As in mlir-opt, a larger constant is copied only where there is one use.
  MOST_SHARED_LANES = 256,
};

IR_INLINE Integers extents_of(Unit *u, Term type) { return vector_extents(u->pool, &u->scratch, type); }
IR_INLINE Integers operand_extents(Unit *u, Node op, uint32_t index) {
  return extents_of(u, operand_type(u, op, index));
}
IR_INLINE Integers result_extents(Unit *u, Node op) { return extents_of(u, result_type(u, op, 0)); }

IR_INLINE int64_t *copy_of_integers(Unit *u, Integers values) {
  int64_t *copy = NEW_ARRAY(&u->scratch, int64_t, values.count);
  copy_bytes(copy, values.at, (size_t)values.count * sizeof *copy);
  return copy;
}

// 1 for a scalar, and DYNAMIC where it overflows. It takes vscale as 1.
IR_INLINE int64_t lane_count(const Unit *u, Term type) {
  return is_vector(u->pool, type) ? element_count(u->pool, type) : 1;
}

// Whether two vectors have as many lanes for every vscale.
IR_FUNCTION bool same_lane_count(const Unit *u, Term a, Term b);

// For a vector whose lane count does not overflow: how many lanes a step in each dimension passes,
IR_FUNCTION Integers lane_strides(Unit *u, Term type);

// and the first lane at a position, which may leave out the last dimensions.
IR_FUNCTION int64_t lane_at(Unit *u, Term type, Integers position);

// Splits a lane of `shape` into its indices, and sums their products with the strides.
IR_FUNCTION int64_t restride_lane(int64_t lane, Integers shape, Integers strides);

// Whether no index is dynamic or poison.
IR_FUNCTION bool is_known_position(Integers position);

// An extract whose result may be a scalar where a vector of one lane is due, or the reverse.
IR_INLINE bool extracts_exact_type(const Unit *u, Node extract) {
  return integers_slot(u, extract, VECTOR_POSITION).count +
             vector_rank(u->pool, result_type(u, extract, 0)) ==
         rank_of(u->pool, operand_type(u, extract, 0));
}

// Whether an extract has a known position, and just the type that is there.
IR_INLINE bool is_plain_extract(const Unit *u, Node extract) {
  return is_known_position(integers_slot(u, extract, VECTOR_POSITION)) && extracts_exact_type(u, extract);
}

// mlir-opt checks only the rank of an inserted vector, so its shape may not be that of its place.
IR_FUNCTION bool inserts_exact_type(Unit *u, Node insert);

// One value for each dimension of a transpose's operand, in the order of its result.
IR_FUNCTION Integers transposed_integers(Unit *u, Node transpose, Integers values);

// The scalar that a value broadcasts, or NONE.
IR_FUNCTION Value broadcast_scalar(const Unit *u, Value value);

// The bytes of a scalar or dense constant, as ir/terms/dense.h lays them out. The step of a splat is 0.
typedef struct {
  const uint8_t *bytes;
  size_t size, step;
} ConstantLanes;

IR_FUNCTION bool constant_lanes(Unit *u, Value value, ConstantLanes *lanes);

IR_INLINE void copy_lane(uint8_t *to, int64_t to_lane, const ConstantLanes *from, int64_t lane) {
  copy_bytes(to + (size_t)to_lane * from->size, from->bytes + (size_t)lane * from->step, from->size);
}

// Replaces an op with the constant whose lanes follow each other from `first` on.
IR_FUNCTION Outcome to_constant_lanes(Unit *u, Node op, const ConstantLanes *lanes, int64_t first);

// Replaces an insert of a constant into a constant. The value's first lane goes to `offsets`.
IR_FUNCTION Outcome to_overwritten_constant(Unit *u, Node op, Integers offsets);

// Each replaces an op with a new one of the same type. The first two do not match if given NONE.
IR_FUNCTION Outcome to_broadcast(Unit *u, Node op, Value source);
IR_FUNCTION Outcome to_shape_cast(Unit *u, Node op, Value source);
IR_FUNCTION Outcome to_vector_op(Unit *u, Node op, Opcode opcode, Span operands);

// The sizes are clamped to the mask's shape.
IR_FUNCTION Outcome to_constant_mask(Unit *u, Node op, Integers sizes);

// Edits. The position is known, and the lanes are few enough to be values.
IR_FUNCTION Node create_to_elements(Unit *u, Value source);
IR_FUNCTION Value create_extract(Unit *u, Value source, Integers position);

typedef enum { MASK_UNKNOWN, MASK_ALL_TRUE, MASK_ALL_FALSE } MaskKind;
IR_FUNCTION MaskKind mask_kind(Unit *u, Value mask);

// The vector.mask that holds an op, or NONE. It may hold no other op, so nothing can be created beside this
// one.
IR_INLINE Node masking_op(Unit *u, Node op) {
  Node parent = enclosing_op(u, op);
  return opcode_of(u, parent) == OP_VECTOR_MASK ? parent : NONE;
}
