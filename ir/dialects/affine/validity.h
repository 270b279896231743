// Which values may be the dimensions and symbols of a map. A value that takes too long to trace is neither,
// which leaves it where it is.
#pragma once

#include "ir/graph/slots/affine.h"
#include "ir/graph/unit.h"

IR_INLINE Node region_of_value(Unit *u, Value value) {
  Node owner = owner_of(u, value);
  return parent_of(u, is_argument(u, value) ? owner : u->parent[owner]);
}

IR_INLINE bool is_affine_function(Opcode opcode) {
  return opcode == OP_AFFINE_APPLY || opcode == OP_AFFINE_LINEARIZE_INDEX ||
         opcode == OP_AFFINE_DELINEARIZE_INDEX;
}

IR_INLINE bool is_affine_variable(Unit *u, Value value) {
  if (!is_argument(u, value)) return false;
  Opcode loop = opcode_of(u, u->parent[region_of_value(u, value)]);
  return loop == OP_AFFINE_PARALLEL || (loop == OP_AFFINE_FOR && !result_index(u, value));
}

// A symbol does not vary within its affine scope. A dimension is an affine function of symbols and of the
// variables of affine loops.
IR_FUNCTION bool is_symbol_in(Unit *u, Value value, Node region);
IR_FUNCTION bool is_valid_dimension(Unit *u, Value value);

IR_INLINE bool is_valid_symbol(Unit *u, Value value) {
  bool is_computed = !is_argument(u, value);
  Node region = region_of_value(u, value);
  return has_trait(u, u->parent[region], AFFINE_SCOPE) || (is_computed && is_symbol_in(u, value, region));
}

// Whether a dimension could be a symbol, or whether a symbol can only be a dimension.
IR_INLINE __attribute__((always_inline)) bool is_misplaced_input(Unit *u, Value value, bool is_symbol) {
  if (!is_symbol) return constant_of(u, value) || is_valid_symbol(u, value);
  if (!is_affine_function(opcode_of(u, owner_of(u, value)))) return is_affine_variable(u, value);
  return !is_valid_symbol(u, value) && is_valid_dimension(u, value);
}

// The affine.for whose variable this is, or NONE.
IR_INLINE Node loop_of_variable(Unit *u, Value value) {
  if (!is_argument(u, value) || result_index(u, value)) return NONE;
  Node loop = u->parent[parent_of(u, owner_of(u, value))];
  return opcode_of(u, loop) == OP_AFFINE_FOR ? loop : NONE;
}

IR_INLINE bool constant_loop_bound(const Unit *u, Node loop, AffineBound bound, int64_t *value) {
  return is_constant_map(u->pool, attribute(u, loop, AFFINE_FOR_MAPS + bound), value);
}
