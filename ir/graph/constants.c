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

// Lists the constants that lead their scopes, for a pass that has not gathered them.
IR_LOCAL void list_leading_constants(Unit *u) {
  u->table_mask = u->table_capacity - 1;
  clear_bytes(u->table, (size_t)u->table_capacity * 4);
  FOR_NESTED (u, block, ROOT) {
    if (opcode_of(u, block) != OP_BLOCK || constant_scope(u, block) != block) continue;
    for (Node op = u->first_child[block]; is_plain_constant_form(form_of(u, op)); op = u->next[op])
      if (!find_constant(u, *constant_bucket(u, block, u->form[op]), block, u->form[op]))
        list_constant(u, op);
  }
  u->has_constant_table = true;
}

IR_FUNCTION Value constant_from_form(Unit *u, Term form) {
  REQUIRE(!u->probing);
  if (!u->has_constant_table) list_leading_constants(u);
  Node block = u->insertion_block, before = u->insertion_before, scope = constant_scope(u, block);
  Node constant = find_constant(u, *constant_bucket(u, scope, form), scope, form);
  if (!constant || is_erased(u, constant)) {
    bool needed_hoisting = u->constants_need_hoisting;
    insert_at_start(u, scope);
    constant = create_from_form(u, form, span(NULL, 0));
    list_constant(u, constant);
    u->insertion_block = block;
    u->insertion_before = before;
    u->constants_need_hoisting = needed_hoisting;
  } else if (u->first_child[scope] != constant && !has_trait(u, u->previous[constant], CONSTANT)) {
    // Some op has been put ahead of it, and may be the one that asks.
    if (before == constant) u->insertion_before = u->next[before];
    unlink_node(u, constant);
    link_node(u, constant, scope, u->first_child[scope]);
    u->is_edited = true;
  }
  // What is inserted from here on may use the constant, so it must not go ahead of it.
  while (block == scope && has_trait(u, u->insertion_before, CONSTANT))
    u->insertion_before = u->next[u->insertion_before];
  return result(u, constant, 0);
}
