// The upkeep of a unit's derived columns, which unpacking and editing share. Rules use ir/graph/edit.h.
#pragma once

#include "ir/graph/unit.h"

// Row NONE of `previous_use` takes the writes that an empty list would otherwise need a branch to avoid.
IR_INLINE void link_use(Unit *u, Use use, Value value) {
  Use first = u->first_use[value];
  u->next_use[use] = first;
  u->previous_use[first] = use;
  u->previous_use[use] = NONE;
  u->first_use[value] = use;
}

IR_INLINE void unlink_use(Unit *u, Use use) {
  Use next = u->next_use[use], previous = u->previous_use[use];
  *(previous ? &u->next_use[previous] : &u->first_use[u->used_value[use]]) = next;
  u->previous_use[next] = previous;
}

// Puts the list of one value's uses, which ends in `last`, before that of another.
IR_INLINE void splice_uses(Unit *u, Value from, Value to, Use last) {
  u->previous_use[u->next_use[last] = u->first_use[to]] = last;
  u->first_use[to] = u->first_use[from];
  u->first_use[from] = NONE;
}

IR_INLINE uint16_t first_state(const Form *form) {
  return form->opcode < OP_UNIT ? NODE_STRUCTURE | NODE_STABLE : 0;
}

IR_INLINE void describe_value(Unit *u, Value value, Node definer, Term type, Term constant) {
  u->definer[value] = definer;
  u->value_type[value] = type;
  u->value_constant[value] = constant;
}

IR_INLINE void describe_results(Unit *u, Node node, const Form *form) {
  Value first = u->first_result[node];
  Span types = form_result_types(form);
  Term constant = form->traits & LITERAL ? form_attribute(form, 0) : NONE;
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

IR_INLINE void revisit(Unit *u, Node op) {
  if (u->state[op] & (NODE_QUEUED | NODE_ERASED)) return;
  u->state[op] |= NODE_QUEUED;
  u->revisits[u->revisit_count++] = op;
}

// Erases an op without regions in favour of its equal, which keeps all its operands alive. Nothing is queued
// or unsettled: that is for the caller.
IR_INLINE __attribute__((always_inline)) void merge_into_equal(Unit *u, Node op, const Form *form,
                                                               Node equal) {
  for (Value from = u->first_result[op], to = u->first_result[equal], end = from + form->result_count;
       from < end; from++, to++) {
    Use last = NONE;
    for (Use use = u->first_use[from]; use; use = u->next_use[use]) u->used_value[last = use] = to;
    if (!last) continue;
    splice_uses(u, from, to, last);
    if (UNLIKELY(!u->value_type[to])) u->value_type[to] = u->value_type[from];
  }
  for (Use use = u->first_operand[op], end = use + form->operand_count; use < end; use++) unlink_use(u, use);
  unlink_node(u, op);
  u->state[op] |= NODE_ERASED;
}
