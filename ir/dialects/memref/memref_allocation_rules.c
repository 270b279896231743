// Allocations, and the scopes that end the lives of those on the stack.
#include "ir/dialects/memref/casts.h"
#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/memref.h"

// alloc(4) : memref<?> -> cast(alloc() : memref<4>)
NATIVE(absorb_allocation_sizes) {
  Term type = result_type(u, op, 0);
  MixedList sizes = mixed_list(shape_of(u->pool, type), operand_group(u, op, ALLOCATION_SIZES));
  if (!absorb_constants(u, &sizes, 0)) return no_match();
  Draft draft = draft_of(u, op);
  set_draft_group(u, &draft, ALLOCATION_SIZES, sizes.values);
  return to_retyped_op(u, op, &draft, with_memref_shape(u->pool, type, sizes.numbers));
}

// m = alloc; store x, m; dealloc m -> nothing;  m = realloc old; store x, m; dealloc m -> dealloc old
NATIVE(erase_unread_allocation) {
  bool is_freed = false;
  FOR_USES (u, use, result(u, op, 0)) {
    Opcode user = opcode_of(u, user_of(u, use));
    if (user != OP_MEMREF_DEALLOC && (user != OP_MEMREF_STORE || !operand_index(u, use))) return no_match();
    is_freed |= user == OP_MEMREF_DEALLOC;
  }
  TAKE_TURN(u);
  if (is_freed && opcode_of(u, op) == OP_MEMREF_REALLOC) {
    Draft dealloc = new_draft(OP_MEMREF_DEALLOC);
    add_operand(u, &dealloc, operand(u, op, 0));
    create_op(u, &dealloc);
  }
  FOR_USES (u, use, result(u, op, 0)) erase_node(u, user_of(u, use));
  return erase_idle_op(u, op);
}

IR_LOCAL bool may_allocate_on_stack(const Unit *u, Node op) {
  if (has_trait(u, op, EFFECTS_OF_BODY) || !has_trait(u, op, ALLOCATES)) return false;
  Opcode opcode = opcode_of(u, op);
  return opcode != OP_MEMREF_ALLOC && opcode != OP_MEMREF_REALLOC && opcode != OP_GPU_ALLOC;
}

// Loops are allocation scopes too by their traits, but once lowered they free nothing between trips.
IR_LOCAL bool restores_stack(const Unit *u, Node op) {
  return opcode_of(u, op) == OP_MEMREF_ALLOCA_SCOPE || opcode_of(u, op) == OP_GPU_LAUNCH ||
         (has_trait(u, op, ALLOCATION_SCOPE) && has_trait(u, op, ISOLATED));
}

IR_LOCAL bool may_own_stack_memory(Unit *u, Node scope) {
  for (Node node = first_child_of(u, scope); node;) {
    if (may_allocate_on_stack(u, node)) return true;
    node = restores_stack(u, node) ? walk_past(u, node, scope) : walk_next(u, node, scope);
  }
  return false;
}

IR_LOCAL bool is_only_block(Unit *u, Node block) { return !previous_of(u, block) && !next_of(u, block); }

// Whether only a terminator follows the op in its region, so that nothing could outlive it there.
IR_LOCAL bool ends_its_region(Unit *u, Node op) {
  Node next = next_of(u, op);
  return next && !next_of(u, next) && has_trait(u, next, TERMINATOR | MAY_BE_TERMINATOR) &&
         is_only_block(u, parent_of(u, op));
}

// alloca_scope { body } -> body, if it allocates nothing or an outer scope ends just after it
NATIVE(inline_alloca_scope) {
  bool is_redundant = restores_stack(u, enclosing_op(u, op)) && ends_its_region(u, op);
  if (!is_redundant && may_own_stack_memory(u, op)) return no_match();
  TAKE_TURN(u);
  Node body = entry_block(u, op, 0), yield = last_child_of(u, body);
  inline_block(u, body, span(NULL, 0));
  replace_op(u, op, operands_of(u, yield));
  erase_node(u, yield);
  return rewritten();
}

// Whether no two runs of the op's regions are alive at once, so that they can share an allocation.
IR_LOCAL bool runs_can_share_memory(const Unit *u, Node op) {
  switch (opcode_of(u, op)) {
  case OP_SCF_IF:
  case OP_SCF_FOR:
  case OP_SCF_WHILE:
  case OP_SCF_INDEX_SWITCH:
  case OP_SCF_EXECUTE_REGION:
  case OP_AFFINE_IF:
  case OP_AFFINE_FOR:
  case OP_MEMREF_ALLOCA_SCOPE: return true;
  default: return false;
  }
}

// The op around an alloca_scope that stands directly in another scope, if all between end their regions.
IR_LOCAL Node outermost_unscoped_op(Unit *u, Node scope) {
  for (Node op = scope; ends_its_region(u, op);) {
    Node parent = enclosing_op(u, op);
    if (has_trait(u, parent, ALLOCATION_SCOPE)) return op != scope && restores_stack(u, parent) ? op : NONE;
    if (!runs_can_share_memory(u, parent)) break;
    op = parent;
  }
  return NONE;
}

// Once hoisted, an alloca runs even where a test would have skipped it, perhaps because it is too large.
IR_LOCAL bool is_small_alloca(const Unit *u, Node op) {
  enum { MOST_HOISTED_BYTES = 4096 };
  if (opcode_of(u, op) != OP_MEMREF_ALLOCA || operand_count(u, op)) return false;
  uint64_t bytes = static_memref_bytes(u->pool, result_type(u, op, 0));
  return bytes && bytes <= MOST_HOISTED_BYTES;
}

// if { alloca_scope { alloca; ... } } -> alloca; if { alloca_scope { ... } }, at the end of an outer scope
NATIVE(hoist_allocas) {
  Node above = outermost_unscoped_op(u, op);
  if (!above) return no_match();
  List allocas = ZEROED;
  for (Node node = first_child_of(u, op); node;) {
    if (is_small_alloca(u, node)) list_add(&u->scratch, &allocas, node);
    node =
        !is_op(u, node) || runs_can_share_memory(u, node) ? walk_next(u, node, op) : walk_past(u, node, op);
  }
  if (!allocas.count) return no_match();
  TAKE_TURN(u);
  for (uint32_t i = 0; i < allocas.count; i++) move_node(u, allocas.at[i], parent_of(u, above), above);
  return rewritten();
}
