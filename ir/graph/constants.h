// Constants are unique within a scope, and stand at the start of it. A scope is the entry block of the
// nearest region whose op is isolated or holds its constants.
#pragma once

#include "ir/graph/unit.h"
#include "ir/terms/dense.h"

// The form of a constant op, whose slot 0 holds the value.
IR_FUNCTION Term constant_form_as(Pool *pool, Opcode opcode, Term value, Term type);

// An `arith.constant`, or `ub.poison` for the poison attribute.
IR_FUNCTION Term constant_form(Pool *pool, Term value, Term type);

// The constant of this form in the scope of the insertion point, which is made if there is none. An edit.
IR_FUNCTION Value constant_from_form(Unit *u, Term form);

// For an integer, float or dense attribute.
IR_INLINE Value create_constant(Unit *u, Term value) {
  return constant_from_form(u, constant_form(u->pool, value, attribute_type(u->pool, value)));
}

// An integer of a scalar type, or a splat of a shaped one.
IR_FUNCTION Term integer_or_splat(Unit *u, Term type, int64_t value);

IR_INLINE Value create_integer(Unit *u, Term type, int64_t value) {
  return create_constant(u, integer_or_splat(u, type, value));
}

// Like constant_integer, but a splat counts too.
IR_FUNCTION bool constant_integer_or_splat(Unit *u, Value value, int64_t *integer);

IR_INLINE bool holds_constants(const Unit *u, Node op) {
  return op == ROOT || has_trait(u, op, ISOLATED | MAY_BE_ISOLATED | HOLDS_CONSTANTS);
}

IR_INLINE Node constant_scope(const Unit *u, Node block) {
  Node region = u->parent[block];
  while (!holds_constants(u, u->parent[region])) region = u->parent[u->parent[u->parent[region]]];
  return u->first_child[region];
}

// The table has a chain of constants in each bucket, newest first. They have no operands, so the chain runs
// through their `first_operand`.
IR_INLINE Node *constant_bucket(const Unit *u, Node scope, Term form) {
  return &u->table[(uint32_t)hash_step(scope, (uint64_t)form << 20) & u->table_mask];
}

// The newest such constant in a chain, dead or alive, or NONE.
IR_INLINE Node find_constant(const Unit *u, Node chain, Node scope, Term form) {
  while (chain && !(u->form[chain] == form && u->parent[chain] == scope && u->state[chain] & NODE_LISTED))
    chain = u->first_operand[chain];
  return chain;
}

IR_INLINE void list_constant(Unit *u, Node constant) {
  u->state[constant] |= NODE_LISTED;
  u->first_operand[constant] =
      lane_exchange(constant_bucket(u, u->parent[constant], u->form[constant]), constant);
}
