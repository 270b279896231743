// Which values may be the dimensions and symbols of a map. A value that takes too long to trace is neither,
// which leaves it where it is.
#pragma once

#include "ir/affine/slots.h"
#include "ir/unit.h"

// A symbol does not vary within its affine scope.
IR_FUNCTION bool is_valid_symbol(Unit *u, Value value);

// A dimension is an affine function of symbols and of the variables of affine loops.
IR_FUNCTION bool is_valid_dimension(Unit *u, Value value);

// The affine.for whose variable this is, or NONE.
IR_INLINE Node loop_of_variable(Unit *u, Value value) {
  if (!is_argument(u, value) || result_index(u, value)) return NONE;
  Node loop = u->parent[parent_of(u, owner_of(u, value))];
  return opcode_of(u, loop) == OP_AFFINE_FOR ? loop : NONE;
}

IR_INLINE bool constant_loop_bound(const Unit *u, Node loop, AffineBound bound, int64_t *value) {
  return is_constant_map(u->pool, attribute(u, loop, AFFINE_FOR_MAPS + bound), value);
}
