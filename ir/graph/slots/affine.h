// Where the ops of the affine dialect keep their parts.
#pragma once

#include "ir/terms/affine_map.h"
#include "ir/terms/dense.h"
#include "ir/terms/form.h"

// Of apply, min, max, if and the accesses. The inputs of the map are the op's last operands.
enum { AFFINE_MAP_SLOT };
enum { PREFETCH_IS_WRITE = AFFINE_MAP_SLOT + 1, PREFETCH_LOCALITY, PREFETCH_IS_DATA_CACHE };

// The bounds of a loop are also the operand groups of affine.for. The operands of affine.parallel are the
// inputs of its lower map, and then those of its upper map.
typedef enum { LOWER_BOUND, UPPER_BOUND } AffineBound;
enum { AFFINE_FOR_INITS = UPPER_BOUND + 1 };

// Add an AffineBound to the slots whose names are plural.
enum { AFFINE_FOR_MAPS = SEGMENT_SIZES + 1, AFFINE_FOR_STEP = AFFINE_FOR_MAPS + 2 };
enum {
  AFFINE_PARALLEL_MAPS,
  AFFINE_PARALLEL_GROUPS = AFFINE_PARALLEL_MAPS + 2,
  AFFINE_PARALLEL_STEP_LIST = AFFINE_PARALLEL_GROUPS + 2,
  AFFINE_PARALLEL_REDUCTION_LIST,
};

enum { DELINEARIZE_BASIS };
enum { LINEARIZE_BASIS = SEGMENT_SIZES + 1, LINEARIZE_DISJOINT }; // The latter is a unit attribute, or false.

IR_INLINE int64_t bound_group_size(Pool *pool, Arena *scratch, const Form *form, AffineBound bound,
                                   uint32_t index) {
  return integer_value(
      pool, dense_element(pool, scratch, form_attribute(form, AFFINE_PARALLEL_GROUPS + bound), index));
}

IR_INLINE Span parallel_steps(const Pool *pool, const Form *form) {
  return term_children(pool, form_attribute(form, AFFINE_PARALLEL_STEP_LIST));
}
