// A hash only chooses among orders that are all valid, so a collision can hide a likeness but not invent one.
#include "host/engine/op_order.h"

#include "ir/analysis/effects.h"
#include "ir/analysis/facts.h"
#include "ir/graph/links.h"

typedef enum { FIXED, WAITING, NEEDED, OPEN, PLACED } Progress;

typedef struct {
  Unit *unit;
  uint64_t *hashes;  // Of what each node computes.
  uint8_t *progress; // Of each op.
  List ops, roots, stack;
} Sorting;

static int compare_words(uint64_t a, uint64_t b) { return (a > b) - (a < b); }

static uint64_t hash_of_form(const Unit *u, Node node) {
  return opcode_of(u, node) == OP_UNIT ? 0 : term_digest(u->pool, u->form[node]).low;
}

static uint64_t hash_of_value(const Sorting *s, Value value) {
  return hash_step(s->hashes[owner_of(s->unit, value)], result_index(s->unit, value) + 1);
}

static int compare_forms(const void *a, const void *b, void *unit) {
  return compare_words(hash_of_form(unit, *(const Node *)a), hash_of_form(unit, *(const Node *)b));
}

static int compare_ops(const void *a, const void *b, void *sorting) {
  const uint64_t *hashes = ((const Sorting *)sorting)->hashes;
  return compare_words(hashes[*(const Node *)a], hashes[*(const Node *)b]);
}

static int compare_values(const void *a, const void *b, void *sorting) {
  return compare_words(hash_of_value(sorting, *(const Value *)a), hash_of_value(sorting, *(const Value *)b));
}

static void relink(Unit *u, Node op, Node before) {
  if (op == before) return;
  unlink_node(u, op);
  link_node(u, op, u->parent[op], before);
  u->is_edited = true;
}

void sort_constants(Unit *u) {
  List constants = {0};
  for (Node node = ROOT + 1; node < u->node_count; node++)
    if (is_plain_constant(u, node)) list_add(&u->scratch, &constants, node);
  if (constants.count) qsort_r(constants.at, constants.count, sizeof(Node), compare_forms, u);
  for (uint32_t i = 0; i < constants.count; i++)
    relink(u, constants.at[i], u->first_child[u->parent[constants.at[i]]]);
}

static bool is_movable(Unit *u, Node op) {
  return opcode_of(u, op) != OP_UNIT && !has_trait(u, op, TRAITS_THAT_STAY) && !has_effect(u, op, ANY_EFFECT);
}

// Pushes the movable ops of the same block that `op` uses, also inside its regions, so that the first is on
// top.
static void push_dependences(Sorting *s, Node op) {
  Unit *u = s->unit;
  uint32_t bottom = s->stack.count;
  for (Node user = op; user; user = walk_next(u, user, op)) {
    uint32_t first = s->stack.count;
    for (uint32_t i = 0; i < operand_count(u, user); i++) {
      Node definer = owner_of(u, operand(u, user, i));
      if (u->parent[definer] == u->parent[op] && s->progress[definer] != FIXED)
        list_add(&u->scratch, &s->stack, operand(u, user, i));
    }
    if (has_trait(u, user, COMMUTATIVE) && s->stack.count > first)
      qsort_r(s->stack.at + first, s->stack.count - first, sizeof(Value), compare_values, s);
  }
  for (uint32_t low = bottom, high = s->stack.count; low < high; low++) {
    Node top = owner_of(u, s->stack.at[--high]), under = owner_of(u, s->stack.at[low]);
    s->stack.at[low] = top;
    s->stack.at[high] = under;
  }
}

// A chain of uses may be as long as the block, so this keeps a stack of its own.
static void place_after_dependences(Sorting *s, Node root) {
  const uint32_t expanded = 1U << 31;
  list_add(&s->unit->scratch, &s->stack, root);
  while (s->stack.count) {
    uint32_t entry = s->stack.at[--s->stack.count];
    Node op = entry & ~expanded;
    if (entry & expanded) {
      relink(s->unit, op, NONE);
      s->progress[op] = PLACED;
    } else if (s->progress[op] < OPEN) {
      s->progress[op] = OPEN;
      list_add(&s->unit->scratch, &s->stack, op | expanded);
      push_dependences(s, op);
    }
  }
}

static void sort_block(Sorting *s, Node block) {
  Unit *u = s->unit;
  s->ops.count = s->roots.count = 0;
  FOR_CHILDREN (u, op, block) {
    list_add(&u->scratch, &s->ops, op);
    push_dependences(s, op);
    while (s->stack.count) s->progress[s->stack.at[--s->stack.count]] = NEEDED;
  }
  if (!s->ops.count) return;
  Node last = s->ops.at[s->ops.count - 1];
  bool is_terminated = has_trait(u, last, TERMINATOR | MAY_BE_TERMINATOR);
  for (uint32_t i = 0; i < s->ops.count - is_terminated; i++)
    if (s->progress[s->ops.at[i]] == FIXED) place_after_dependences(s, s->ops.at[i]);
  for (uint32_t i = 0; i < s->ops.count; i++)
    if (s->progress[s->ops.at[i]] == WAITING) list_add(&u->scratch, &s->roots, s->ops.at[i]);
  if (s->roots.count) qsort_r(s->roots.at, s->roots.count, sizeof(Node), compare_ops, s);
  for (uint32_t i = 0; i < s->roots.count; i++) place_after_dependences(s, s->roots.at[i]);
  if (is_terminated) place_after_dependences(s, last);
}

// Sorts all inside the node, and gives a hash of that. `place` is a hash of where the node is, apart from the
// order of movable ops.
static uint64_t sort_inside(Sorting *s, Node node, uint64_t place) {
  Unit *u = s->unit;
  uint64_t sum = 0, fixed = 0;
  FOR_CHILDREN (u, child, node) {
    s->progress[child] = is_op(u, child) && is_movable(u, child) ? WAITING : FIXED;
    uint64_t hash = hash_of_form(u, child), operands = 0;
    if (s->progress[child] == FIXED) hash = hash_step(hash_step(hash, place), ++fixed);
    for (uint32_t i = 0; i < operand_count(u, child); i++)
      operands += hash_step(hash_of_value(s, operand(u, child, i)), has_trait(u, child, COMMUTATIVE) ? 0 : i);
    s->hashes[child] = hash = hash_step(hash, operands);
    if (u->first_child[child]) hash = hash_step(hash, sort_inside(s, child, hash_step(place, hash)));
    if (is_op(u, child)) s->hashes[child] = hash;
    sum += hash;
  }
  if (opcode_of(u, node) == OP_BLOCK) sort_block(s, node);
  return sum;
}

void sort_pure_ops(Unit *u) {
  Sorting sorting = {u, NEW_ZEROED(&u->scratch, uint64_t, u->node_count),
                     NEW_ZEROED(&u->scratch, uint8_t, u->node_count)};
  sort_inside(&sorting, ROOT, 0);
  sort_constants(u);
}
