// Which values may be the dimensions and symbols of a map. A value that takes too long to trace is neither,
// which leaves it where it is.
#pragma once

#include "ir/affine/slots.h"
#include "ir/unit.h"

// Whether a dimension could be a symbol, which does not vary within its affine scope. Or whether a symbol can
// only be a dimension, which is an affine function of symbols and of the variables of affine loops.
IR_FUNCTION bool is_misplaced_input(Unit *u, Value value, bool is_symbol);

// The affine.for whose variable this is, or NONE.
IR_INLINE Node loop_of_variable(Unit *u, Value value) {
  if (!is_argument(u, value) || result_index(u, value)) return NONE;
  Node loop = u->parent[parent_of(u, owner_of(u, value))];
  return opcode_of(u, loop) == OP_AFFINE_FOR ? loop : NONE;
}

IR_INLINE bool constant_loop_bound(const Unit *u, Node loop, AffineBound bound, int64_t *value) {
  return is_constant_map(u->pool, attribute(u, loop, AFFINE_FOR_MAPS + bound), value);
}
