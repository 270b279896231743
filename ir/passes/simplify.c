// An op is simplified once its parent and all that defines its operands are final: its operands are
// forwarded, and its rules are applied until none matches. Such a rule reads only what is final, and its
// result goes into the op's own rows and into new ones. So the ops can be taken in any order that respects
// their dependences, and the result is that of program order, which is the one that a single lane takes.
//
// A wavefront keeps a window of nodes that are not final. It screens them a tile at a time, which finishes
// those that no rule can match and collects those that are ready. It then rewrites the ready ones, one for
// each lane. These are independent, and mostly of a few kinds, so the lanes take the same paths.
#include "ir/graph/links.h"
#include "ir/passes/phases.h"

enum {
  WINDOW_SIZE = IS_ONE_LANE ? 1 : 256,
  SLOT_SHIFT = 16,
  READY_SLOT = 0xFFFF,
  FLAGS_OF_STATE = (1 << SLOT_SHIFT) - 1,
};

// What one lane finds out about a node in the window.
typedef struct {
  uint32_t state;
  LaneMask depends; // The lanes of this tile that hold its parent or a definer.
  bool is_blocked;  // By a node outside the tile.
  bool has_changed;
  bool is_orphan; // Its parent has been erased.
} Screening;

IR_INLINE void note_dependence(Screening *s, uint32_t state, uint32_t first_slot) {
  uint32_t lane = (state >> SLOT_SHIFT) - first_slot;
  if (IS_ONE_LANE || !(state & NODE_PENDING))
    s->has_changed |= (bool)(state & NODE_CHANGED);
  else if (lane < LANES)
    s->depends |= lane_bit(lane);
  else
    s->is_blocked = true;
}

IR_INLINE __attribute__((always_inline)) Screening screen_node(Unit *u, Node node, uint32_t first_slot) {
  Screening s = {u->state[node], 0, false, false, false};
  Node parent = u->parent[node];
  if (UNLIKELY((s.state | u->state[parent]) & NODE_ERASED)) {
    // A block that is replaced leaves its ops in the place of the op that held it.
    s.is_orphan = s.state & (NODE_ERASED | NODE_STRUCTURE) || !(u->state[parent] & NODE_REPLACED);
    if (s.is_orphan) return s;
    parent = u->parent[node] = u->parent[u->parent[u->parent[parent]]];
    s.state &= ~(uint32_t)NODE_SETTLED;
  }
  note_dependence(&s, u->state[parent], first_slot);
  for (Value *value = u->used_value + u->first_operand[node], *end = value + operand_count(u, node);
       value < end; value++) {
    uint32_t state = u->state[u->definer[*value]];
    while (state & NODE_REPLACED) {
      state = u->state[u->definer[ *value = u->new_value[*value]]];
      s.state &= ~(uint32_t)NODE_SETTLED;
    }
    note_dependence(&s, state, first_slot);
  }
  s.has_changed |= !(s.state & NODE_SETTLED);
  return s;
}

IR_INLINE uint32_t final_state(uint32_t state, bool has_changed) {
  return (state & FLAGS_OF_STATE & ~(uint32_t)(NODE_PENDING | NODE_CHANGED | NODE_HAD_TURN)) | NODE_SETTLED |
         (has_changed ? NODE_CHANGED : 0);
}

// Whether an op with regions is dead depends on its body, and every rule of a branch looks at other blocks.
IR_INLINE void finish_changed_op(Unit *u, Node op, uint32_t state, bool needs_turn) {
  const Form *form = form_of(u, op);
  needs_turn |= (bool)(form->region_count | form->successor_count);
  u->state[op] = final_state(state & ~(uint32_t)NODE_NEEDS_TURN, true) | (needs_turn ? NODE_NEEDS_TURN : 0);
}

// Adds the lanes that depend on any of these.
LANE_STEP LaneMask spread_to_dependents(LaneMask lanes, const Screening *screening) {
  for (LaneMask known = 0; !IS_ONE_LANE && known != lanes;) {
    known = lanes;
    lanes |= VOTE(OWN(screening).depends & known);
  }
  return lanes;
}

typedef struct {
  Node *waiting, *ready;
  uint32_t waiting_count, ready_count;
} OpWindow;

// Takes `count` nodes from `first` on, and puts those that must wait back at the start of the window. Each
// lane supposes that the nodes in the lanes before it will stay as they are, so that a whole chain of ops
// which no rule can match is finished at once.
LANE_STEP void screen_tile(Unit *u, OpWindow *window, uint32_t first, uint32_t count, bool with_rules) {
  PER_LANE(Node, node);
  PER_LANE(Screening, screening);
  FOR_LANES {
    Screening none = ZEROED;
    OWN(node) = lane < count ? window->waiting[first + lane] : NONE;
    OWN(screening) = lane < count ? screen_node(u, OWN(node), first) : none;
  }
  LaneMask orphans = VOTE(OWN(screening).is_orphan);
  LaneMask blocked = spread_to_dependents(VOTE(OWN(screening).is_blocked), screening);
  LaneMask changed = spread_to_dependents(VOTE(OWN(screening).has_changed) & ~blocked, screening);
  LaneMask busy = VOTE(with_rules && has_lane(changed & ~blocked, lane) && OWN(node) != ROOT &&
                       !successor_count(u, OWN(node)) && (IS_ONE_LANE || find_programs(u, OWN(node))));
  if (!IS_ONE_LANE && busy | orphans)
    blocked |= spread_to_dependents(VOTE(OWN(screening).depends & (busy | orphans)), screening);
  LaneMask ready = busy & ~blocked;
  FOR_LANES {
    if (lane >= count) continue;
    uint32_t state = OWN(screening).state & FLAGS_OF_STATE;
    if (has_lane(blocked, lane)) {
      uint32_t slot = window->waiting_count + rank_in(blocked, lane);
      u->state[window->waiting[slot] = OWN(node)] = state | slot << SLOT_SHIFT;
    } else if (has_lane(ready, lane)) {
      window->ready[window->ready_count + rank_in(ready, lane)] = OWN(node);
      if (!IS_ONE_LANE) u->state[OWN(node)] = state | (uint32_t)READY_SLOT << SLOT_SHIFT;
    } else if (UNLIKELY(has_lane(orphans, lane))) {
      u->state[OWN(node)] = final_state(state, true) | NODE_ERASED;
    } else if (has_lane(changed, lane)) {
      finish_changed_op(u, OWN(node), state, false);
    } else {
      u->state[OWN(node)] = final_state(state, false);
    }
  }
  barrier();
  window->waiting_count += count_lanes(blocked);
  window->ready_count += count_lanes(ready);
}

// One lane's work on a ready op, the root. The new ops that its rules describe are simplified before it, and
// attached to it. Those that wait, and then the root, are chained through `link`.
typedef struct {
  Node root, op;
  uint32_t steps; // Each rule counts one, and one more for each word of new ops.
} Rewriting;

// Other lanes may be asking for the same constant. Whichever makes its row, the least mark stands.
IR_LOCAL Value ask_for_constant(Unit *u, Node root, Term form, uint32_t step) {
  Node scope = u->link[u->parent[root]], *bucket = constant_bucket(u, scope, form), fresh = NONE;
  uint32_t mark = new_constant_mark(u->position[root], step);
  for (Node chain = read_published(bucket);;) {
    lane_fence();
    Node known = find_constant(u, chain, scope, form);
    if (known) {
      if (fresh) u->state[fresh] = NODE_ERASED;
      lane_minimum(&u->mark[known], mark);
      return result(u, known, 0);
    }
    if (!fresh) {
      fresh = create_row(u, form, scope, root);
      u->state[fresh] = NODE_LISTED;
      u->mark[fresh] = mark;
    }
    u->first_operand[fresh] = chain;
    lane_fence();
    Node seen = lane_exchange_if(bucket, chain, fresh);
    if (seen == chain) return result(u, u->queue[lane_add(&u->queue_count, 1)] = fresh, 0);
    chain = seen;
  }
}

IR_INLINE Value made_value(const Value *made, Value value) {
  return value & DESCRIBED_VALUE ? made[value & ~DESCRIBED_VALUE] : value;
}

// `words` are a form and its operands.
IR_INLINE void write_op(Unit *u, Node op, const uint32_t *words, const Value *made, uint32_t room) {
  uint32_t count = form_at(u->pool, *words)->operand_count;
  if (count > room) u->first_operand[op] = reserve_uses(u, count);
  u->form[op] = *words;
  Value *operands = u->used_value + u->first_operand[op];
  for (uint32_t i = 0; i < count; i++) operands[i] = made_value(made, words[1 + i]);
}

// Makes the new ops of a description, chained ahead of `rest`, and gives the head of that chain.
IR_LOCAL Node make_new_ops(Unit *u, Rewriting r, Outcome outcome, Value *made, Node rest) {
  Node head = rest, *tail = &head;
  for (uint32_t at = 0; at < outcome.payload; at += 1 + form_at(u->pool, outcome.words[at])->operand_count) {
    if (is_plain_constant_form(form_at(u->pool, outcome.words[at]))) {
      made[at] = ask_for_constant(u, r.root, outcome.words[at], r.steps + at);
      continue;
    }
    Node op = *tail = create_row(u, outcome.words[at], u->parent[r.root], r.root);
    write_op(u, op, outcome.words + at, made, 0);
    made[at] = result(u, op, 0);
    *(tail = &u->link[op]) = rest;
  }
  return head;
}

IR_INLINE void mark_replaced(Unit *u, Node node) {
  u->state[node] = final_state(u->state[node], true) | NODE_ERASED | NODE_REPLACED;
}

// The ops of the block have not been screened, and will find that they have moved. What the terminator gives
// may still be replaced in turn.
IR_LOCAL void dissolve_into_body(Unit *u, Node op, Outcome outcome) {
  Node block = outcome.payload, terminator = u->previous[u->first_child[block]];
  for (uint32_t i = 0; i < result_count(u, block); i++)
    forward_value(u, result(u, block, i), outcome.words[i]);
  for (uint32_t i = 0; i < result_count(u, op); i++)
    forward_value(u, result(u, op, i), operand(u, terminator, i));
  u->state[block] |= NODE_ERASED | NODE_REPLACED;
  u->state[terminator] |= NODE_ERASED;
}

// A long run of steps is left to the op's turn, where it may be found never to end.
IR_INLINE bool can_apply_now(const Unit *u, Rewriting r, Outcome outcome) {
  if (outcome.kind <= TO_CONSTANT) return r.steps < MOST_STEPS;
  if (outcome.kind == TO_BODY) return !holds_constants(u, r.op);
  if (outcome.kind > TO_BODY || r.steps + outcome.payload >= MOST_STEPS) return false;
  return outcome.kind == TO_VALUES || !form_at(u->pool, outcome.words[outcome.payload])->successor_count;
}

IR_INLINE Outcome simplifying_outcome(Run *run, Unit *u, Rewriting r) {
  *context_flag(u) = false;
  Match match = match_rules(u, &run->pass->rules, r.op);
  if (match.outcome.kind == NO_MATCH) return match.outcome;
  if (!can_apply_now(u, r, match.outcome)) return outcome(AWAITS_TURN, NONE);
  note_rewrite(run, r.op, &match);
  return in_place_if_possible(u, r.op, match.outcome);
}

// Gives the rewriting with the op to match next, which is NONE once the root is final.
IR_INLINE __attribute__((always_inline)) Rewriting apply_step(Unit *u, Rewriting r, Outcome outcome) {
  Node op = r.op, next = op == r.root ? NONE : u->link[op];
  Value made[MOST_STEPS];
  switch (outcome.kind) {
  case TO_CONSTANT:
    outcome.payload = ask_for_constant(u, r.root, outcome.payload, r.steps++); // Falls through.
  case TO_VALUE:
    forward_value(u, result(u, op, 0), outcome.payload);
    mark_replaced(u, op);
    break;
  case TO_BODY:
    dissolve_into_body(u, op, outcome);
    mark_replaced(u, op);
    break;
  case TO_VALUES:
    if (outcome.payload) next = make_new_ops(u, r, outcome, made, next);
    for (uint32_t i = 0; i < result_count(u, op); i++) {
      Value value = outcome.words[outcome.payload + i];
      if (value) forward_value(u, result(u, op, i), made_value(made, value));
    }
    mark_replaced(u, op);
    r.steps += outcome.payload + 1;
    break;
  case TO_FORM:
    next = outcome.payload ? make_new_ops(u, r, outcome, made, op) : op;
    write_op(u, op, outcome.words + outcome.payload, made, operand_count(u, op));
    r.steps += outcome.payload + 1;
    break;
  default:
    finish_changed_op(u, op, u->state[op], outcome.kind == AWAITS_TURN);
    if (op != r.root) attach_node(u, op, r.root);
  }
  if (next && next != op) forward_operands(u, next, form_of(u, next));
  r.op = next;
  return r;
}

// Matching and applying are steps apart, so a rule that strays into other ops finds them whole.
LANE_STEP LaneMask rewrite_ready_ops(Run *run, Unit *u, const Node *ops, uint32_t count) {
  PER_LANE(Rewriting, rewriting);
  PER_LANE(Outcome, found);
  LaneMask applied = 0;
  FOR_LANES {
    OWN(rewriting).root = OWN(rewriting).op = lane < count ? ops[lane] : NONE;
    OWN(rewriting).steps = 0;
  }
  do {
    ON_LEADER
      arena_reset(&u->scratch);
    FOR_LANES
      OWN(found) = OWN(rewriting).op ? simplifying_outcome(run, u, OWN(rewriting)) : no_match();
    applied |= VOTE(OWN(found).kind != NO_MATCH && OWN(found).kind != AWAITS_TURN);
    FOR_LANES
      if (OWN(rewriting).op) OWN(rewriting) = apply_step(u, OWN(rewriting), OWN(found));
  } while (VOTE(OWN(rewriting).op));
  return applied;
}

// A new constant has the location of the first op that asked for it, which is in the order from before the
// constants were gathered.
LANE_STEP void locate_new_constants(Unit *u) {
  FOR_EACH(i, 0, u->location ? u->queue_count : 0) {
    Node constant = u->queue[i];
    if (u->mark[constant] > CONSTANT_IS_HOISTED)
      u->location[constant] = u->location[u->spare_order[u->mark[constant] >> STEP_BITS]];
  }
}

LANE_FUNCTION bool simplify_ops(Run *run, bool with_rules) {
  SHARED Node waiting[WINDOW_SIZE], ready[WINDOW_SIZE];
  Unit *u = run->unit;
  OpWindow window = {waiting, ready, 0, 0};
  LaneMask applied = 0;
  ON_LEADER
    u->probing = true;
  uint32_t size = tile_width(u) == 1 ? 1 : (uint32_t)WINDOW_SIZE;
  for (uint32_t next = ROOT, end = u->order_count; next < end || window.waiting_count;) {
    uint32_t old = window.waiting_count, total = old + tile_size(size - old, end - next);
    FOR_EACH(slot, old, total) {
      Node node = waiting[slot] = u->order[next + slot - old];
      if (!IS_ONE_LANE) u->state[node] |= NODE_PENDING | slot << SLOT_SHIFT;
    }
    barrier();
    next += total - old;
    window.waiting_count = window.ready_count = 0;
    for (uint32_t first = 0; first < total; first += LANES)
      screen_tile(u, &window, first, tile_size(LANES, total - first), with_rules);
    for (uint32_t first = 0; first < window.ready_count; first += LANES)
      applied |= rewrite_ready_ops(run, u, ready + first, tile_size(LANES, window.ready_count - first));
  }
  locate_new_constants(u);
  ON_LEADER
    u->probing = false;
  return applied;
}
