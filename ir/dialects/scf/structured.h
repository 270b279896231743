// What the rules for ops with structured control flow share.
#pragma once

#include "ir/match/rewrites.h"

// The last op of the first block of a region, or NONE.
IR_INLINE Node terminator_in(Unit *u, Node op, uint32_t region) {
  return last_child_of(u, entry_block(u, op, region));
}

// Whether a block, which may be NONE, has nothing before its terminator.
IR_INLINE bool only_terminates(Unit *u, Node block) { return !next_of(u, first_child_of(u, block)); }

// For a value that the op's terminators can see: whether one of its regions defines it.
IR_INLINE bool is_defined_within(Unit *u, Value value, Node op) {
  Node owner = owner_of(u, value), block = is_op(u, owner) ? parent_of(u, owner) : owner;
  return parent_of(u, parent_of(u, block)) == op;
}

// As mlir-opt does when it builds an op anew. An edit.
IR_FUNCTION void drop_extra_attributes(Unit *u, Node op);

// Removes the marked operands, counting from `first`, of an op that has no segment sizes. An edit.
IR_FUNCTION void erase_operands(Unit *u, Node op, uint32_t first, const bool *marked);
