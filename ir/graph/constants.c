#include "ir/graph/constants.h"

#include "ir/graph/edit.h"
#include "ir/graph/links.h"
#include "ir/terms/memo.h"

IR_FUNCTION Term constant_form_as(Pool *pool, Opcode opcode, Term value, Term type) {
  FormParts parts = form_parts(opcode);
  parts.result_types = span(&type, 1);
  parts.attributes[0] = value;
  return intern_form(pool, NULL, &parts);
}

// A number remembers the form of the constant that has its own type.
IR_FUNCTION Term constant_form(Pool *pool, Term value, Term type) {
  if (attribute_type(pool, value) != type || !type)
    return constant_form_as(pool, value == pool->poison_attribute ? OP_UB_POISON : OP_ARITH_CONSTANT, value,
                            type);
  Term known = memoized(pool, value);
  return known ? known : memoize(pool, value, constant_form_as(pool, OP_ARITH_CONSTANT, value, type));
}

IR_FUNCTION Term integer_or_splat(Unit *u, Term type, int64_t value) {
  Term scalar = integer_attribute(u->pool, &u->scratch, element_type(u->pool, type), value);
  return splat_attribute(u->pool, &u->scratch, type, scalar);
}

IR_FUNCTION bool constant_integer_or_splat(Unit *u, Value value, int64_t *integer) {
  Term constant = constant_of(u, value);
  return constant && small_integer(u->pool, scalar_or_splat(u->pool, &u->scratch, constant), integer);
}

IR_LOCAL Node constant_scope(const Unit *u, Node block) {
  for (;;) {
    Node region = u->parent[block], op = u->parent[region];
    if (op == ROOT || has_trait(u, op, ISOLATED | MAY_BE_ISOLATED | HOLDS_CONSTANTS))
      return u->first_child[region];
    block = u->parent[op];
  }
}

// The slot that holds this constant, dead or alive, or else an empty one.
IR_LOCAL Node *constant_slot(Unit *u, Node scope, Term form) {
  for (uint32_t slot = (uint32_t)hash_step(scope, (uint64_t)form << 20);; slot++) {
    Node *entry = &u->table[slot & u->table_mask];
    if (!*entry || (u->form[*entry] == form && u->parent[*entry] == scope)) return entry;
  }
}

IR_FUNCTION Value constant_from_form(Unit *u, Term form) {
  REQUIRE(!u->probing);
  Node block = u->insertion_block, before = u->insertion_before, scope = constant_scope(u, block);
  Node *entry = constant_slot(u, scope, form);
  if (!*entry || is_erased(u, *entry)) {
    bool needed_hoisting = u->constants_need_hoisting;
    insert_at_start(u, scope);
    *entry = create_from_form(u, form, span(NULL, 0));
    u->insertion_block = block;
    u->insertion_before = before;
    u->constants_need_hoisting = needed_hoisting;
  } else if (u->constants_need_hoisting && u->first_child[scope] != *entry &&
             !has_trait(u, u->previous[*entry], CONSTANT)) {
    // Some op has been put ahead of it, and may be the one that asks.
    if (before == *entry) u->insertion_before = u->next[before];
    unlink_node(u, *entry);
    link_node(u, *entry, scope, u->first_child[scope]);
  }
  // What is inserted from here on may use the constant, so it must not go ahead of it.
  while (block == scope && has_trait(u, u->insertion_before, CONSTANT))
    u->insertion_before = u->next[u->insertion_before];
  return result(u, *entry, 0);
}

// As in mlir-opt, the constants that already lead their scope keep their order, and each other goes first.
IR_FUNCTION void gather_constants(Unit *u, Span ops) {
  clear_bytes(u->table, ((size_t)u->table_mask + 1) * 4);
  Node block = NONE, scope = NONE;
  for (uint32_t i = 0; i < ops.count; i++) {
    Node op = ops.at[i];
    if (!is_plain_constant_form(form_of(u, op))) continue;
    if (u->parent[op] != block) scope = constant_scope(u, block = u->parent[op]);
    Node *entry = constant_slot(u, scope, u->form[op]);
    if (*entry) {
      if (!have_same_result_types(u, op, *entry)) continue;
      if (UNLIKELY(u->state[op] & NODE_STABLE || u->flags & UNIT_HAS_UNTYPED_VALUES))
        replace_op_with_op(u, op, *entry);
      else
        merge_into_equal(u, op, form_of(u, op),
                         *entry); // All ops are queued, and none of its users is stable.
      continue;
    }
    *entry = op;
    if (block == scope && (u->first_child[scope] == op || has_trait(u, u->previous[op], CONSTANT))) continue;
    unlink_node(u, op);
    link_node(u, op, scope, u->first_child[scope]);
  }
  u->constants_need_hoisting = false;
}
