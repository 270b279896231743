// Where the linalg ops keep their parts, and which loops index the operands of the structured ones.
#pragma once

#include "ir/graph/slots/tensor.h"

// A structured op has inputs and then inits. On tensors it has a result for each init, of the same type.
IR_INLINE bool is_structured_op(uint32_t opcode) {
  return opcode >= OP_LINALG_GENERIC && opcode < OP_LINALG_YIELD;
}

enum { STRUCTURED_INPUTS, STRUCTURED_INITS, STRUCTURED_RESULTS };

// The slots of linalg.generic. The other ops that can have maps have them in the same slot.
enum { INDEXING_MAPS = SEGMENT_SIZES + 1, GENERIC_ITERATORS, GENERIC_DOC, GENERIC_LIBRARY_CALL };

// The slot of linalg.transpose, broadcast and reduce.
enum { STRUCTURED_DIMENSIONS };

// The operand groups of linalg.pack.
enum { PACK_PADDING = 2, PACK_TILES };

IR_FUNCTION uint32_t structured_input_count(const Pool *pool, const Form *form);

// The shape that a structured op loops over, which a vector lacks.
IR_INLINE Integers looped_shape(const Pool *pool, Term type) {
  return shape_of(pool, is_vector(pool, type) ? NONE : type);
}

typedef struct {
  // For each dimension of each operand: the loop that indexes it, or a negative number for an expression.
  // NULL for a convolution, and if the attributes make no sense.
  const Integers *of_operand;
  uint32_t count;
} StructuredLoops;

IR_FUNCTION StructuredLoops structured_loops(const Pool *pool, Arena *scratch, const Form *form);

// The size of the first dimension that a loop indexes. It is 0 if there is none.
IR_FUNCTION int64_t first_size_of_loop(const Pool *pool, const Form *form, StructuredLoops loops,
                                       int64_t loop);

// Whether the numbers are different dimensions of a shape of this rank.
IR_INLINE bool are_distinct_dimensions(Integers numbers, uint32_t rank) {
  for (uint32_t i = 0; i < numbers.count; i++)
    if (numbers.at[i] < 0 || numbers.at[i] >= rank || place_of_number(numbers, numbers.at[i]) != i)
      return false;
  return true;
}

// A linalg.pack or unpack, taken apart.
typedef struct {
  Integers order, tiled, tiles; // outer_dims_perm, which may be empty, inner_dims_pos and inner_tiles.
  uint32_t tiles_slot;
  uint32_t plain, packed; // Which of the first two operands has which layout.
} Packing;

IR_INLINE Packing packing_of(const Pool *pool, const Form *form) {
  uint32_t packs = form->opcode == OP_LINALG_PACK;
  Packing packing = {term_integers(pool, form_attribute(form, packs)),
                     term_integers(pool, form_attribute(form, packs + 1)),
                     term_integers(pool, form_attribute(form, packs + 2)),
                     packs + 2,
                     1 - packs,
                     packs};
  return packing;
}

// The outer dimension of the packed layout that comes from a dimension of the plain one.
IR_INLINE uint32_t outer_dimension(const Packing *packing, uint32_t plain) {
  return packing->order.count ? place_of_number(packing->order, plain) : plain;
}
