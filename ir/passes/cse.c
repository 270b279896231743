// Replaces an op with an equal one that dominates it. An op that reads memory is equal to another only in
// the same block, with no write between them.
#include "ir/analysis/dominance.h"
#include "ir/graph/links.h"
#include "ir/passes/visit.h"

IR_LOCAL void erase_dead_ops(Run *run) {
  Unit *u = run->unit;
  FOR_NESTED (u, node, ROOT)
    if (is_op(u, node)) revisit(u, node);
  while (u->revisit_count) {
    Node op = u->revisits[--u->revisit_count];
    u->state[op] &= (uint16_t)~NODE_QUEUED;
    if (is_erased(u, op) || !is_dead(u, op)) continue;
    erase_node(u, op);
    run->changed = true;
  }
  u->has_dead_ops = false;
}

IR_INLINE bool is_swappable(const Form *form) {
  return form->traits & COMMUTATIVE && form->operand_count == 2;
}

IR_INLINE uint32_t expression_hash(Unit *u, Node op, const Form *form, uint32_t generation) {
  const Value *values = u->used_value + u->first_operand[op];
  uint64_t hash = (uint64_t)generation << 32 | u->form[op];
  if (is_swappable(form))
    hash = hash * 0x9E3779B97F4A7C15ULL + ((uint64_t)(values[0] + values[1]) << 32 | (values[0] ^ values[1]));
  else
    for (uint32_t i = 0; i < form->operand_count; i++) hash = hash * 0x9E3779B97F4A7C15ULL + values[i];
  for (Node node = UNLIKELY(form->region_count) ? u->first_child[op] : NONE; node;
       node = walk_next(u, node, op))
    hash = hash_step(hash, u->form[node]);
  return (uint32_t)hash_step(hash, 0);
}

// In a table that outgrows the cache, the first slot to try follows the operands, which are mostly recent.
IR_INLINE uint32_t first_expression_slot(const Unit *u, Node op, uint32_t hash) {
  enum { MOST_CACHED_SLOTS = 1 << 17, NEARBY_SLOTS = 256 };
  if (LIKELY(u->table_mask < MOST_CACHED_SLOTS)) return hash - 1;
  Value newest = NONE;
  for (uint32_t i = 0; i < operand_count(u, op); i++) newest = MAXIMUM(newest, operand(u, op, i));
  return newest * 2 + hash % NEARBY_SLOTS;
}

// `a` lies inside `root`, whose nodes have their counterparts in `mark`.
IR_INLINE Value counterpart(Unit *u, Value a, Node root) {
  Node definer = u->definer[a];
  return root && definer != root && is_inside(u, definer, root)
             ? u->first_result[u->mark[definer]] + result_index(u, a)
             : a;
}

IR_INLINE __attribute__((always_inline)) bool same_operands(Unit *u, const Form *form, Node a, Node b,
                                                            Node root) {
  if (is_swappable(form) && counterpart(u, operand(u, a, 0), root) == operand(u, b, 1))
    return counterpart(u, operand(u, a, 1), root) == operand(u, b, 0);
  for (uint32_t i = 0; i < form->operand_count + form->successor_count; i++)
    if (counterpart(u, operand(u, a, i), root) != operand(u, b, i)) return false;
  return true;
}

IR_LOCAL bool same_regions(Unit *u, Node a, Node b) {

  for (Node x = u->first_child[a], y = u->first_child[b]; x || y;
       x = walk_next(u, x, a), y = walk_next(u, y, b)) {
    if (u->form[x] != u->form[y] || !u->first_child[x] != !u->first_child[y] || !u->next[x] != !u->next[y])
      return false;
    u->mark[x] = y;
  }
  FOR_NESTED (u, x, a)
    if (!same_operands(u, form_of(u, x), x, u->mark[x], a)) return false;
  return true;
}

IR_LOCAL bool has_plain_regions(Unit *u, Node op) {
  FOR_CHILDREN (u, region, op)
    if (u->next[u->first_child[region]]) return false;
  return !has_trait(u, op, EFFECTS_OF_BODY) || !body_effects(u, op, ANY_EFFECT);
}

IR_INLINE bool is_candidate(Unit *u, Node op, const Form *form) {
  Traits excluded = WRITES | ALLOCATES | FREES | TERMINATOR | MAY_BE_TERMINATOR | SYMBOL;
  return !(form->traits & excluded) && form->result_count && !(u->state[op] & NODE_CYCLIC) &&
         (LIKELY(!form->region_count) || has_plain_regions(u, op));
}

// The nearest op that values from outside must not enter.
IR_LOCAL Node isolating_op(Unit *u, Node op) {
  do op = enclosing_op(u, op);
  while (op != ROOT && !has_trait(u, op, ISOLATED | MAY_BE_ISOLATED));
  return op;
}

// The slot of an op that equals this one, or else an empty slot. Each has its generation in `link`.
IR_INLINE Node *expression_slot(Unit *u, Node op, const Form *form) {
  uint32_t generation = u->link[op];
  Node block = form->traits & READS ? u->parent[op] : NONE;
  uint32_t hash = expression_hash(u, op, form, generation + block * 0x9E3779B9U);
  for (uint32_t slot = first_expression_slot(u, op, hash);; slot = hash++) {
    Node *entry = &u->table[slot & u->table_mask], known = *entry;
    if (!known ||
        (u->form[known] == u->form[op] && u->link[known] == generation &&
         (!block || u->parent[known] == block) && !is_erased(u, known) &&
         same_operands(u, form, op, known, NONE) &&
         (LIKELY(!form->region_count) || same_regions(u, op, known)) && have_same_result_types(u, op, known)))
      return entry;
  }
}

// Ops can be equal only within one generation. A pure op's is its isolating op. A reader's is a number past
// all nodes that changes at every write, and it must also be in the same block.
IR_FUNCTION void eliminate_common_subexpressions(Run *run) {
  Unit *u = run->unit;
  if (u->has_dead_ops) erase_dead_ops(run);
  clear_bytes(u->table, ((size_t)u->table_mask + 1) * 4);
  uint32_t clock = u->node_count;
  Node block = NONE, scope = NONE;
  for (Node op = begin_dominance_walk(u); op; op = next_in_dominance_walk(u, op)) {
    const Form *form = form_of(u, op);
    if (!is_candidate(u, op, form)) {
      clock += !!(form->traits & WRITES);
      continue;
    }
    if (UNLIKELY(u->parent[op] != block)) {
      block = u->parent[op];
      scope = isolating_op(u, op);
    }
    u->link[op] = form->traits & READS ? clock : scope;
    Node *entry = expression_slot(u, op, form), known = *entry;
    if (!known || !(u->state[u->parent[known]] & NODE_OPEN)) {
      *entry = op; // A block that the walk has closed never opens again.
      continue;
    }
    UNLIKELY(form->region_count | form->successor_count) ? replace_op_with_op(u, op, known)
                                                         : merge_into_equal(u, op, form, known);
    run->changed = true;
  }
}
