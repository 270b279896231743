// Replaces an op with an equal one that dominates it. An op that reads memory is equal to another only in
// the same block, with no write between them.
//
// The table holds the ops of earlier tiles, and the lanes of a tile compare theirs with one another. Ops that
// are equal stay so when their operands are forwarded, so the lanes merge what they can and look again until
// nothing changes. The first of equal ops stays, as if they had been taken one by one.
//
// Each block has in `link` the place at which what it dominates ends, and in `mark` the nearest op that
// values from outside must not enter. Ops can be equal only within one generation, which is in their `link`.
// A pure op's is that isolating op. A reader's is a number past all nodes that changes at every write.
#include "ir/analysis/dominance_order.h"
#include "ir/graph/links.h"
#include "ir/passes/phases.h"

IR_INLINE bool is_swappable(const Form *form) {
  return form->traits & COMMUTATIVE && form->operand_count == 2;
}

// The place after all that is inside an op.
IR_LOCAL uint32_t end_of_body(const Unit *u, Node op) {
  uint32_t first = u->position[op], end = first + 1;
  while (end < u->order_count && u->position[u->parent[u->order[end]]] >= first) end++;
  return end;
}

// Covers the values that the body captures, by which similar regions differ, and the places of the others.
IR_LOCAL __attribute__((noinline)) uint64_t hash_of_body(const Unit *u, Node op, uint64_t hash) {
  for (uint32_t first = u->position[op], at = first + 1, end = end_of_body(u, op), count = 0; at < end;
       at++) {
    Node node = u->order[at];
    if (is_erased(u, node)) continue;
    u->mark[node] = ++count;
    uint64_t sum = 0;
    for (uint32_t i = 0; i < operand_count(u, node); i++) {
      Value value = operand(u, node, i);
      Node definer = owner_of(u, value);
      uint64_t word = u->position[definer] < first ? value
                      : u->position[definer] < at  ? (uint64_t)u->mark[definer] << 32 | result_index(u, value)
                                                   : 0;
      sum += hash_step(is_swappable(form_of(u, node)) ? 0 : i + 1, word << 20 | word >> 44);
    }
    hash = hash_step(hash_step(hash, u->form[node]), sum);
  }
  return hash;
}

// The first two operands count alike, since they may be swapped.
IR_INLINE uint32_t expression_hash(const Unit *u, Node op, const Form *form, const Value *few) {
  uint32_t generation = u->link[op] + (form->traits & READS ? u->parent[op] * 0x9E3779B9U : 0);
  uint64_t hash = (uint64_t)(u->form[op] + few[2] * 0x2545F491U + few[3] * 0x27D4EB2FU + few[0] * few[1])
                      << 32 |
                  (generation * 0x85EBCA6BU + few[0] + few[1]);
  for (uint32_t i = FEW_OPERANDS; UNLIKELY(i < form->operand_count); i++)
    hash = hash_step(hash, operand(u, op, i));
  if (UNLIKELY(form->region_count)) hash = hash_of_body(u, op, hash);
  return (uint32_t)(hash * 0x9E3779B97F4A7C15ULL >> 32);
}

// In a table that outgrows the cache, the first slot to try follows the operands, which are mostly recent.
IR_INLINE uint32_t first_expression_slot(const Unit *u, Node op, uint32_t hash) {
  enum { MOST_CACHED_SLOTS = 1 << 17, NEARBY_SLOTS = 256 };
  if (LIKELY(u->table_mask < MOST_CACHED_SLOTS)) return hash - 1;
  Value newest = NONE;
  for (uint32_t i = 0; i < operand_count(u, op); i++) newest = MAXIMUM(newest, operand(u, op, i));
  return newest * 2 + hash % NEARBY_SLOTS;
}

// The nodes between the places `first` and `end` have their counterparts in `mark`.
IR_INLINE Value counterpart(const Unit *u, Value a, uint32_t first, uint32_t end) {
  if (first == end) return a;
  Node definer = u->definer[a];
  return u->position[definer] - first < end - first ? u->first_result[u->mark[definer]] + result_index(u, a)
                                                    : a;
}

IR_INLINE __attribute__((always_inline)) bool same_operands(const Unit *u, const Form *form, Node a, Node b,
                                                            uint32_t first, uint32_t end) {
  if (is_swappable(form) && counterpart(u, operand(u, a, 0), first, end) == operand(u, b, 1))
    return counterpart(u, operand(u, a, 1), first, end) == operand(u, b, 0);
  Use x = u->first_operand[a], y = u->first_operand[b], count = form->operand_count + form->successor_count;
  Value differs = 0;
  for (uint32_t done = 0; done < count && !differs; done += GROUP_SIZE)
    FOR_GROUP (i)
      differs |= counterpart(u, value_or_none(u, x + done + i, x + count), first, end) ^
                 value_or_none(u, y + done + i, y + count);
  return !differs;
}

// The order and the parents tell the tree.
IR_LOCAL __attribute__((noinline)) bool same_regions(Unit *u, Node a, Node b) {
  uint32_t first = u->position[a] + 1, end = end_of_body(u, a), other = u->position[b] + 1;
  uint32_t other_end = end_of_body(u, b);
  for (uint32_t at = first;; at++, other++) {
    while (at < end && is_erased(u, u->order[at])) at++;
    while (other < other_end && is_erased(u, u->order[other])) other++;
    if (at == end || other == other_end) {
      if (at != end || other != other_end) return false;
      break;
    }
    Node x = u->order[at], y = u->mark[x] = u->order[other];
    if (u->form[x] != u->form[y] || (u->parent[x] == a ? b : u->mark[u->parent[x]]) != u->parent[y])
      return false;
  }
  for (uint32_t at = first; at < end; at++) {
    Node x = u->order[at];
    if (!is_erased(u, x) && !same_operands(u, form_of(u, x), x, u->mark[x], first, end)) return false;
  }
  return true;
}

IR_INLINE __attribute__((always_inline)) bool same_expression_as(Unit *u, Node op, const Form *form,
                                                                 Node known) {
  return u->form[known] == u->form[op] && u->link[known] == u->link[op] &&
         (!(form->traits & READS) || u->parent[known] == u->parent[op]) &&
         same_operands(u, form, op, known, 0, 0) &&
         (LIKELY(!form->region_count) || (!is_erased(u, known) && same_regions(u, op, known))) &&
         have_same_result_types(u, op, known);
}

// For an op that comes earlier in the order.
IR_INLINE bool dominates(const Unit *u, Node earlier, Node op) {
  return u->position[op] < u->link[u->parent[earlier]];
}

IR_LOCAL __attribute__((noinline)) bool has_plain_regions(Unit *u, Node op) {
  FOR_CHILDREN (u, region, op)
    if (u->next[u->first_child[region]]) return false;
  return !has_trait(u, op, EFFECTS_OF_BODY) || !body_effects(u, op, ANY_EFFECT);
}

IR_INLINE bool is_candidate(Unit *u, Node op, const Form *form) {
  Traits excluded = WRITES | ALLOCATES | FREES | TERMINATOR | MAY_BE_TERMINATOR | SYMBOL;
  if (form->traits & excluded || !form->result_count) return false;
  return LIKELY(!(u->state[op] & (NODE_CYCLIC | NODE_STRUCTURE | NODE_CONTROLS))) ||
         (!(u->state[op] & (NODE_CYCLIC | NODE_STRUCTURE)) && has_plain_regions(u, op));
}

IR_LOCAL Node isolating_op(const Unit *u, Node block) {
  Node op = u->parent[u->parent[block]];
  while (op != ROOT && !has_trait(u, op, ISOLATED | MAY_BE_ISOLATED)) op = enclosing_op(u, op);
  return op;
}

// One lane's op.
typedef struct {
  Node op;
  const Form *form;
  bool is_open;  // A candidate that has not been merged.
  bool is_stale; // Its operands have changed since it was looked up.
  uint32_t hash;
  uint32_t slot, next_slot; // Of an equal op, or else an empty one; and the slot to try after that.
  Node known;               // What is in the slot.
  Operands seen;
} Lookup;

// Only in a tile can an op be merged into one that is merged in turn.
IR_INLINE __attribute__((always_inline)) Operands updated_operands(Unit *u, const Lookup *l) {
  return IS_ONE_LANE ? step_operands(u, l->op, l->form) : forward_operands(u, l->op, l->form);
}

IR_INLINE __attribute__((always_inline)) void look_up(Unit *u, Lookup *l) {
  l->next_slot = l->hash = expression_hash(u, l->op, l->form, l->seen.values);
  for (l->slot = first_expression_slot(u, l->op, l->hash);; l->slot = l->next_slot++) {
    l->known = u->table[l->slot & u->table_mask];
    if (!l->known || same_expression_as(u, l->op, l->form, l->known)) return;
  }
}

// What an op displaces is in a block that the order has left for good. Other lanes insert only other ops.
IR_INLINE void remember_expression(Unit *u, Lookup *l) {
  while (lane_exchange_if(&u->table[l->slot & u->table_mask], l->known, l->op) != l->known)
    l->slot = l->next_slot++;
}

// The first op in these lanes of the tile at `first` that equals this one, and that dominates it if it must.
IR_LOCAL Node equal_in_lanes(Unit *u, Node op, uint32_t first, LaneMask lanes, bool must_dominate) {
  for (; lanes; lanes &= lanes - 1) {
    Node other = u->order[first + first_lane(lanes)];
    if ((!must_dominate || dominates(u, other, op)) && same_expression_as(u, op, form_of(u, op), other))
      return other;
  }
  return NONE;
}

IR_INLINE void merge_into_equal(Unit *u, Node op, const Form *form, Node equal) {
  forward_value(u, result(u, op, 0), result(u, equal, 0));
  for (uint32_t i = 1; UNLIKELY(i < form->result_count); i++)
    forward_value(u, result(u, op, i), result(u, equal, i));
  u->state[op] |= NODE_ERASED | NODE_REPLACED;
  if (LIKELY(!form->region_count)) return;
  for (uint32_t at = u->position[op] + 1, end = end_of_body(u, op); at < end; at++)
    u->state[u->order[at]] |= NODE_ERASED;
}

// Gives the lanes whose ops were merged.
LANE_STEP LaneMask merge_tile(Unit *u, Lookup *lookup, uint32_t first) {
  PER_LANE(uint64_t, key);
  PER_LANE(LaneMask, peers);
  PER_LANE(Node, equal);
  LaneMask merged = 0, open = 0;
  FOR_LANES
    OWN(lookup).seen = updated_operands(u, &OWN(lookup));
  do {
    open = VOTE(OWN(lookup).is_open);
    FOR_LANES {
      if (OWN(lookup).is_open && OWN(lookup).is_stale) look_up(u, &OWN(lookup));
      OWN(key) = OWN(lookup).hash;
    }
    find_peers(key, peers);
    FOR_LANES {
      const Lookup *l = &OWN(lookup);
      LaneMask earlier = OWN(peers) & open & lanes_before(lane);
      OWN(equal) = !l->is_open                                 ? NONE
                   : l->known && dominates(u, l->known, l->op) ? l->known
                   : earlier ? equal_in_lanes(u, l->op, first, earlier, true)
                             : NONE;
    }
    LaneMask merging = VOTE(OWN(equal));
    if (!merging) break;
    FOR_LANES
      if (OWN(equal)) {
        merge_into_equal(u, OWN(lookup).op, OWN(lookup).form, OWN(equal));
        OWN(lookup).is_open = false;
      }
    barrier();
    merged |= merging;
  } while (!IS_ONE_LANE &&
           VOTE(OWN(lookup).is_stale =
                    !has_lane(merged, lane) && (OWN(lookup).seen = updated_operands(u, &OWN(lookup))).moved));
  FOR_LANES {
    LaneMask later = OWN(peers) & open & ~merged & ~(lanes_before(lane) << 1 | 1);
    if (OWN(lookup).is_open && !(later && equal_in_lanes(u, OWN(lookup).op, first, later, false)))
      remember_expression(u, &OWN(lookup));
  }
  barrier();
  return merged;
}

// A candidate with regions is compared once its body is final. Until then it waits on a stack, and no tile
// goes past its end.
LANE_FUNCTION void eliminate_common_subexpressions(Run *run) {
  Unit *u = run->unit;
  bool changed = u->has_dead_ops && erase_dead_ops(run);
  order_by_dominance(u);
  clear_node_table(u, u->order_count * 2);
  uint32_t *stack = u->queue, *ends = u->spare_order, depth = 0, clock = u->node_count, width = tile_width(u);
  LaneMask merged = 0;
  for (uint32_t first = ROOT + 1, end = u->order_count; first < end || depth;) {
    bool is_closing = first == end;
    uint32_t count = is_closing ? 1 : tile_size(width, end - first);
    PER_LANE(Lookup, lookup);
    FOR_LANES {
      Node node = lane >= count ? NONE : is_closing ? stack[depth] : u->order[first + lane];
      const Form *form = form_of(u, node);
      Lookup begun = {node, form,  is_closing ? node != NONE : is_candidate(u, node, form), true, 0, 0, 0,
                      NONE, ZEROED};
      OWN(lookup) = begun;
      if (UNLIKELY(form->opcode == OP_BLOCK)) u->mark[node] = isolating_op(u, node);
    }
    LaneMask opening = VOTE(!is_closing && OWN(lookup).is_open && OWN(lookup).form->region_count);
    if (UNLIKELY(opening)) {
      count = first_lane(opening) + 1;
      FOR_LANES {
        OWN(lookup).is_open &= lane + 1 < count;
        if (lane >= count) OWN(lookup).form = form_of(u, OWN(lookup).op = NONE);
      }
    }
    LaneMask writes = VOTE(OWN(lookup).form->traits & WRITES);
    FOR_LANES {
      Node op = OWN(lookup).op;
      if (OWN(lookup).is_open)
        u->link[op] =
            OWN(lookup).form->traits & READS ? clock + rank_in(writes, lane) : u->mark[u->parent[op]];
    }
    clock += count_lanes(writes);
    merged |= merge_tile(u, lookup, first);
    if (UNLIKELY(is_closing)) {
      end = ends[depth--];
      continue;
    }
    first += count;
    if (LIKELY(!opening)) continue;
    depth++;
    ON_LEADER {
      stack[depth] = u->order[first - 1];
      ends[depth] = end;
    }
    end = end_of_body(u, stack[depth]);
  }
  ON_LEADER {
    run->changed |= changed || merged;
    u->has_use_lists &= !merged;
  }
  if (!merged) return;
  compact_order(u);
  forward_early_uses(u);
  link_ops(u);
}
