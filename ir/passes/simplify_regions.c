#include "ir/passes/simplify_regions.h"

#include "ir/dominance.h"

IR_FUNCTION bool erase_unreachable_blocks(Unit *u) {
  bool changed = false;
  if (!(u->flags & UNIT_HAS_BRANCHES)) return false;
  FOR_NESTED (u, region, ROOT) {
    if (opcode_of(u, region) != OP_REGION || !u->next[u->first_child[region]]) continue;
    arena_reset(&u->scratch);
    find_dominators(u, region);
    FOR_CHILDREN (u, block, region)
      if (!is_reachable(u, block)) {
        erase_node(u, block);
        changed = true;
      }
  }
  return changed;
}

IR_FUNCTION bool simplify_regions(Unit *u, RegionSimplify level) {
  (void)level;
  return erase_unreachable_blocks(u);
}
