#include "ir/graph/links.h"
#include "ir/graph/packed.h"

enum { FORMS_AHEAD = SPARE_ROWS_OF_COLUMN - 8 };

LANE_FUNCTION void copy_packed_columns(Unit *to, const Unit *from) {
  copy_words(to->form, from->form, from->node_count);
  copy_words(to->first_operand, from->first_operand, from->node_count);
  copy_words(to->first_result, from->first_result, from->node_count);
  copy_words(to->next, from->next, from->node_count);
  copy_words(to->first_child, from->first_child, from->node_count);
  copy_words(to->used_value, from->used_value, from->use_count);
  if (to->location) copy_words(to->location, from->location, from->node_count);
  barrier();
}

IR_INLINE void begin_unpacking(Unit *u) {
  u->state[NONE] = u->position[NONE] = 0;
  u->parent[NONE] = u->previous[NONE] = u->previous[ROOT] = u->order[NONE] = u->spare_order[NONE] = NONE;
  u->definer[NONE] = u->value_type[NONE] = u->value_constant[NONE] = u->new_value[NONE] = NONE;
  u->user[NONE] = u->used_value[NONE] = NONE;
  u->order_count = u->node_count;
  u->queue_count = 0;
  u->visited = u->insertion_block = u->insertion_before = u->last_branching_region = NONE;
  u->constants_need_hoisting = u->has_dead_ops = true;
  u->is_edited = u->is_in_dominance_order = u->has_use_lists = u->has_constant_table = false;
  u->is_taking_turns = u->probing = false;
}

// Rows are in pre-order, so a first child follows its parent, and a run of siblings that have no children is
// a run of rows. `starts` has the lanes at which such a run starts, and the parents before `first` are known.
IR_INLINE Node derive_parent(const Unit *u, Node node, Node first, LaneMask starts) {
  if (IS_ONE_LANE && LIKELY(u->next[node - 1] == node)) return u->parent[node - 1];
  for (; node >= first; node = u->previous[node]) {
    node = first + last_lane(starts & (lanes_before(node - first) << 1 | 1));
    if (u->first_child[node - 1] == node) return node - 1;
    if (IS_ONE_LANE) return u->parent[u->previous[node]];
  }
  return u->parent[node];
}

// The syntax of a few ops has their regions in another order than the ops have them, and so do the rows.
IR_LOCAL void link_shuffled_rows(Unit *u) {
  u->parent[ROOT] = NONE;
  for (Node node = ROOT; node < u->node_count; node++) {
    for (Node child = u->first_child[node]; child; child = u->next[child]) {
      u->parent[child] = node;
      u->previous[u->first_child[node]] = child;
    }
    if (u->form[node] == u->pool->region_form && u->next[u->first_child[node]])
      u->last_branching_region = node;
  }
  u->is_edited = true;
}

// What only the uses of a value tell: its type, and whether it may feed itself. Every cycle has a use that
// comes before its definition. In a region of several blocks only unreachable ones can hold a cycle.
IR_LOCAL void learn_from_uses(Unit *u) {
  for (Node op = ROOT; op < u->node_count; op++)
    for (uint32_t i = 0; i < operand_count(u, op); i++) {
      Value value = operand(u, op, i);
      if (!u->value_type[value]) u->value_type[value] = operand_type(u, op, i);
      Node definer = u->definer[value];
      if (u->flags & UNIT_HAS_EARLY_USES && is_op(u, definer) &&
          (definer >= op || is_inside(u, op, definer)) && is_inside(u, op, u->parent[definer]))
        u->state[definer] |= NODE_CYCLIC;
    }
}

// The forms of a tile are staged while the tile before it is worked on.
LANE_STEP void stage_forms(const Unit *u, uint32_t *staged, Node first) {
  FOR_LANES
    stage_word(staged, &u->form[IS_ONE_LANE ? first : MINIMUM(first + lane, u->node_count)]);
}

typedef struct {
  Unit view;
  Term staged[MAX_LANES];
} Unpacking;

LANE_FUNCTION void unpack_unit(Unit *u, uint32_t *workspace, const PackedUnit *packed, uint32_t growth) {
  PHASE_MEMORY(Unpacking, memory);
  Term *staged = memory->staged;
  ON_LEADER {
    view_packed(&memory->view, packed);
    lay_out_workspace(u, workspace, packed->size, growth);
    begin_unpacking(u);
  }
  uint32_t end = u->node_count;
  clear_words(u->form + end, FORMS_AHEAD);
  copy_packed_columns(u, &memory->view);
  stage_forms(u, staged, ROOT);
  LaneMask shuffled = 0;
  for (Node first = ROOT; first < end; first += LANES) {
    await_staged();
    FOR_LANES {
      Node node = first + lane;
      if (node >= end) continue;
      const Form *form = form_at(u->pool, staged[lane]);
      if (IS_ONE_LANE) prefetch_form(u->pool, u->form[node + FORMS_AHEAD]);
      u->state[node] = form->summary.first_state;
      u->order[node] = u->position[node] = node;
      describe_results(u, node, form);
      if (u->next[node]) u->previous[u->next[node]] = node;
    }
    LaneMask starts = VOTE(!lane || (first + lane < end && u->next[first + lane - 1] != first + lane));
    stage_forms(u, staged, first + LANES);
    shuffled |= VOTE(first + lane < end && u->first_child[first + lane] > first + lane + 1);
    if (UNLIKELY(shuffled)) continue;
    FOR_LANES {
      Node node = first + lane;
      if (node >= end) continue;
      Node parent = u->parent[node] = node == ROOT ? NONE : derive_parent(u, node, first, starts);
      if (u->next[node] || node == ROOT) continue;
      u->previous[parent + 1] = node;
      if (node != parent + 1 && u->form[parent] == u->pool->region_form)
        lane_maximum(&u->last_branching_region, parent);
    }
  }
  await_staged();
  ON_LEADER {
    if (shuffled) link_shuffled_rows(u);
    if (u->flags & (UNIT_HAS_EARLY_USES | UNIT_HAS_UNTYPED_VALUES)) learn_from_uses(u);
  }
}
