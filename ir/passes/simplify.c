// An op is simplified once its parent and all that defines its operands are final: its operands are
// forwarded, and its rules are applied until none matches. Such a rule reads only what is final, and its
// result goes into the op's own rows and into new ones. So the ops can be taken in any order that respects
// their dependences, and the result is that of program order, which is the one that a single lane takes.
//
// A wavefront keeps a window on the order. It screens the nodes in it that may have become ready, a tile at a
// time, which finishes those that no rule can match. It then rewrites the ready ones, one for each lane.
// These are independent, and mostly of a few kinds, so the lanes take the same paths.
#include "ir/graph/links.h"
#include "ir/passes/phases.h"

enum { WINDOW_SIZE = IS_ONE_LANE ? 1 : 512, SLOT_BITS = (WINDOW_SIZE - 1) << NODE_SLOT_SHIFT };

// An entry without these flags holds the slot of a node that it waits for.
enum {
  ENTRY_NUMBER = WINDOW_SIZE - 1,
  ENTRY_LISTED = 1 << 12, // Its number is its place in the list.
  ENTRY_READY = 1 << 13,
  ENTRY_FINAL = 1 << 14,
  ENTRY_MAY_MATCH = 1 << 15, // Beside the others: as things stand, its users should wait for its rules.
};

// The nodes from place `first` of the order to before `end`, each in the slot of its place modulo the size.
typedef struct {
  uint16_t *entries; // By slot.
  uint16_t *list;    // The slots to screen, in order; and then those that are ready.
  uint32_t first, end;
} OpWindow;

IR_INLINE Node node_in_slot(const Unit *u, const OpWindow *window, uint32_t slot) {
  return u->order[window->first + (slot - window->first) % WINDOW_SIZE];
}

// What one lane finds out about a node.
typedef struct {
  uint32_t state, inherited; // The second joins the states of the final nodes that it depends on.
  LaneMask depends;          // The lanes of this tile that hold its parent or a definer.
  uint32_t awaited;          // One more than the place in the window of the last such node outside the tile.
  bool is_orphan;            // Its parent has been erased.
  ProgramMask programs;      // That may match, as things stand.
} Screening;

IR_INLINE void note_dependence(Screening *s, const OpWindow *window, uint32_t state, uint32_t first_listed) {
  if (!(state & NODE_PENDING)) {
    s->inherited |= state;
    return;
  }
  uint32_t slot = (state & SLOT_BITS) >> NODE_SLOT_SHIFT, entry = window->entries[slot];
  if (entry & ENTRY_LISTED)
    s->depends |= lane_bit((entry & ENTRY_NUMBER) - first_listed);
  else
    s->awaited = MAXIMUM(s->awaited, (slot - window->first) % WINDOW_SIZE + 1);
}

// A block that is replaced leaves its ops in the place of the op that held it. Gives false if the node is
// gone.
IR_LOCAL __attribute__((noinline)) bool leave_erased_parent(Unit *u, Node node) {
  Node parent = u->parent[node];
  if (u->state[node] & (NODE_ERASED | NODE_STRUCTURE) || !(u->state[parent] & NODE_REPLACED)) return false;
  u->parent[node] = u->parent[u->parent[u->parent[parent]]];
  return true;
}

IR_INLINE __attribute__((always_inline)) Screening screen_node(Unit *u, const OpWindow *window, Node node,
                                                               uint32_t first_listed) {
  Screening s = {u->state[node], 0, 0, 0, false, 0};
  uint32_t parent_state = u->state[u->parent[node]];
  if (UNLIKELY((s.state | parent_state) & NODE_ERASED)) {
    if ((s.is_orphan = !leave_erased_parent(u, node))) return s;
    parent_state = u->state[u->parent[node]];
    s.state &= ~(uint32_t)NODE_SETTLED;
  }
  const Form *form = form_of(u, node);
  Operands seen = forward_operands(u, node, form);
  if (UNLIKELY(s.state & NODE_SETTLED) && seen.moved) s.state &= ~(uint32_t)NODE_SETTLED;
  if (IS_ONE_LANE || !((seen.all_states | parent_state) & NODE_PENDING)) {
    s.inherited = seen.all_states | parent_state;
  } else {
    note_dependence(&s, window, parent_state, first_listed);
    FOR_FEW_OPERANDS (i, form->operand_count) note_dependence(&s, window, seen.states[i], first_listed);
    for (Use use = u->first_operand[node] + FEW_OPERANDS, end = use - FEW_OPERANDS + form->operand_count;
         use < end; use += GROUP_SIZE) {
      uint32_t states[GROUP_SIZE];
      FOR_GROUP (i) states[i] = u->state[u->definer[value_or_none(u, use + i, end)]];
      FOR_GROUP (i) note_dependence(&s, window, states[i], first_listed);
    }
  }
  s.programs = find_programs(form, s.state, &seen);
  if (UNLIKELY(s.state & NODE_CONTROLS) && (form->successor_count || node == ROOT)) s.programs = 0;
  return s;
}

IR_INLINE uint32_t final_state(uint32_t state, bool has_changed) {
  return (state & ~(uint32_t)(SLOT_BITS | NODE_PENDING | NODE_CHANGED | NODE_HAD_TURN)) | NODE_SETTLED |
         (has_changed ? NODE_CHANGED : 0);
}

// Whether an op with regions is dead depends on its body, and every rule of a branch looks at other blocks.
IR_INLINE void finish_changed_op(Unit *u, Node op, uint32_t state, bool needs_turn) {
  u->state[op] = final_state(state & ~(uint32_t)NODE_NEEDS_TURN, true) |
                 (needs_turn || state & NODE_CONTROLS ? NODE_NEEDS_TURN : 0);
}

// Adds the lanes that depend on any of these.
LANE_STEP LaneMask spread_to_dependents(LaneMask lanes, const LaneMask *depends) {
  for (LaneMask known = 0; !IS_ONE_LANE && known != lanes;) {
    known = lanes;
    lanes |= VOTE(OWN(depends) & known);
  }
  return lanes;
}

// Lists the nodes whose wait is over, or will be if the listed nodes that no rule may match are final. This
// touches only LDS. Moves the window past the final nodes, and gives the length of the list.
LANE_STEP uint32_t list_woken_nodes(OpWindow *window) {
  uint32_t count = 0, first = window->first;
  window->first = window->end;
  for (; !IS_ONE_LANE && first < window->end; first += LANES) {
    PER_LANE(uint32_t, entry);
    PER_LANE(LaneMask, depends);
    PER_LANE(bool, wakes);
    FOR_LANES {
      OWN(entry) =
          first + lane < window->end ? window->entries[(first + lane) % WINDOW_SIZE] : (uint32_t)ENTRY_FINAL;
      uint32_t awaited =
          OWN(entry) & ENTRY_FINAL ? (uint32_t)ENTRY_MAY_MATCH : window->entries[OWN(entry) & ENTRY_NUMBER];
      uint32_t distance = (first + lane - OWN(entry)) % WINDOW_SIZE;
      OWN(wakes) = awaited & (ENTRY_FINAL | ENTRY_LISTED) && !(awaited & ENTRY_MAY_MATCH);
      OWN(depends) = distance <= lane && !(awaited & ENTRY_MAY_MATCH) ? lane_bit(lane - distance) : 0;
    }
    LaneMask waiting = VOTE(!(OWN(entry) & ENTRY_FINAL)),
             woken = spread_to_dependents(ballot(wakes), depends);
    if (waiting) window->first = MINIMUM(window->first, first + first_lane(waiting));
    FOR_LANES {
      if (!has_lane(woken, lane)) continue;
      uint32_t slot = (first + lane) % WINDOW_SIZE, place = count + rank_in(woken, lane);
      window->entries[slot] = (uint16_t)((OWN(entry) & ENTRY_MAY_MATCH) | ENTRY_LISTED | place);
      window->list[place] = (uint16_t)slot;
    }
    barrier();
    count += count_lanes(woken);
  }
  return count;
}

// Fills the window up to `size`, and adds the new nodes to the list. Gives its length.
LANE_STEP uint32_t admit_nodes(Unit *u, OpWindow *window, uint32_t size, uint32_t listed) {
  uint32_t old = window->end;
  window->end = window->first + tile_size(size, u->order_count - window->first);
  FOR_EACH (at, old, IS_ONE_LANE ? old : window->end) {
    u->state[u->order[at]] |= NODE_PENDING | at % WINDOW_SIZE << NODE_SLOT_SHIFT;
    window->entries[at % WINDOW_SIZE] = (uint16_t)(ENTRY_LISTED | (listed + at - old));
    window->list[listed + at - old] = (uint16_t)(at % WINDOW_SIZE);
  }
  barrier();
  return listed + window->end - old;
}

// Screens `count` nodes of the list from `first` on, and moves those that are ready to the place `ready` of
// the list, each with the mask of its programs in `link`. Gives their count. Each lane supposes that the
// nodes in the lanes before it will stay as they are, so that a whole chain of ops which no rule can match is
// finished at once.
LANE_STEP uint32_t screen_tile(Unit *u, OpWindow *window, uint32_t first, uint32_t count, uint32_t ready,
                               bool with_rules) {
  PER_LANE(uint32_t, slot);
  PER_LANE(Node, node);
  PER_LANE(Screening, screening);
  PER_LANE(LaneMask, depends);
  PER_LANE(ProgramMask, programs);
  FOR_LANES {
    Screening none = {NODE_SETTLED, 0, 0, 0, false, 0};
    OWN(slot) = !IS_ONE_LANE && lane < count ? window->list[first + lane] : 0;
    OWN(node) = lane < count ? node_in_slot(u, window, OWN(slot)) : NONE;
    OWN(screening) = lane < count ? screen_node(u, window, OWN(node), first) : none;
    OWN(depends) = OWN(screening).depends;
  }
  LaneMask orphans = VOTE(OWN(screening).is_orphan);
  LaneMask changed = spread_to_dependents(
      VOTE(!(OWN(screening).state & NODE_SETTLED) || OWN(screening).inherited & NODE_CHANGED), depends);
  FOR_LANES
    OWN(programs) = with_rules && has_lane(changed, lane) ? OWN(screening).programs : 0;
  LaneMask busy = VOTE(OWN(programs)), blocked = 0;
  if (!IS_ONE_LANE)
    blocked = spread_to_dependents(VOTE(OWN(screening).awaited || OWN(depends) & (busy | orphans)), depends);
  PER_LANE(uint32_t, entry);
  FOR_LANES {
    LaneMask awaited_lanes = OWN(depends) & (blocked | busy | orphans);
    OWN(entry) = !has_lane(blocked, lane) ? (uint32_t)(has_lane(busy, lane) ? ENTRY_READY : ENTRY_FINAL)
                 : awaited_lanes          ? window->list[first + last_lane(awaited_lanes)]
                                          : (window->first + OWN(screening).awaited - 1) % WINDOW_SIZE;
  }
  barrier();
  FOR_LANES {
    if (lane >= count) continue;
    uint32_t state = OWN(screening).state;
    if (!IS_ONE_LANE)
      window->entries[OWN(slot)] = (uint16_t)(OWN(entry) | (OWN(programs) ? ENTRY_MAY_MATCH : 0));
    if (has_lane(blocked, lane)) {
      u->state[OWN(node)] = state;
    } else if (OWN(programs)) {
      window->list[ready + rank_in(busy & ~blocked, lane)] = (uint16_t)OWN(slot);
      u->link[OWN(node)] = OWN(programs);
    } else if (UNLIKELY(has_lane(orphans, lane))) {
      u->state[OWN(node)] = final_state(state, true) | NODE_ERASED;
    } else if (has_lane(changed, lane)) {
      finish_changed_op(u, OWN(node), state, false);
    } else {
      u->state[OWN(node)] = final_state(state, false);
    }
  }
  barrier();
  return count_lanes(busy & ~blocked);
}

// One lane's work on a ready op, the root. The new ops that its rules describe are simplified before it, and
// attached to it. Those that wait, and then the root, are chained through `link`.
typedef struct {
  Node root, op;
  ProgramMask programs; // That may match `op`.
  uint32_t steps;       // Each rule counts one, and one more for each word of new ops.
} Rewriting;

// Other lanes may be asking for the same constant. Whichever makes its row, the least mark stands.
IR_LOCAL Value ask_for_constant(Unit *u, Node root, Term form, uint32_t step) {
  Node scope = u->link[u->parent[root]], *bucket = constant_bucket(u, scope, form), fresh = NONE;
  uint32_t mark = new_constant_mark(u->position[root], step);
  for (Node chain = read_published(bucket);;) {
    lane_fence();
    Node known = find_constant(u, chain, scope, form);
    if (known && (u->mark[known] > CONSTANT_IS_HOISTED || !is_made_anew(u->pool, form))) {
      if (fresh) u->state[fresh] = NODE_ERASED;
      lane_minimum(&u->mark[known], mark);
      return result(u, known, 0);
    }
    if (!fresh) {
      fresh = create_row(u, form, scope, root);
      u->state[fresh] |= NODE_LISTED;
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
  change_form(u, op, *words);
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

IR_INLINE __attribute__((always_inline)) Outcome simplifying_outcome(Run *run, Unit *u, Rewriting r) {
  *context_flag(u) = false;
  Match match = match_programs(u, &run->pass->rules, r.op, r.programs);
  if (match.outcome.kind == NO_MATCH) return match.outcome;
  if (!can_apply_now(u, r, match.outcome)) return outcome(AWAITS_TURN, NONE);
  note_rewrite(run, r.op, &match);
  return in_place_if_possible(u, r.op, match.outcome);
}

// Gives the op that comes next in the chain.
IR_INLINE Node finish_in_chain(Unit *u, Node op, Node root, bool needs_turn) {
  finish_changed_op(u, op, u->state[op], needs_turn);
  if (op == root) return NONE;
  Node next = u->link[op];
  attach_node(u, op, root);
  return next;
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
  default: next = finish_in_chain(u, op, r.root, outcome.kind == AWAITS_TURN);
  }
  for (; next; next = finish_in_chain(u, next, r.root, false)) {
    Operands seen = forward_operands(u, next, form_of(u, next));
    if ((r.programs = find_programs(form_of(u, next), u->state[next], &seen))) break;
  }
  r.op = next;
  return r;
}

// Matching and applying are steps apart, so a rule that strays into other ops finds them whole.
IR_LOCAL __attribute__((noinline)) LaneMask rewrite_ops(Run *run, Unit *u, const Node *root_of_lane) {
  PER_LANE(Rewriting, rewriting);
  PER_LANE(Outcome, found);
  LaneMask applied = 0;
  FOR_LANES {
    Node root = OWN(root_of_lane);
    Rewriting begun = {root, root, u->link[root], 0};
    OWN(rewriting) = begun;
  }
  do {
    ON_LEADER
      arena_reset(&u->scratch);
    FOR_LANES
      OWN(found) =
          IS_ONE_LANE || OWN(rewriting).op ? simplifying_outcome(run, u, OWN(rewriting)) : no_match();
    applied |= VOTE(OWN(found).kind != NO_MATCH && OWN(found).kind != AWAITS_TURN);
    FOR_LANES
      if (OWN(rewriting).op) OWN(rewriting) = apply_step(u, OWN(rewriting), OWN(found));
    notify_observer(run, STEP_ENDS, NONE, 0);
  } while (VOTE(OWN(rewriting).op));
  return applied;
}

LANE_STEP LaneMask rewrite_ready_ops(Run *run, Unit *u, OpWindow *window, uint32_t first, uint32_t count) {
  PER_LANE(Node, root);
  FOR_LANES {
    OWN(root) = lane < count ? node_in_slot(u, window, window->list[first + lane]) : NONE;
    if (!IS_ONE_LANE && OWN(root)) window->entries[window->list[first + lane]] = ENTRY_FINAL;
  }
  return rewrite_ops(run, u, root);
}

// A new constant has the location of the first op that asked for it, which is in the order from before the
// constants were gathered.
LANE_STEP void locate_new_constants(Unit *u) {
  FOR_EACH (i, 0, u->location ? u->queue_count : 0) {
    Node constant = u->queue[i];
    if (u->mark[constant] > CONSTANT_IS_HOISTED)
      u->location[constant] = u->location[u->spare_order[u->mark[constant] >> STEP_BITS]];
  }
}

LANE_FUNCTION bool simplify_ops(Run *run, bool with_rules) {
  typedef uint16_t TwoRows[2][WINDOW_SIZE];
  PHASE_MEMORY(TwoRows, rows);
  Unit *u = run->unit;
  OpWindow window = {(*rows)[0], (*rows)[1], ROOT, ROOT};
  LaneMask applied = 0;
  ON_LEADER
    u->probing = true;
  with_rules &= !run->pass->rules.has_none;
  for (uint32_t size = tile_width(u) == 1 ? 1 : (uint32_t)WINDOW_SIZE, end = u->order_count;;) {
    uint32_t listed = list_woken_nodes(&window), ready = 0;
    if (window.first == end) break;
    listed = admit_nodes(u, &window, size, listed);
    for (uint32_t first = 0; first < listed; first += LANES)
      ready += screen_tile(u, &window, first, tile_size(LANES, listed - first), ready, with_rules);
    for (uint32_t first = 0; first < ready; first += LANES)
      applied |= rewrite_ready_ops(run, u, &window, first, tile_size(LANES, ready - first));
  }
  locate_new_constants(u);
  ON_LEADER
    u->probing = false;
  return applied;
}
