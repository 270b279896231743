// The ops that run one of their regions once: scf.if, scf.index_switch and scf.execute_region.
#include "ir/analysis/branches.h"
#include "ir/analysis/poison.h"
#include "ir/dialects/scf/structured.h"

enum { THEN_REGION, ELSE_REGION };

// c, if the value is xori(c, true); otherwise NONE.
IR_LOCAL Value negated_condition(Unit *u, Value value) {
  Node op = defined_by(u, value, OP_ARITH_XORI);
  int64_t mask = 0;
  return op && constant_integer(u, operand(u, op, 1), &mask) && mask ? operand(u, op, 0) : NONE;
}

// if (not c) a else b -> if c b else a
NATIVE(swap_negated_branches) {
  Value condition = negated_condition(u, operand(u, op, 0));
  if (!condition || !entry_block(u, op, ELSE_REGION)) return no_match();
  TAKE_TURN(u);
  set_operand(u, op, 0, condition);
  move_node(u, region_of(u, op, THEN_REGION), op, NONE);
  return rewritten();
}

IR_LOCAL bool is_rewritable_if(Unit *u, Node op) {
  return opcode_of(u, op) == OP_SCF_IF && !(u->state[op] & NODE_CYCLIC);
}

// Whether an op is an scf.if on this condition or on its negation.
IR_LOCAL bool tests_condition(Unit *u, Node op, Value condition) {
  if (!is_rewritable_if(u, op)) return false;
  Value own = operand(u, op, 0);
  return own == condition || negated_condition(u, own) == condition || negated_condition(u, condition) == own;
}

IR_LOCAL void create_yield(Unit *u, Span values) {
  Draft yield = new_draft(OP_SCF_YIELD);
  add_operands(u, &yield, values);
  create_op(u, &yield);
}

// Fills one region of `combined` from the ifs of a run. Each sees there what the earlier ones yield there.
IR_LOCAL void combine_branches(Unit *u, Node combined, uint32_t side, Span run) {
  Node region = region_of(u, combined, side), block = NONE;
  List yields = ZEROED, values = ZEROED;
  for (uint32_t i = 0; i < run.count; i++) {
    Node source = entry_block(u, run.at[i], side ^ (operand(u, run.at[i], 0) != operand(u, combined, 0)));
    list_add(&u->scratch, &yields, last_child_of(u, source));
    if (source && block) {
      insert_at_end(u, block);
      inline_block(u, source, span(NULL, 0));
    } else if (source) {
      move_node(u, block = source, region, NONE);
    }
  }
  for (uint32_t i = 0; i < run.count; i++) {
    if (!yields.at[i]) continue;
    for (uint32_t k = 0; k < result_count(u, run.at[i]); k++)
      FOR_USES (u, use, result(u, run.at[i], k))
        if (is_inside(u, user_of(u, use), region))
          set_operand(u, user_of(u, use), operand_index(u, use), operand(u, yields.at[i], k));
    list_extend(&u->scratch, &values, operands_of(u, yields.at[i]));
    erase_node(u, yields.at[i]);
  }
  if (!block) return;
  insert_at_end(u, block);
  create_yield(u, list_span(values));
}

// Growing one op again and again would take quadratic time. The next round combines the whole run at once.
IR_LOCAL bool has_grown_enough(Unit *u, Node op) {
  enum { LARGE = 128 };
  if (op < u->first_node_of_round) return false;
  uint32_t size = result_count(u, op);
  for (Node node = first_child_of(u, op); node && size < LARGE; node = walk_next(u, node, op)) size++;
  return size >= LARGE;
}

// if c {a} else {b}; if c {x} else {y} -> if c {a; x} else {b; y}, for a whole run of them
NATIVE(combine_adjacent_ifs) {
  Node first = previous_of(u, op);
  if (!is_rewritable_if(u, first) || !tests_condition(u, op, operand(u, first, 0)) ||
      has_grown_enough(u, first))
    return no_match();
  TAKE_TURN(u);
  Draft draft = draft_of(u, first);
  draft.parts.extra = NONE;
  List run = list_copy(&u->scratch, span(&first, 1));
  for (Node next = op; tests_condition(u, next, operand(u, first, 0)); next = next_of(u, next)) {
    list_add(&u->scratch, &run, next);
    list_extend(&u->scratch, &draft.result_types, result_types(u, next));
  }
  Node combined = create_op(u, &draft);
  combine_branches(u, combined, THEN_REGION, list_span(run));
  combine_branches(u, combined, ELSE_REGION, list_span(run));
  Span results = results_of(u, combined);
  for (uint32_t i = 0; i < run.count; i++) {
    uint32_t count = result_count(u, run.at[i]);
    replace_op(u, run.at[i], subspan(results, 0, count));
    results = span_from(results, count);
  }
  return rewritten();
}

// if a { if b {x} } -> if (a and b) {x}, where a result of the inner if has one value whichever test fails.
// The new if branches on b even where a is false, so b must not be poison there.
NATIVE(combine_nested_ifs) {
  Node block = entry_block(u, op, THEN_REGION), inner = first_child_of(u, block), yield = next_of(u, inner);
  if (!is_rewritable_if(u, inner) || next_of(u, yield) ||
      !only_terminates(u, entry_block(u, op, ELSE_REGION)) ||
      !only_terminates(u, entry_block(u, inner, ELSE_REGION)))
    return no_match();
  Span yielded = operands_of(u, yield), otherwise = operands_of(u, terminator_in(u, op, ELSE_REGION));
  for (uint32_t i = 0; i < yielded.count; i++)
    if (owner_of(u, yielded.at[i]) == inner &&
        operand(u, terminator_in(u, inner, ELSE_REGION), result_index(u, yielded.at[i])) != otherwise.at[i])
      return no_match();
  if (may_be_poison(u, operand(u, inner, 0))) return no_match();
  TAKE_TURN(u);
  Value outer = operand(u, op, 0);
  set_operand(u, op, 0,
              create_value(u, OP_ARITH_ANDI, u->pool->i1_type, NONE, outer, operand(u, inner, 0), NONE));
  for (uint32_t i = 0; i < yielded.count; i++)
    if (owner_of(u, yielded.at[i]) != inner)
      replace_value(u, result(u, op, i),
                    create_value(u, OP_ARITH_SELECT, result_type(u, op, i), NONE, outer, yielded.at[i],
                                 otherwise.at[i]));
  drop_extra_attributes(u, op);
  insert_before(u, inner);
  replace_op(u, inner, inline_body(u, entry_block(u, inner, THEN_REGION), span(NULL, 0)));
  return rewritten();
}

// if c { use(c) } else { use(c) } -> if c { use(true) } else { use(false) }
NATIVE(propagate_if_condition) {
  Value condition = operand(u, op, 0);
  if (constant_of(u, condition) || has_one_use(u, condition)) return no_match();
  Outcome progress = no_match();
  for (uint32_t side = THEN_REGION; side <= ELSE_REGION; side++) {
    Node region = region_of(u, op, side);
    FOR_NESTED (u, user, region)
      for (uint32_t i = 0; i < operand_count(u, user); i++) {
        if (operand(u, user, i) != condition) continue;
        TAKE_TURN(u);
        set_operand(u, user, i, create_integer(u, u->pool->i1_type, side == THEN_REGION));
        progress = rewritten();
      }
  }
  return progress;
}

// if c { yield x } else { yield y } -> select(c, x, y), for each result where both come from outside
NATIVE(select_outside_values) {
  uint32_t count = result_count(u, op);
  if (!count) return no_match();
  Node yields[] = {terminator_in(u, op, THEN_REGION), terminator_in(u, op, ELSE_REGION)};
  bool *selected = NEW_ARRAY(&u->scratch, bool, count), any = false;
  for (uint32_t i = 0; i < count; i++)
    any |= selected[i] = !is_defined_within(u, operand(u, yields[0], i), op) &&
                         !is_defined_within(u, operand(u, yields[1], i), op);
  if (!any) return no_match();
  TAKE_TURN(u);
  for (uint32_t i = 0; i < count; i++) {
    if (!selected[i]) continue;
    Value x = operand(u, yields[0], i), y = operand(u, yields[1], i);
    replace_value(
        u, result(u, op, i),
        x == y ? x : create_value(u, OP_ARITH_SELECT, result_type(u, op, i), NONE, operand(u, op, 0), x, y));
  }
  for (uint32_t side = THEN_REGION; side <= ELSE_REGION; side++) erase_operands(u, yields[side], 0, selected);
  erase_results(u, op, selected);
  drop_extra_attributes(u, op);
  return rewritten();
}

// if c {a} else {} -> if c {a}
NATIVE(erase_empty_else) {
  Node block = entry_block(u, op, ELSE_REGION);
  if (result_count(u, op) || !block || !only_terminates(u, block)) return no_match();
  TAKE_TURN(u);
  erase_node(u, block);
  // Queues the op again.
  set_operand(u, op, 0, operand(u, op, 0));
  return rewritten();
}

// if true {a} else {b} -> a
NATIVE(inline_constant_branch) {
  int64_t condition = 0;
  if (!constant_integer(u, operand(u, op, 0), &condition)) return no_match();
  Node block = entry_block(u, op, condition ? THEN_REGION : ELSE_REGION);
  return block ? to_body(u, block, span(NULL, 0)) : replace_with_values(u, op, span(NULL, 0));
}

// index_switch 1 case 1 {a} default {b} -> a
NATIVE(inline_constant_case) {
  int64_t flag = 0;
  if (!constant_integer(u, operand(u, op, 0), &flag)) return no_match();
  Integers cases = integers_slot(u, op, 0);
  uint32_t index = 0;
  while (index < cases.count && cases.at[index] != flag) index++;
  return to_body(u, entry_block(u, op, index < cases.count ? index + 1 : 0), span(NULL, 0));
}

IR_LOCAL bool forbids_inlining(Unit *u, Node execute_region) { return attribute(u, execute_region, 0); }

// execute_region { a; yield x } -> a; x
NATIVE(inline_single_block) {
  Node block = entry_block(u, op, 0);
  if (forbids_inlining(u, op) || next_of(u, block) || opcode_of(u, last_child_of(u, block)) != OP_SCF_YIELD)
    return no_match();
  return to_body(u, block, span(NULL, 0));
}

// Moves all that comes before an op, the block's arguments and predecessors too, to a new block, and gives
// that. Ops are visited from the top, so this moves each op once where moving the rest would move it many
// times.
IR_LOCAL Node split_off_head(Unit *u, Node op) {
  Node block = parent_of(u, op), head = create_block(u, parent_of(u, block), block, result_types(u, block));
  replace_value(u, label_of(u, block), label_of(u, head));
  for (uint32_t i = 0; i < result_count(u, block); i++)
    replace_value(u, result(u, block, i), result(u, head, i));
  while (first_child_of(u, block) != op) move_node(u, first_child_of(u, block), head, NONE);
  return head;
}

IR_LOCAL Draft draft_jump(Unit *u, Node block, Span values) {
  Draft draft = new_draft(OP_CF_BR);
  Edge edge = {block, values};
  draft_edges(u, &draft, &edge, 1);
  return draft;
}

// a; r = execute_region { ^b: ... yield x }; z -> a; br ^b; ^b: ... br ^c(x); ^c(r): z
NATIVE(inline_blocks) {
  Node parent = enclosing_op(u, op), region = region_of(u, op, 0);
  bool in_function = (form_of(u, parent)->traits & FUNCTION_TRAITS) == FUNCTION_TRAITS;
  if (forbids_inlining(u, op) || (!in_function && opcode_of(u, parent) != OP_SCF_EXECUTE_REGION))
    return no_match();
  FOR_CHILDREN (u, block, region)
    if (has_trait(u, last_child_of(u, block), FOREIGN) && !successor_count(u, last_child_of(u, block)))
      return no_match();
  TAKE_TURN(u);
  Node tail = parent_of(u, op);
  uint32_t rank = block_rank(u, tail);
  Node head = split_off_head(u, op);
  u->mark[head] = u->mark[tail] = rank;
  reset_results(u, tail, result_types(u, op));
  Draft entrance = draft_jump(u, first_child_of(u, region), span(NULL, 0));
  insert_at_end(u, head);
  create_op(u, &entrance);
  FOR_CHILDREN (u, block, region) {
    Node last = last_child_of(u, block);
    if (opcode_of(u, last) == OP_SCF_YIELD) {
      Draft leaving = draft_jump(u, tail, operands_of(u, last));
      update_op(u, last, &leaving);
    }
    move_node(u, block, parent_of(u, tail), tail);
    u->mark[block] = rank;
  }
  return replace_with_values(u, op, results_of(u, tail));
}
