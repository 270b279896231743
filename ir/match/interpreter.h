// Finds the rule that matches an op, by running the pool's table of compiled rules.
#pragma once

#include "ir/match/rule.h"
#include "ir/match/rule_table.h"

// The rules that a pass uses: all, or the folds, apart from the exceptions, which have a bit for each rule.
typedef struct {
  bool only_folds, has_none, has_exceptions;
  uint32_t exceptions[MAX_RULES / 32];
} RuleSelection;

IR_INLINE bool is_selected(const RuleSelection *selection, uint32_t rule, bool is_fold) {
  return (is_fold || !selection->only_folds) != (bool)(selection->exceptions[rule / 32] >> rule % 32 & 1);
}

typedef struct {
  Outcome outcome;
  uint32_t rule;
} Match;

IR_INLINE uint32_t key_of_operand(const Unit *u, Value value) {
  const Form *definer = form_of(u, owner_of(u, value));
  if (!(definer->traits & CONSTANT)) return definer->opcode;
  Term constant = constant_of(u, value);
  if (kind_of(u->pool, constant) != ATTRIBUTE_INTEGER)
    return is_poison(u, value) ? KEY_POISON : KEY_MAYBE_IDENTITY;
  return (uint64_t)integer_value(u->pool, constant) + 1 <= 2 ? KEY_MAYBE_IDENTITY : KEY_CONSTANT;
}

IR_INLINE uint32_t follow_branch(const TreeBranch *branch, uint32_t key) {
  if (!(branch->key_bits & bit_of_key(key))) return branch->otherwise;
  const uint32_t *cases = (const uint32_t *)(branch + 1), *end = cases + branch->case_count * 2;
  for (; cases < end; cases += 2)
    if (*cases == key) return cases[1];
  return branch->otherwise;
}

// The offsets of the programs that may match, up to a zero; or NULL if there are none. This reads only the
// forms of the op and of what defines its operands.
IR_INLINE const uint32_t *find_programs(const Unit *u, Node op) {
  const RuleTable *table = u->pool->rules;
  const Form *form = form_of(u, op);
  uint32_t tree = rules_of_opcode(table, form->opcode).tree;
  if (!tree && form->traits & COMMUTATIVE) tree = rules_of_opcode(table, ANY_COMMUTATIVE_OP).tree;
  if (!tree || u->state[op] & (NODE_CYCLIC | NODE_STRUCTURE)) return NULL;
  const uint32_t *node = table_words(table, tree);
  while (*node) {
    const TreeBranch *branch = (const TreeBranch *)node;
    uint32_t key = branch->operand <= form->operand_count
                       ? key_of_operand(u, operand(u, op, branch->operand - 1))
                       : (uint32_t)KEY_ANY;
    node = table_words(table, follow_branch(branch, key));
  }
  return node[1] ? node + 1 : NULL;
}

// Tries those programs in order, until one matches. While the unit is probing this edits nothing.
IR_FUNCTION Match match_programs(Unit *u, const RuleSelection *selection, Node op, const uint32_t *programs);

IR_INLINE Match match_rules(Unit *u, const RuleSelection *selection, Node op) {
  Match none = {no_match(), 0};
  const uint32_t *programs = selection->has_none ? NULL : find_programs(u, op);
  return programs ? match_programs(u, selection, op, programs) : none;
}
