// The edges between the blocks of a region.
//
// Blocks become unreachable in the middle of a round, and among unreachable blocks a sole predecessor may
// depend on its successor. Merging those two would make a value use itself. So at the start of a round each
// block gets a rank, which stays in its `mark`: no block uses a value from one of higher rank. A block is
// merged only into one of lower rank, which keeps this true whether they are reachable or not.
#pragma once

#include "ir/graph/edit.h"
#include "ir/graph/slots/control.h"

typedef struct {
  Node block;
  Span values; // For its arguments.
} Edge;

// One for each successor of a known branch, in scratch. Edits to the op do not change them.
IR_FUNCTION Edge *edges_of(Unit *u, Node branch);

// Gives the draft of a known branch these edges. It keeps the operand that it chooses by.
IR_FUNCTION void draft_edges(Unit *u, Draft *draft, const Edge *edges, uint32_t count);

// Changes the edges of a known branch, but not their number.
IR_FUNCTION void set_edges(Unit *u, Node branch, const Edge *edges);

// The values that are not marked, in scratch.
IR_FUNCTION Span without_marked(Unit *u, Span values, const bool *marked);

// Ranks the blocks in reverse post-order, and gives whether it has erased any for being unreachable.
IR_FUNCTION bool rank_reachable_blocks(Unit *u, Node region);

IR_INLINE uint32_t block_rank(Unit *u, Node block) { return previous_of(u, block) ? u->mark[block] : 0; }

// The terminator that branches to a block, if exactly one edge leads there; otherwise NONE.
IR_INLINE Node sole_branch_to(Unit *u, Node block) {
  return has_one_use(u, label_of(u, block)) ? user_of(u, first_use_of(u, label_of(u, block))) : NONE;
}

// Updates a branch. Blocks that are thus found to be unreachable lose their own edges at once, so that
// constants flow through any number of joins in one round. They are erased after it.
IR_FUNCTION void redirect_branch(Unit *u, Node branch, const Draft *draft);

// The regions that have several blocks. The body may change the tree.
#define FOR_BRANCHING_REGIONS(u, region) \
  for (Node region = ROOT; (region = next_branching_region(u, region));)
IR_FUNCTION Node next_branching_region(const Unit *u, Node after);
