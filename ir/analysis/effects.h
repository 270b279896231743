// What an op does to memory, and so whether it can go.
#pragma once

#include "ir/graph/unit.h"

// Which of `wanted` an op has, counting its body where that counts. The search stops at the first found.
IR_FUNCTION Traits body_effects(Unit *u, Node op, Traits wanted);

IR_INLINE bool has_effect(Unit *u, Node op, Traits any) {
  return has_trait(u, op, any) || (has_trait(u, op, EFFECTS_OF_BODY) && body_effects(u, op, any));
}

enum { TRAITS_THAT_STAY = TERMINATOR | MAY_BE_TERMINATOR | SYMBOL | WRITES | FREES };

// Whether an op could go if nothing used its results.
IR_INLINE bool is_removable(Unit *u, Node op) {
  return !has_trait(u, op, TRAITS_THAT_STAY) && !has_effect(u, op, WRITES | FREES);
}

IR_INLINE bool is_dead(Unit *u, Node op) {
  uint32_t count = result_count(u, op);
  for (uint32_t i = 0; i < count; i++)
    if (LIKELY(is_used(u, result(u, op, i)))) return false;
  return is_removable(u, op);
}
