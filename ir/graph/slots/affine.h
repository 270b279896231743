// Where the ops of the affine dialect keep their parts.
#pragma once

#include "ir/terms/affine_map.h"
#include "ir/terms/form.h"

// Of apply, min, max, if and the accesses. The inputs of the map are the op's last operands.
enum { AFFINE_MAP_SLOT };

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
