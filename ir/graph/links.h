// The upkeep of a unit's derived columns, which phases and edits share. Rules use ir/graph/edit.h.
#pragma once

#include "ir/graph/operands.h"

// The `previous_use` of a list's head means nothing, so lanes can push onto one list at once.
IR_INLINE void link_use_before(Unit *u, Use use, Use first) {
  u->next_use[use] = first;
  if (!IR_ON_DEVICE || first) u->previous_use[first] = use;
}

// For one lane alone.
IR_INLINE void link_use(Unit *u, Use use, Value value) {
  link_use_before(u, use, u->first_use[value]);
  u->first_use[value] = use;
}

IR_INLINE void unlink_use(Unit *u, Use use) {
  Use next = u->next_use[use], previous = u->previous_use[use], *first = &u->first_use[u->used_value[use]];
  *(*first == use ? first : &u->next_use[previous]) = next;
  u->previous_use[next] = previous;
}

IR_INLINE void link_operands(Unit *u, Node node, const Form *form) {
  for (Use use = u->first_operand[node], end = use + form->operand_count + form->successor_count; use < end;
       use += GROUP_SIZE) {
    Value values[GROUP_SIZE];
    Use later[GROUP_SIZE];
    FOR_GROUP (i) values[i] = value_or_none(u, use + i, end);
    FOR_GROUP (i) later[i] = use + i < end ? lane_exchange(&u->first_use[values[i]], use + i) : NONE;
    FOR_GROUP (i)
      if (use + i < end) {
        u->user[use + i] = node;
        link_use_before(u, use + i, later[i]);
      }
  }
}

// Puts the list of one value's uses, which ends in `last`, before that of another.
IR_INLINE void splice_uses(Unit *u, Value from, Value to, Use last) {
  u->previous_use[u->next_use[last] = u->first_use[to]] = last;
  u->first_use[to] = u->first_use[from];
  u->first_use[from] = NONE;
}

// For a form whose opcode may be another.
IR_INLINE void change_form(Unit *u, Node op, Term form) {
  u->form[op] = form;
  u->state[op] = u->state[op] % NODE_CONTROLS | form_at(u->pool, form)->summary.first_state;
}

IR_INLINE uint32_t reserve_rows(Unit *u, uint32_t *used, uint32_t capacity, uint32_t count) {
  uint32_t first = lane_add(used, count);
  if (UNLIKELY((uint64_t)first + count > capacity)) unit_overflow(u);
  return first;
}

IR_INLINE Use reserve_uses(Unit *u, uint32_t count) {
  return reserve_rows(u, &u->use_count, u->use_capacity, count);
}

IR_INLINE void describe_value(Unit *u, Value value, Node definer, Term type, Term constant) {
  u->definer[value] = definer;
  u->value_type[value] = type;
  u->value_constant[value] = constant;
  u->new_value[value] = value;
}

IR_INLINE void describe_results(Unit *u, Node node, const Form *form) {
  Value first = u->first_result[node];
  Span types = form_result_types(form);
  Term constant = form->summary.literal;
  if (LIKELY(types.count == 1))
    describe_value(u, first, node, types.at[0], constant);
  else
    for (uint32_t i = 0; i < types.count; i++) describe_value(u, first + i, node, types.at[i], constant);
  if (form->opcode == OP_BLOCK) describe_value(u, first - 1, node, NONE, NONE);
}

// The node keeps its own `next` and `parent`, so that a walk which is at it can go on.
IR_INLINE void unlink_node(Unit *u, Node node) {
  Node parent = u->parent[node], next = u->next[node], previous = u->previous[node];
  if (u->first_child[parent] == node) {
    u->first_child[parent] = next;
    if (next) u->previous[next] = previous;
  } else {
    u->next[previous] = next;
    u->previous[next ? next : u->first_child[parent]] = previous;
  }
}

// `before` is a child of `parent`, or NONE for the end.
IR_INLINE void link_node(Unit *u, Node node, Node parent, Node before) {
  Node first = u->first_child[parent];
  u->parent[node] = parent;
  u->next[node] = before;
  if (!first) {
    u->first_child[parent] = u->previous[node] = node;
    return;
  }
  Node follower = before ? before : first, previous = u->previous[node] = u->previous[follower];
  u->previous[follower] = node;
  *(before == first ? &u->first_child[parent] : &u->next[previous]) = node;
}

IR_INLINE void reserve_results(Unit *u, Node node, const Form *form) {
  uint32_t labels = form->opcode == OP_BLOCK, count = form->result_count + labels;
  Value first = reserve_rows(u, &u->value_count, u->value_capacity, count);
  u->first_result[node] = first + labels;
  while (count--) u->first_use[first++] = NONE;
  describe_results(u, node, form);
}

// A row with no operands that is not yet among the children of its parent. It has the place and the location
// of `origin`. Lanes may make rows at once, so nothing may depend on the order of their numbers.
IR_INLINE Node create_row(Unit *u, Term form, Node parent, Node origin) {
  Node node = reserve_rows(u, &u->node_count, u->node_capacity, 1);
  u->form[node] = form;
  u->parent[node] = parent;
  u->first_operand[node] = u->first_child[node] = u->next[node] = u->previous[node] = NONE;
  u->position[node] = u->position[origin];
  if (u->location) u->location[node] = u->location[origin];
  u->state[node] = form_of(u, node)->summary.first_state;
  reserve_results(u, node, form_of(u, node));
  return node;
}

// A value whose type only its uses tell learns it from the value that it stands for.
IR_INLINE void pass_on_type(Unit *u, Value from, Value to) {
  REQUIRE(to && may_be_same_type(u->pool, u->value_type[from], u->value_type[to]));
  if (UNLIKELY(!u->value_type[to])) u->value_type[to] = u->value_type[from];
}

// How a phase replaces a value, without use lists. Its users find out with current_value.
IR_INLINE void forward_value(Unit *u, Value from, Value to) {
  if (UNLIKELY(u->value_type[from] != u->value_type[to])) pass_on_type(u, from, to);
  u->new_value[from] = to;
}
