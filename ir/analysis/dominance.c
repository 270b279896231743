#include "ir/analysis/dominance.h"

// Semi-NCA (Georgiadis, 2005), over blocks numbered from 1 in depth-first order.
typedef struct {
  Node block;
  uint32_t parent, ancestor, label, semi, dominator;
  uint32_t next_successor;
  uint32_t last_edge;     // That leads to it.
  uint32_t last_in_order; // The end of this vertex's subtree in the pre-order built so far.
} DominatorVertex;

// One that is not in the depth-first tree. They are numbered from 1.
typedef struct {
  uint32_t from, earlier; // The second leads to the same vertex.
} DominatorEdge;

// Leaves each reachable block's number in `mark`, and gives their count.
IR_LOCAL uint32_t number_depth_first(Unit *u, Node region, DominatorVertex *vertices, DominatorEdge *edges) {
  uint32_t count = 0, at = 0, edge_count = 0;
  for (Node block = u->first_child[region];;) {
    if (u->mark[block]) {
      DominatorEdge edge = {at, vertices[u->mark[block]].last_edge};
      edges[vertices[u->mark[block]].last_edge = ++edge_count] = edge;
    } else {
      u->mark[block] = ++count;
      DominatorVertex vertex = {block, at, at, count, at, at, 0, 0, count};
      vertices[at = count] = vertex;
    }
    while (at && vertices[at].next_successor == successor_count(u, last_child_of(u, vertices[at].block)))
      at = vertices[at].parent;
    if (!at) return count;
    block = successor(u, last_child_of(u, vertices[at].block), vertices[at].next_successor++);
  }
}

// The least semidominator on the path from `from` up through the vertices after `current`, halving the path.
IR_LOCAL uint32_t least_semidominator(DominatorVertex *vertices, uint32_t from, uint32_t current) {
  uint32_t least = from;
  for (uint32_t at = from; at > current; at = vertices[at].ancestor) {
    DominatorVertex *vertex = &vertices[at], *above = &vertices[vertex->ancestor];
    if (vertex->ancestor > current) {
      vertex->label = MINIMUM(vertex->label, above->label);
      vertex->ancestor = above->ancestor;
    }
    least = MINIMUM(least, vertex->label);
  }
  return least;
}

IR_FUNCTION void find_dominators(Unit *u, Arena *scratch, Node region) {
  Node entry = u->first_child[region];
  uint32_t count = 0;
  for (Node block = entry; block; block = u->next[block], count++) u->mark[block] = u->link[block] = NONE;
  if (count > 1) {
    size_t edge_count = 0;
    for (Node block = entry; block; block = u->next[block])
      edge_count += successor_count(u, last_child_of(u, block));
    DominatorVertex *vertices = NEW_ARRAY(scratch, DominatorVertex, count + 1);
    DominatorEdge *edges = NEW_ARRAY(scratch, DominatorEdge, edge_count + 1);
    count = number_depth_first(u, region, vertices, edges);
    for (uint32_t i = count; i > 1; i--) {
      for (uint32_t edge = vertices[i].last_edge; edge; edge = edges[edge].earlier) {
        uint32_t semi = least_semidominator(vertices, edges[edge].from, i);
        vertices[i].semi = MINIMUM(vertices[i].semi, semi);
      }
      vertices[i].label = vertices[i].semi;
    }
    for (uint32_t i = 2; i <= count; i++)
      while (vertices[i].dominator > vertices[i].semi)
        vertices[i].dominator = vertices[vertices[i].dominator].dominator;
    // Going backwards, each subtree is complete when it is spliced in just after its dominator.
    for (uint32_t i = count; i > 1; i--) {
      DominatorVertex *vertex = &vertices[i], *dominator = &vertices[vertex->dominator];
      if (!u->link[dominator->block]) dominator->last_in_order = vertex->last_in_order;
      u->link[vertices[vertex->last_in_order].block] = u->link[dominator->block];
      u->link[dominator->block] = vertex->block;
      u->mark[vertex->block] = dominator->block;
    }
  }
  if (entry) u->mark[entry] = region;
}

// Closes a block that the walk has finished, and gives the node to enter next, or else the region's op.
IR_LOCAL Node leave_block(Unit *u, Node block, bool *entering) {
  Node region = u->parent[block], next = u->link[block], stays_open = next ? u->mark[next] : region;
  for (; block != stays_open; block = u->mark[block]) u->state[block] &= ~(uint32_t)NODE_OPEN;
  if (!next) next = u->next[region];
  *entering = next;
  return next ? next : u->parent[region];
}

// Descends from a node to the first op that has nothing left inside it.
IR_LOCAL Node enter_node(Unit *u, Node node) {
  for (bool entering = true; entering;) {
    Node child = u->first_child[node];
    Opcode opcode = opcode_of(u, node);
    if (opcode == OP_BLOCK) {
      u->state[node] |= NODE_OPEN;
      node = child ? child : leave_block(u, node, &entering);
    } else if (opcode != OP_REGION) {
      entering = child;
      node = child ? child : node;
    } else if (child) {
      arena_reset(&u->scratch);
      find_dominators(u, &u->scratch, node);
      node = child;
    } else {
      entering = u->next[node];
      node = entering ? u->next[node] : u->parent[node];
    }
  }
  return node == ROOT ? NONE : node;
}

IR_FUNCTION Node begin_dominance_walk(Unit *u) { return enter_node(u, ROOT); }

IR_FUNCTION Node continue_dominance_walk(Unit *u, Node op) {
  Node next = u->next[op];

  bool entering = true;
  if (!next) next = leave_block(u, u->parent[op], &entering);
  return entering ? enter_node(u, next) : next == ROOT ? NONE : next;
}

IR_FUNCTION Use find_undominated_use(Unit *u) {
  for (Node op = begin_dominance_walk(u); op; op = next_in_dominance_walk(u, op)) {
    for (uint32_t i = 0; i < operand_count(u, op); i++) {
      Node definer = owner_of(u, operand(u, op, i)), block = is_op(u, definer) ? u->parent[definer] : definer;
      bool in_order = block == definer || u->state[definer] & NODE_PASSED || is_graph_block(u, block);
      if (!in_order || !(u->state[block] & NODE_OPEN)) return u->first_operand[op] + i;
    }
    u->state[op] |= NODE_PASSED;
  }
  return NONE;
}
