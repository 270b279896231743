#include "ir/base/duplicates.h"
#include "ir/dialects/scf/structured.h"
#include "ir/numbers/wide_integer.h"

enum { BEFORE_REGION, AFTER_REGION };

// What scf.condition passes on.
IR_LOCAL Span continued_values(Unit *u, Node op) {
  return span_from(operands_of(u, terminator_in(u, op, BEFORE_REGION)), 1);
}

IR_LOCAL Value loop_condition(Unit *u, Node op) { return operand(u, terminator_in(u, op, BEFORE_REGION), 0); }

// condition(c) c; ^after(a): use(a) -> use(true)
NATIVE(propagate_while_condition) {
  Span values = continued_values(u, op);
  Outcome progress = no_match();
  for (uint32_t i = 0; i < values.count; i++) {
    Value argument = result(u, entry_block(u, op, AFTER_REGION), i);
    if (values.at[i] != loop_condition(u, op) || !is_used(u, argument)) continue;
    TAKE_TURN(u);
    replace_value(u, argument, create_integer(u, u->pool->i1_type, 1));
    progress = rewritten();
  }
  return progress;
}

// condition(x < y) x; ^after(a): a < y -> true, and a >= y -> false
NATIVE(repeat_while_comparison) {
  Node test = defined_by(u, loop_condition(u, op), OP_ARITH_CMPI);
  if (!test) return no_match();
  Span values = continued_values(u, op);
  Outcome progress = no_match();
  for (uint32_t i = 0; i < values.count; i++)
    for (uint32_t way = 0; way < 4; way++) {
      // One answer at a time, so that the order of the constants does not follow that of the uses.
      bool side = way / 2, holds = way % 2 == 0;
      if (values.at[i] != operand(u, test, side)) continue;
      FOR_USES (u, use, result(u, entry_block(u, op, AFTER_REGION), i)) {
        Node again = user_of(u, use);
        if (opcode_of(u, again) != OP_ARITH_CMPI || operand(u, again, !side) != operand(u, test, !side))
          continue;
        int64_t known = integer_slot(u, test, 0), asked = integer_slot(u, again, 0);
        if (asked != (holds ? known : (int64_t)inverted_predicate((IntegerPredicate)known))) continue;
        TAKE_TURN(u);
        insert_before(u, again);
        replace_value(u, result(u, again, 0), create_integer(u, u->pool->i1_type, holds));
        erase_node(u, again);
        progress = rewritten();
      }
    }
  return progress;
}

// Makes a loop that passes these values on, and gives it the first region of `op` and an empty second block.
IR_LOCAL Node rebuild_while(Unit *u, Node op, Span continued) {
  Node condition = terminator_in(u, op, BEFORE_REGION);
  Draft draft = draft_of(u, op), passing = draft_of(u, condition);
  draft.parts.extra = NONE;
  draft.result_types = list_copy(&u->scratch, types_of(u, continued));
  passing.operands.count = 1;
  add_operands(u, &passing, continued);
  update_op(u, condition, &passing);
  Node loop = create_op(u, &draft);
  move_children(u, region_of(u, op, BEFORE_REGION), region_of(u, loop, BEFORE_REGION), NONE);
  insert_at_end(u, create_block(u, region_of(u, loop, AFTER_REGION), NONE, result_types(u, loop)));
  return loop;
}

// ^before(a, b): condition(c) b, a -> condition(c) a, b
NATIVE(align_while_arguments) {
  Node before = entry_block(u, op, BEFORE_REGION);
  Span values = continued_values(u, op);
  if (values.count != result_count(u, before)) return no_match();
  bool *seen = NEW_ZEROED(&u->scratch, bool, values.count), is_aligned = true;
  uint32_t *places = NEW_ARRAY(&u->scratch, uint32_t, values.count);
  for (uint32_t i = 0; i < values.count; i++) {
    if (owner_of(u, values.at[i]) != before || seen[places[i] = result_index(u, values.at[i])])
      return no_match();
    seen[places[i]] = true;
    is_aligned &= places[i] == i;
  }
  if (is_aligned) return no_match();
  TAKE_TURN(u);
  drop_extra_attributes(u, terminator_in(u, op, BEFORE_REGION));
  Node loop = rebuild_while(u, op, results_of(u, before));
  List arguments = ZEROED, results = ZEROED;
  for (uint32_t i = 0; i < values.count; i++) {
    list_add(&u->scratch, &arguments, result(u, entry_block(u, loop, AFTER_REGION), places[i]));
    list_add(&u->scratch, &results, result(u, loop, places[i]));
  }
  inline_block(u, entry_block(u, op, AFTER_REGION), list_span(arguments));
  return replace_with_values(u, op, list_span(results));
}

// The uses inside `root` of values that `block` defines, with those of an op after those inside it.
IR_LOCAL List uses_from_block(Unit *u, Node root, Node block) {
  List uses = ZEROED;
  for (Node node = root;; node = u->next[node]) {
    while (u->first_child[node]) node = u->first_child[node];
    for (; node != root; node = u->parent[node]) {
      for (uint32_t i = 0; i < operand_count(u, node); i++) {
        Node owner = owner_of(u, operand(u, node, i));
        if (owner == block || u->parent[owner] == block)
          list_add(&u->scratch, &uses, u->first_operand[node] + i);
      }
      if (u->next[node]) break;
    }
    if (node == root) return uses;
  }
}

// r = if c { a; yield x } else { yield y }; condition(c) r; ^after(r): b(r)
// -> condition(c) y; ^after: a; b(x)
NATIVE(sink_guarded_ops) {
  Node guard = previous_of(u, terminator_in(u, op, BEFORE_REGION));
  if (opcode_of(u, guard) != OP_SCF_IF || operand(u, guard, 0) != loop_condition(u, op) ||
      !only_terminates(u, entry_block(u, guard, 1)))
    return no_match();
  TAKE_TURN(u);
  Node guarded = entry_block(u, guard, 0);
  List original = list_copy(&u->scratch, continued_values(u, op));
  List uses = uses_from_block(u, guarded, parent_of(u, guard)), captured = ZEROED;
  for (uint32_t i = 0; i < uses.count; i++) list_add(&u->scratch, &captured, u->used_value[uses.at[i]]);

  // What the guarded ops use of the first region is passed on as well, once.
  Span row = list_span(captured);
  uint32_t *places = first_equal_columns(&u->scratch, &row, 1);
  List continued = list_copy(&u->scratch, list_span(original));
  for (uint32_t i = 0; i < captured.count; i++) {
    bool is_first = places[i] == i;
    places[i] = is_first ? continued.count : places[places[i]];
    if (is_first) list_add(&u->scratch, &continued, captured.at[i]);
  }
  Node loop = rebuild_while(u, op, list_span(continued)), after = entry_block(u, loop, AFTER_REGION);
  for (uint32_t i = 0; i < uses.count; i++)
    set_operand(u, user_of(u, uses.at[i]), operand_index(u, uses.at[i]), result(u, after, places[i]));

  Span yielded = inline_body(u, guarded, span(NULL, 0));
  for (uint32_t i = 0; i < original.count; i++)
    original.at[i] = owner_of(u, original.at[i]) == guard ? yielded.at[result_index(u, original.at[i])]
                                                          : result(u, after, i);
  inline_block(u, entry_block(u, op, AFTER_REGION), list_span(original));
  replace_op(u, guard, operands_of(u, terminator_in(u, guard, 1)));
  return replace_with_values(u, op, subspan(results_of(u, loop), 0, original.count));
}
