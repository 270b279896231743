#include "ir/analysis/branches.h"

IR_FUNCTION Edge *edges_of(Unit *u, Node branch) {
  const Form *form = form_of(u, branch);
  Span operands = list_span(list_copy(&u->scratch, operands_of(u, branch)));
  Edge *edges = NEW_ARRAY(&u->scratch, Edge, form->successor_count);
  Segment passed = ZEROED;
  for (uint32_t i = 0; i < form->successor_count; i++) {
    passed = passed_segment(u->pool, form, i, passed);
    edges[i].block = successor(u, branch, i);
    edges[i].values = subspan(operands, passed.first, passed.count);
  }
  return edges;
}

IR_FUNCTION void draft_edges(Unit *u, Draft *draft, const Edge *edges, uint32_t count) {
  Opcode opcode = draft->parts.opcode;
  IntegerList sizes = ZEROED;
  draft->operands.count = !is_jump(opcode);
  draft->successors.count = 0;
  for (uint32_t i = 0; i < count; i++) {
    add_operands(u, draft, edges[i].values);
    list_add(&u->scratch, &draft->successors, edges[i].block);
    if (i) integers_add(&u->scratch, &sizes, edges[i].values.count);
  }
  if (is_jump(opcode)) return;
  int64_t groups[] = {1, edges[0].values.count, draft->operands.count - 1 - edges[0].values.count};
  draft->parts.attributes[SEGMENT_SIZES] =
      integers_attribute(u->pool, u->pool->i32_type, integers(groups, 3));
  if (is_switch(opcode))
    draft->parts.attributes[SWITCH_CASE_SIZES] =
        integers_attribute(u->pool, u->pool->i32_type, integers_of(sizes));
}

IR_FUNCTION void set_edges(Unit *u, Node branch, const Edge *edges) {
  Draft draft = draft_of(u, branch);
  draft_edges(u, &draft, edges, successor_count(u, branch));
  update_op(u, branch, &draft);
}

IR_FUNCTION Span without_marked(Unit *u, Span values, const bool *marked) {
  List kept = ZEROED;
  for (uint32_t i = 0; i < values.count; i++)
    if (!marked[i]) list_add(&u->scratch, &kept, values.at[i]);
  return list_span(kept);
}

IR_FUNCTION bool rank_reachable_blocks(Unit *u, Node region) {
  // Until a block is ranked, `mark` leads back along the depth-first path, and `link` counts the edges taken.
  uint32_t rank = 0;
  FOR_CHILDREN (u, block, region) {
    u->mark[block] = u->link[block] = 0;
    rank++;
  }
  Node at = u->first_child[region];
  for (u->mark[at] = region; at != region;) {
    Node branch = last_child_of(u, at), next = u->mark[at];
    if (u->link[at] == successor_count(u, branch))
      u->mark[at] = rank--;
    else if (u->mark[next = successor(u, branch, u->link[at]++)])
      continue;
    else
      u->mark[next] = at;
    at = next;
  }
  if (!rank) return false;
  FOR_CHILDREN (u, block, region)
    if (!u->mark[block]) erase_node(u, block);
  return true;
}

// The blocks that lead to this one, itself included, if all of them rank above it: then none is reachable.
// Otherwise none. Only in an irreducible graph can the search go past the first predecessors and yet fail.
IR_LOCAL Span stranded_blocks(Unit *u, Node start) {
  List blocks = ZEROED;
  bool is_stranded = true;
  list_add(&u->scratch, &blocks, start);
  u->state[start] |= NODE_OPEN;
  for (uint32_t i = 0; i < blocks.count && is_stranded; i++)
    FOR_USES (u, use, label_of(u, blocks.at[i])) {
      Node from = u->parent[user_of(u, use)];
      if (u->state[from] & NODE_OPEN) continue;
      is_stranded = block_rank(u, from) > block_rank(u, start);
      if (!is_stranded) break;
      list_add(&u->scratch, &blocks, from);
      u->state[from] |= NODE_OPEN;
    }
  for (uint32_t i = 0; i < blocks.count; i++) u->state[blocks.at[i]] &= ~(uint32_t)NODE_OPEN;
  return span(blocks.at, is_stranded ? blocks.count : 0);
}

// Notes the source and the target of each edge.
IR_LOCAL void note_edges(Unit *u, Node branch, List *edges) {
  for (uint32_t i = 0; i < successor_count(u, branch); i++) {
    list_add(&u->scratch, edges, u->parent[branch]);
    list_add(&u->scratch, edges, successor(u, branch, i));
  }
}

IR_LOCAL void cut_edges(Unit *u, Node block, List *dropped) {
  Node branch = last_child_of(u, block);
  if (!is_known_branch(opcode_of(u, branch))) return;
  note_edges(u, branch, dropped);
  Draft draft = new_draft(OP_UB_UNREACHABLE);
  update_op(u, branch, &draft);
}

IR_FUNCTION void redirect_branch(Unit *u, Node branch, const Draft *draft) {
  List dropped = ZEROED;
  note_edges(u, branch, &dropped);
  update_op(u, branch, draft);
  while (dropped.count) {
    Node target = dropped.at[--dropped.count], source = dropped.at[--dropped.count];
    if (block_rank(u, source) <= block_rank(u, target)) {
      Span stranded = stranded_blocks(u, target);
      for (uint32_t i = 0; i < stranded.count; i++) cut_edges(u, stranded.at[i], &dropped);
    }
    // Queues the branch that may now absorb the target.
    Node remaining = sole_branch_to(u, target);
    if (opcode_of(u, remaining) == OP_CF_BR) set_successor(u, remaining, 0, target);
  }
}

IR_FUNCTION Node next_branching_region(const Unit *u, Node after) {
  Term region_form = u->pool->region_form;
  for (Node node = after + 1; node <= u->last_branching_region; node++)
    if (u->form[node] == region_form && !is_erased(u, node) && u->next[u->first_child[node]]) return node;
  return NONE;
}
