#include "ir/analysis/branches.h"
#include "ir/base/duplicates.h"
#include "ir/match/primitives.h"

// How far to look for a cycle of unconditional branches, which is left as it is.
enum { SPIN_HORIZON = 32 };

// As in mlir-opt, a branch that is rebuilt loses the attributes that are not its own.
IR_LOCAL Draft draft_of_branch(Unit *u, Node op) {
  Draft draft = draft_of(u, op);
  draft.parts.extra = NONE;
  return draft;
}

IR_LOCAL Outcome branch_along(Unit *u, Node op, Edge edge) {
  TAKE_TURN(u);
  Draft draft = new_draft(OP_CF_BR);
  draft_edges(u, &draft, &edge, 1);
  redirect_branch(u, op, &draft);
  return rewritten();
}

IR_LOCAL Outcome branch_to_successor(Unit *u, Node op, uint32_t index) {
  return branch_along(u, op, edges_of(u, op)[index]);
}

IR_LOCAL bool joins_its_predecessor(Unit *u, Node block) {
  Node branch = sole_branch_to(u, block);
  return opcode_of(u, branch) == OP_CF_BR && block_rank(u, parent_of(u, branch)) < block_rank(u, block);
}

// br ^b(x); ^b(a), with no other predecessor: ops(a) -> ops(x)
NATIVE(absorb_successor) {
  Node block = successor(u, op, 0);
  // A chain is merged from its head, so that each op moves once.
  if (!joins_its_predecessor(u, block) || joins_its_predecessor(u, parent_of(u, op))) return no_match();
  TAKE_TURN(u);
  Span values = edges_of(u, op)->values;
  erase_node(u, op);
  inline_block(u, block, values);
  return rewritten();
}

// Whether a block does nothing but branch to another, and no other block sees its arguments.
IR_LOCAL bool only_forwards(Unit *u, Node block) {
  Node branch = first_child_of(u, block);
  if (opcode_of(u, branch) != OP_CF_BR || successor(u, branch, 0) == block) return false;
  for (uint32_t i = 0; i < result_count(u, block); i++)
    FOR_USES (u, use, result(u, block, i))
      if (user_of(u, use) != branch) return false;
  return true;
}

IR_LOCAL Node unconditional_successor(Unit *u, Node block) {
  Node branch = block ? last_child_of(u, block) : NONE;
  return opcode_of(u, branch) == OP_CF_BR ? successor(u, branch, 0) : NONE;
}

IR_LOCAL bool leads_to_spin(Unit *u, Node block) {
  Node ahead = block;
  for (uint32_t step = 0; step < SPIN_HORIZON; step++) {
    block = unconditional_successor(u, block);
    ahead = unconditional_successor(u, unconditional_successor(u, ahead));
    if (!ahead || ahead == block) return ahead;
  }
  return false;
}

IR_LOCAL bool can_skip_block(Unit *u, Node block) {
  return only_forwards(u, block) && !leads_to_spin(u, block);
}

// Where an edge to a block that only forwards goes on to.
IR_LOCAL Edge forwarded_edge(Unit *u, Edge edge) {
  Node branch = first_child_of(u, edge.block);
  List values = list_copy(&u->scratch, operands_of(u, branch));
  for (uint32_t i = 0; i < values.count; i++)
    if (owner_of(u, values.at[i]) == edge.block) values.at[i] = edge.values.at[result_index(u, values.at[i])];
  Edge onward = {successor(u, branch, 0), list_span(values)};
  return onward;
}

// Points each block in a chain of forwarding blocks at its end, so that it is followed once. A chain that
// bites its own tail ends in a block that branches to itself.
IR_LOCAL void shorten_chain(Unit *u, Node block) {
  List chain = ZEROED;
  for (; !(u->state[block] & NODE_OPEN) && only_forwards(u, block);
       block = unconditional_successor(u, block)) {
    u->state[block] |= NODE_OPEN;
    list_add(&u->scratch, &chain, block);
  }
  for (uint32_t i = chain.count; i--;) {
    u->state[chain.at[i]] &= ~(uint32_t)NODE_OPEN;
    if (i + 1 == chain.count) continue;
    Node branch = first_child_of(u, chain.at[i]);
    Edge onward = forwarded_edge(u, *edges_of(u, branch));
    set_edges(u, branch, &onward);
  }
}

// branch ^a(x); ^a(y): br ^b(y) -> branch ^b(x)
NATIVE(skip_forwarding_blocks) {
  uint32_t count = successor_count(u, op), first = 0;
  while (first < count && !can_skip_block(u, successor(u, op, first))) first++;
  if (first == count) return no_match();
  TAKE_TURN(u);
  Edge *edges = edges_of(u, op);
  for (uint32_t i = first; i < count; i++) {
    if (!can_skip_block(u, edges[i].block)) continue;
    shorten_chain(u, edges[i].block);
    edges[i] = forwarded_edge(u, edges[i]);
  }
  Draft draft = draft_of_branch(u, op);
  draft_edges(u, &draft, edges, count);
  redirect_branch(u, op, &draft);
  return rewritten();
}

// cond_br true, ^a, ^b -> br ^a
NATIVE(branch_on_constant) {
  int64_t condition = 0;
  return constant_integer(u, operand(u, op, 0), &condition) ? branch_to_successor(u, op, !condition)
                                                            : no_match();
}

// cond_br c, ^a(x), ^a(y) -> br ^a(select(c, x, y)), if x is y or ^a has no other predecessor
NATIVE(join_equal_successors) {
  if (successor(u, op, 0) != successor(u, op, 1)) return no_match();
  Edge *edges = edges_of(u, op);
  if (same_span(edges[0].values, edges[1].values)) return branch_along(u, op, edges[0]);
  FOR_USES (u, use, label_of(u, edges[0].block))
    if (user_of(u, use) != op) return no_match();
  TAKE_TURN(u);
  List values = list_copy(&u->scratch, edges[0].values);
  for (uint32_t i = 0; i < values.count; i++)
    if (values.at[i] != edges[1].values.at[i])
      values.at[i] = create_value(u, OP_ARITH_SELECT, result_type(u, edges[0].block, i), NONE,
                                  operand(u, op, 0), values.at[i], edges[1].values.at[i]);
  edges[0].values = list_span(values);
  return branch_along(u, op, edges[0]);
}

// The branch of the same kind, on the same value, whose edge is the only way to this one; or NONE.
IR_LOCAL Node earlier_choice(Unit *u, Node op, uint32_t *taken) {
  Node block = parent_of(u, op), earlier = sole_branch_to(u, block);
  if (opcode_of(u, earlier) != opcode_of(u, op) || operand(u, earlier, 0) != operand(u, op, 0)) return NONE;
  *taken = operand_index(u, first_use_of(u, label_of(u, block))) - operand_count(u, earlier);
  return earlier;
}

// cond_br c, ^a, ^b; ^a: cond_br c, ^x, ^y -> ^a: br ^x
NATIVE(repeat_earlier_choice) {
  uint32_t taken = 0;
  return earlier_choice(u, op, &taken) ? branch_to_successor(u, op, taken) : no_match();
}

// cond_br c, ^a, ^b; ^a, with no other predecessor: use(c) -> use(true)
NATIVE(propagate_branch_condition) {
  Value condition = operand(u, op, 0);
  if (has_one_use(u, condition)) return no_match();
  Outcome progress = no_match();
  for (uint32_t side = 0; side < 2; side++) {
    if (!sole_branch_to(u, successor(u, op, side))) continue;
    FOR_CHILDREN (u, user, successor(u, op, side))
      for (uint32_t i = 0; i < operand_count(u, user); i++) {
        if (operand(u, user, i) != condition) continue;
        TAKE_TURN(u);
        set_operand(u, user, i, create_integer(u, u->pool->i1_type, !side));
        progress = rewritten();
      }
  }
  return progress;
}

// cond_br c, ^a, ^b; ^a: unreachable -> br ^b
NATIVE(avoid_unreachable) {
  for (uint32_t side = 0; side < 2; side++)
    if (opcode_of(u, first_child_of(u, successor(u, op, side))) == OP_UB_UNREACHABLE)
      return branch_to_successor(u, op, !side);
  return no_match();
}

IR_LOCAL Term case_value(Unit *u, Node op, uint32_t successor_index) {
  return dense_element(u->pool, &u->scratch, attribute(u, op, SWITCH_CASE_VALUES), successor_index - 1);
}

IR_LOCAL Outcome branch_to_case(Unit *u, Node op, Term value) {
  for (uint32_t i = 1; i < successor_count(u, op); i++)
    if (case_value(u, op, i) == value) return branch_to_successor(u, op, i);
  return branch_to_successor(u, op, 0);
}

// Drops every case of a switch whose value is among these.
IR_LOCAL Outcome drop_cases(Unit *u, Node op, List values) {
  uint32_t unwanted = values.count, count = successor_count(u, op), kept = 1;
  if (!unwanted) return no_match();
  for (uint32_t i = 1; i < count; i++) list_add(&u->scratch, &values, case_value(u, op, i));
  Span row = list_span(values);
  const uint32_t *first = first_equal_columns(&u->scratch, &row, 1);
  Edge *edges = edges_of(u, op);
  for (uint32_t i = 1; i < count; i++)
    if (first[unwanted + i - 1] >= unwanted) {
      values.at[kept - 1] = values.at[unwanted + i - 1];
      edges[kept++] = edges[i];
    }
  if (kept == count) return no_match();
  TAKE_TURN(u);
  Draft draft = draft_of_branch(u, op);
  draft.parts.attributes[SWITCH_CASE_VALUES] =
      case_values_attribute(u->pool, &u->scratch, span(values.at, kept - 1));
  draft_edges(u, &draft, edges, kept);
  redirect_branch(u, op, &draft);
  return rewritten();
}

// switch x [default: ^a(y), 1: ^a(y)] -> switch x [default: ^a(y)]
NATIVE(drop_cases_like_default) {
  uint32_t count = successor_count(u, op);
  const Edge *edges = edges_of(u, op);
  List all = ZEROED, unwanted = ZEROED;
  for (uint32_t i = 1; i < count; i++) list_add(&u->scratch, &all, case_value(u, op, i));
  Span row = list_span(all);
  // Of several cases with one value, the first decides.
  const uint32_t *first = first_equal_columns(&u->scratch, &row, 1);
  for (uint32_t i = 1; i < count; i++)
    if (first[i - 1] == i - 1 && edges[i].block == edges[0].block &&
        same_span(edges[i].values, edges[0].values))
      list_add(&u->scratch, &unwanted, all.at[i - 1]);
  return drop_cases(u, op, unwanted);
}

// switch 1 [default: ^a, 1: ^b] -> br ^b
NATIVE(switch_on_constant) {
  Term flag = constant_of(u, operand(u, op, 0));
  return kind_of(u->pool, flag) == ATTRIBUTE_INTEGER ? branch_to_case(u, op, flag) : no_match();
}

// switch x [1: ^a]; ^a: switch x [1: ^b] -> ^a: br ^b
NATIVE(repeat_earlier_case) {
  uint32_t taken = 0;
  Node earlier = earlier_choice(u, op, &taken);
  return earlier && taken ? branch_to_case(u, op, case_value(u, earlier, taken)) : no_match();
}

// switch x [default: ^a, 1: ^b]; ^a: switch x [default: ^c, 1: ^d] -> ^a: switch x [default: ^c]
NATIVE(drop_excluded_cases) {
  uint32_t taken = 0;
  Node earlier = earlier_choice(u, op, &taken);
  if (!earlier || taken) return no_match();
  List excluded = ZEROED;
  for (uint32_t i = 1; i < successor_count(u, earlier); i++)
    list_add(&u->scratch, &excluded, case_value(u, earlier, i));
  return drop_cases(u, op, excluded);
}

NATIVE(branch_to_only_default) {
  return successor_count(u, op) == 1 ? branch_to_successor(u, op, 0) : no_match();
}
