// A state is an erased row. Its `mark` is the next state in its bucket. Its `link` is the first state of its
// run, whose `next` is the last one once the run has ended.
#include "ir/passes/shortcuts.h"

#include "ir/graph/edit.h"
#include "ir/graph/links.h"

enum { FEWEST_KEPT_STEPS = 16 };

IR_FUNCTION void end_steps(Unit *u, Shortcuts *shortcuts, bool moves_ops) {
  if (shortcuts->first_of_run) u->next[shortcuts->first_of_run] = shortcuts->last_of_run;
  shortcuts->op = shortcuts->first_of_run = NONE;
  shortcuts->steps = 0;
  if (moves_ops) shortcuts->first_valid = u->node_count;
}

IR_LOCAL Node *bucket_of_state(Unit *u, Shortcuts *shortcuts, Node op) {
  if (!shortcuts->mask) {
    shortcuts->mask = 1;
    while (shortcuts->mask < u->order_count / 2) shortcuts->mask = shortcuts->mask * 2 + 1;
    clear_bytes(u->spare_order + 1, ((size_t)shortcuts->mask + 1) * sizeof(Node));
  }
  uint64_t hash = hash_step(0, u->form[op]);
  for (uint32_t i = 0; i < operand_count(u, op); i++) hash = hash_step(hash, operand(u, op, i));
  return &u->spare_order[1 + (hash & shortcuts->mask)];
}

IR_LOCAL bool has_living_operands(const Unit *u, Node state) {
  for (uint32_t i = 0; i < operand_count(u, state); i++)
    if (!owner_of(u, operand(u, state, i)) || is_erased(u, owner_of(u, operand(u, state, i)))) return false;
  return true;
}

IR_LOCAL void keep_state(Unit *u, Shortcuts *shortcuts, Node op, Node *bucket) {
  Node state = shortcuts->last_of_run = create_row(u, u->form[op], NONE, op);
  Use first = u->first_operand[state] = reserve_uses(u, operand_count(u, op));
  for (uint32_t i = 0; i < operand_count(u, op); i++) u->used_value[first + i] = operand(u, op, i);
  if (!shortcuts->first_of_run) shortcuts->first_of_run = state;
  u->state[state] = NODE_ERASED;
  u->link[state] = shortcuts->first_of_run;
  u->mark[state] = *bucket;
  *bucket = state;
}

IR_FUNCTION bool follow_shortcut(Unit *u, Shortcuts *shortcuts, Node op) {
  if (op != shortcuts->op) end_steps(u, shortcuts, false);
  shortcuts->op = op;
  if (++shortcuts->steps < FEWEST_KEPT_STEPS || form_of(u, op)->region_count || successor_count(u, op))
    return true;
  Node *bucket = bucket_of_state(u, shortcuts, op), known = *bucket;
  while (known > NONE && known >= shortcuts->first_valid &&
         !(u->form[known] == u->form[op] && same_span(operands_of(u, known), operands_of(u, op))))
    known = u->mark[known];
  if (known && known >= shortcuts->first_valid) {
    if (u->link[known] == shortcuts->first_of_run) return false;
    Node last = u->next[u->link[known]];
    if (has_living_operands(u, last)) update_from_form(u, op, u->form[last], operands_of(u, last));
    bucket = bucket_of_state(u, shortcuts, op);
  }
  keep_state(u, shortcuts, op, bucket);
  return true;
}
