#include "ir/analysis/branches.h"
#include "ir/base/duplicates.h"
#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/acc.h"
#include "ir/match/rewrites.h"

// The operands that are marked go, and so do their arguments, which nothing uses.
IR_LOCAL Outcome erase_captures(Unit *u, Node op, const bool *marked) {
  Draft draft = draft_of(u, op);
  uint32_t first = form_segment(u->pool, form_of(u, op), COMPUTE_INS).first;
  set_draft_group(u, &draft, COMPUTE_INS,
                  without_marked(u, operand_group(u, op, COMPUTE_INS), marked + first));
  erase_results(u, entry_block(u, op, 0), marked);
  update_op(u, op, &draft);
  return rewritten();
}

// ins(a = x, b = x) { f(a, b) } -> ins(a = x) { f(a, a) }
NATIVE(merge_duplicate_captures) {
  Segment ins = form_segment(u->pool, form_of(u, op), COMPUTE_INS);
  if (ins.count < 2) return no_match();
  Span values = operand_group(u, op, COMPUTE_INS);
  const uint32_t *firsts = first_equal_columns(&u->scratch, &values, 1);
  Node body = entry_block(u, op, 0);
  bool *marked = NULL;
  for (uint32_t i = 0; i < ins.count; i++) {
    Value kept = result(u, body, ins.first + firsts[i]), duplicate = result(u, body, ins.first + i);
    if (kept == duplicate || type_of(u, kept) != type_of(u, duplicate)) continue;
    TAKE_TURN(u);
    if (!marked) marked = NEW_ZEROED(&u->scratch, bool, operand_count(u, op));
    marked[ins.first + i] = true;
    replace_value(u, duplicate, kept);
  }
  return marked ? erase_captures(u, op, marked) : no_match();
}

// ins(a = x, b = y) { f(a) } -> ins(a = x) { f(a) }
NATIVE(drop_unused_captures) {
  Segment ins = form_segment(u->pool, form_of(u, op), COMPUTE_INS);
  Node body = entry_block(u, op, 0);
  bool *marked = NULL;
  for (uint32_t i = ins.first; i < ins.first + ins.count; i++) {
    if (is_used(u, result(u, body, i))) continue;
    TAKE_TURN(u);
    if (!marked) marked = NEW_ZEROED(&u->scratch, bool, operand_count(u, op));
    marked[i] = true;
  }
  return marked ? erase_captures(u, op, marked) : no_match();
}

// acc.wait has one list of queues, for every device type.
IR_LOCAL bool waits_fit_one_op(const Unit *u, Node op) {
  const Pool *pool = u->pool;
  Term types = attribute(u, op, WAIT_DEVICE_TYPES);
  if (!operand_group(u, op, ENVIRONMENT_WAITS).count) return true;
  return term_children(pool, types).count < 2 && is_default_device_type(pool, term_child(pool, types, 0)) &&
         !term_children(pool, attribute(u, op, WAIT_ONLY)).count &&
         !(types && wait_list_has_device(pool, form_of(u, op), 0));
}

// kernel_environment wait(q) {} -> wait(q);  kernel_environment {} -> nothing
NATIVE(simplify_empty_environment) {
  if (first_child_of(u, entry_block(u, op, 0)) || !waits_fit_one_op(u, op)) return no_match();
  TAKE_TURN(u);
  Span waits = operand_group(u, op, ENVIRONMENT_WAITS);
  if (waits.count || attribute(u, op, WAIT_ONLY)) {
    uint32_t devices = waits.count && wait_list_has_device(u->pool, form_of(u, op), 0);
    int64_t sizes[WAIT_GROUPS] = {waits.count - devices, 0, devices, 0};
    Draft wait = new_draft(OP_ACC_WAIT);
    add_operands(u, &wait, span_from(waits, devices));
    add_operands(u, &wait, subspan(waits, 0, devices));
    wait.parts.attributes[SEGMENT_SIZES] =
        integers_attribute(u->pool, u->pool->i32_type, integers(sizes, WAIT_GROUPS));
    create_op(u, &wait);
  }
  return erase_idle_op(u, op);
}

// A directive whose condition holds needs none. One whose condition fails goes, but its body still runs.
NATIVE(decide_acc_condition) {
  Span condition = operand_group(u, op, DIRECTIVE_CONDITION);
  int64_t holds = 0;
  if (!condition.count || !constant_integer(u, *condition.at, &holds)) return no_match();
  if (holds) {
    TAKE_TURN(u);
    Draft draft = draft_of(u, op);
    set_draft_group(u, &draft, DIRECTIVE_CONDITION, span(NULL, 0));
    update_op(u, op, &draft);
    return rewritten();
  }
  if (opcode_of(u, op) != OP_ACC_HOST_DATA) return erase_idle_op(u, op);
  Node body = entry_block(u, op, 0);
  return body && !next_of(u, body) && !result_count(u, body) &&
                 opcode_of(u, last_child_of(u, body)) == OP_ACC_TERMINATOR
             ? to_body(u, body, span(NULL, 0))
             : no_match();
}

// An update that yields its argument goes, and one that yields a value from outside is a write. OpenMP's ops
// have the same parts. A capture needs its update, and an ordering is an effect of its own.
NATIVE(simplify_atomic_update) {
  bool is_acc = opcode_of(u, op) == OP_ACC_ATOMIC_UPDATE;
  Node body = entry_block(u, op, 0), yield = body ? first_child_of(u, body) : NONE;
  Opcode parent = opcode_of(u, enclosing_op(u, op));
  if (!yield || next_of(u, body) || result_count(u, body) != 1 || operand_count(u, yield) != 1 ||
      opcode_of(u, yield) != (is_acc ? OP_ACC_YIELD : OP_OMP_YIELD) || parent == OP_ACC_ATOMIC_CAPTURE ||
      parent == OP_OMP_ATOMIC_CAPTURE)
    return no_match();
  Term order = is_acc ? NONE : attribute(u, op, OMP_UPDATE_ORDER);
  if (operand(u, yield, 0) == result(u, body, 0))
    return !order || integer_value(u->pool, order) == OMP_RELAXED ? erase_idle_op(u, op) : no_match();
  TAKE_TURN(u);
  Draft write = new_draft(is_acc ? OP_ACC_ATOMIC_WRITE : OP_OMP_ATOMIC_WRITE);
  add_operand(u, &write, operand(u, op, 0));
  add_operand(u, &write, operand(u, yield, 0));
  add_operands(u, &write, span_from(operands_of(u, op), 1));
  write.parts.attributes[OMP_WRITE_HINT] = is_acc ? NONE : attribute(u, op, OMP_UPDATE_HINT);
  write.parts.attributes[OMP_WRITE_ORDER] = order;
  write.parts.style = form_of(u, op)->header.detail & STYLE_GENERIC;
  create_op(u, &write);
  return erase_idle_op(u, op);
}
