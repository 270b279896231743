// One step in the simplification of a map or set, and the test that makes a run of steps end.
#pragma once

#include "ir/dialects/affine/application.h"

// What a map is for. Each gets other steps, as in MLIR.
typedef enum {
  ROLE_LOWER_BOUND = LOWER_BOUND,
  ROLE_UPPER_BOUND = UPPER_BOUND,
  ROLE_PARALLEL_BOUND,
  ROLE_CONDITION,
  ROLE_INDICES, // Of apply, min, max and the accesses.
} MapRole;

typedef struct {
  Term map;
  Span inputs;
  bool has_left_apply; // In any of the steps that led to it.
} AppliedMap;

IR_INLINE AppliedMap applied_map(Term map, Span inputs) {
  AppliedMap applied = {map, inputs, false};
  return applied;
}

// The map is NONE if it should stay as it is. Calling this on its own results always comes to that.
IR_FUNCTION AppliedMap simplify_map_once(Unit *u, MapRole role, AppliedMap old);
