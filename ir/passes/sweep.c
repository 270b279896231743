#include "ir/graph/links.h"
#include "ir/passes/phases.h"

// An op with regions is left to its turn, since its body has been kept by now.
IR_INLINE bool is_needed(const Unit *u, Node node, const Form *form) {
  const Use *first_uses = u->first_use + u->first_result[node];
  for (uint32_t i = 0; i < form->result_count; i++)
    if (first_uses[i]) return true;
  return form->traits & TRAITS_THAT_STAY || form->region_count || form->opcode < OP_UNIT;
}

// The lanes of the tile that starts at `first` whose nodes define an operand.
IR_INLINE LaneMask defining_lanes(const Unit *u, Node op, uint32_t first, uint32_t count) {
  LaneMask lanes = 0;
  for (Use use = u->first_operand[op], end = use + operand_count(u, op); use < end; use += GROUP_SIZE)
    FOR_GROUP (i) {
      Node definer = u->definer[value_or_none(u, use + i, end)];
      uint32_t lane = u->position[definer] - first;
      bool is_in_tile = (lane < count) & (u->order[first + (lane < count ? lane : 0)] == definer);
      lanes |= (LaneMask)is_in_tile << lane % MAX_LANES;
    }
  return lanes;
}

LANE_FUNCTION bool sweep_dead_ops(Unit *u) {
  clear_words(u->first_use, u->value_count);
  barrier();
  LaneMask any_dead = 0;
  for (uint32_t end = u->order_count; end > ROOT;) {
    uint32_t count = tile_size(LANES, end - ROOT), first = end -= count;
    PER_LANE(Node, node);
    PER_LANE(LaneMask, definers);
    FOR_LANES {
      OWN(node) = lane < count ? u->order[first + lane] : NONE;
      OWN(definers) = IS_ONE_LANE || lane >= count ? 0 : defining_lanes(u, OWN(node), first, count);
    }
    LaneMask live = VOTE(is_needed(u, OWN(node), form_of(u, OWN(node))));
    for (LaneMask known = 0; !IS_ONE_LANE && known != live;) {
      PER_LANE(LaneMask, kept);
      known = live;
      FOR_LANES
        OWN(kept) = has_lane(known, lane) ? OWN(definers) : 0;
      live |= unite_masks(kept);
    }
    FOR_LANES {
      if (has_lane(live, lane))
        link_operands(u, OWN(node), form_of(u, OWN(node)));
      else
        u->state[OWN(node)] |= NODE_ERASED;
    }
    any_dead |= VOTE(!has_lane(live, lane));
  }
  ON_LEADER
    u->has_use_lists = true;
  return any_dead;
}
