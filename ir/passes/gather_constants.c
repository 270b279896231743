#include "ir/graph/edit.h"
#include "ir/graph/links.h"
#include "ir/passes/phases.h"

IR_INLINE Node find_gathered(const Unit *u, Node op) {
  Node scope = u->link[u->parent[op]];
  return find_constant(u, *constant_bucket(u, scope, u->form[op]), scope, u->form[op]);
}

LANE_FUNCTION bool gather_constants(Unit *u) {
  clear_node_table(u, u->order_count / 4);
  uint32_t kept = ROOT, gathered = 0;
  LaneMask misplaced = 0;
  for (uint32_t first = ROOT, end = u->order_count, width = tile_width(u); first < end; first += width) {
    uint32_t count = tile_size(width, end - first);
    PER_LANE(Node, node);
    PER_LANE(bool, is_constant);
    FOR_LANES {
      OWN(node) = lane < count ? u->order[first + lane] : NONE;
      uint32_t key = key_of(u, OWN(node));
      OWN(is_constant) = is_key_of_constant(key) && is_plain_constant_form(form_of(u, OWN(node)));
      if (UNLIKELY(key == KEY_BLOCK)) u->link[OWN(node)] = constant_scope(u, OWN(node));
    }
    LaneMask constants = ballot(is_constant), firsts = 0;
    if (UNLIKELY(constants)) {
      PER_LANE(uint64_t, key);
      PER_LANE(LaneMask, peers);
      PER_LANE(Node, equal);
      FOR_LANES {
        OWN(key) = OWN(is_constant) ? (uint64_t)u->link[u->parent[OWN(node)]] << 32 | u->form[OWN(node)] : 0;
        OWN(equal) = OWN(is_constant) ? find_gathered(u, OWN(node)) : NONE;
      }
      find_peers(key, peers);
      FOR_LANES {
        if (!OWN(is_constant)) continue;
        if (!OWN(equal) && first_lane(OWN(peers)) != lane)
          OWN(equal) = u->order[first + first_lane(OWN(peers))];
        if (!OWN(equal)) continue;
        OWN(is_constant) = have_same_result_types(u, OWN(node), OWN(equal));
        if (!OWN(is_constant)) continue;
        forward_value(u, result(u, OWN(node), 0), result(u, OWN(equal), 0));
        u->state[OWN(node)] |= NODE_ERASED | NODE_REPLACED;
      }
      constants = ballot(is_constant);
      firsts = VOTE(OWN(is_constant) && !OWN(equal));
      misplaced |= constants & ~firsts;
    }
    FOR_LANES
      if (lane < count && !OWN(is_constant))
        u->spare_order[kept + lane - rank_in(constants, lane)] = OWN(node);
    if (firsts) {
      barrier();
      FOR_LANES {
        if (!has_lane(firsts, lane)) continue;
        Node constant = OWN(node), block = u->parent[constant], scope = u->parent[constant] = u->link[block];
        bool leads = block == scope && u->spare_order[kept + lane - rank_in(constants, lane) - 1] == scope;
        u->mark[constant] = leads ? CONSTANT_LEADS : CONSTANT_IS_HOISTED;
        u->state[constant] &= ~(uint32_t)NODE_CHANGED;
        list_constant(u, constant);
        u->queue[gathered + rank_in(firsts, lane)] = constant;
      }
      misplaced |= VOTE(has_lane(firsts, lane) && u->mark[OWN(node)] != CONSTANT_LEADS);
    }
    kept += count - count_lanes(constants);
    gathered += count_lanes(firsts);
  }
  ON_LEADER {
    swap_orders(u, kept);
    u->queue_count = gathered;
    u->has_constant_table = true;
    u->constants_need_hoisting = false;
  }
  return misplaced;
}

// A constant that was made anew gives way to the old one, if that is still used.
IR_LOCAL bool merge_with_old_constant(Unit *u, Node constant) {
  Node old = find_constant(u, u->first_operand[constant], u->parent[constant], u->form[constant]);
  if (!old || is_erased(u, old)) return false;
  replace_value(u, result(u, constant, 0), result(u, old, 0));
  u->state[constant] = NODE_ERASED;
  return true;
}

// The new constants are nearly in order, since ops are simplified in a window that moves along the unit.
IR_LOCAL void attach_constants(Unit *u, uint32_t count) {
  Node *constants = u->queue;
  for (uint32_t i = 1; i < count; i++) {
    Node constant = constants[i];
    uint32_t at = i, mark = u->mark[constant];
    for (; mark > CONSTANT_IS_HOISTED && at && u->mark[constants[at - 1]] > mark; at--)
      constants[at] = constants[at - 1];
    constants[at] = constant;
  }
  for (uint32_t i = count; i--;) {
    Node constant = constants[i];
    bool is_merged = u->mark[constant] > CONSTANT_IS_HOISTED && is_made_anew(u->pool, u->form[constant]) &&
                     merge_with_old_constant(u, constant);
    if (!is_merged && u->mark[constant] != CONSTANT_LEADS) attach_node(u, constant, u->parent[constant]);
  }
  for (uint32_t i = 0; i < count; i++)
    if (u->mark[constants[i]] == CONSTANT_LEADS) attach_node(u, constants[i], u->parent[constants[i]]);
}

LANE_FUNCTION bool place_constants(Unit *u, bool erases_unused) {
  uint32_t kept = 0, end = u->queue_count;
  for (uint32_t first = 0; first < end; first += LANES) {
    PER_LANE(Node, constant);
    PER_LANE(bool, stays);
    FOR_LANES {
      OWN(constant) = first + lane < end ? u->queue[first + lane] : NONE;
      OWN(stays) = OWN(constant) && !is_erased(u, u->parent[OWN(constant)]) &&
                   (!erases_unused || u->first_use[result(u, OWN(constant), 0)]);
    }
    LaneMask staying = ballot(stays);
    FOR_LANES {
      if (OWN(stays))
        u->queue[kept + rank_in(staying, lane)] = OWN(constant);
      else if (OWN(constant))
        u->state[OWN(constant)] |= NODE_ERASED;
    }
    kept += count_lanes(staying);
  }
  ON_LEADER {
    attach_constants(u, kept);
    u->queue_count = 0;
  }
  return kept < end;
}
