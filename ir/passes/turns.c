#include "ir/graph/queue.h"
#include "ir/passes/phases.h"
#include "ir/passes/shortcuts.h"

// One op may have to look through the whole unit, and one death may spread through all of it. So a run of
// rewrites counts as endless only if it takes this many without reaching one more of the round's own ops. A
// device gives up sooner, and leaves the verdict to the CPU.
enum { REWRITES_PER_NODE = 64, SPARE_REWRITES = IR_ON_DEVICE ? 1 << 12 : 1 << 16 };

IR_INLINE Match match_in_turn(Run *run, Node op) {
  Unit *u = run->unit;
  u->visited = u->insertion_before = op;
  u->insertion_block = u->parent[op];
  *context_flag(u) = false;
  arena_reset(&u->scratch);
  notify_observer(run, TURN_BEGINS, op, 0);
  Match match = match_rules(u, &run->pass->rules, op);
  match.outcome = in_place_if_possible(u, op, match.outcome);
  return match;
}

IR_LOCAL void commit_match(Run *run, Node op, const Match *match) {
  note_rewrite(run, op, match);
  apply_outcome(run->unit, op, match->outcome);
  notify_observer(run, STEP_ENDS, op, 0);
  run->changed = true;
  run->fuel--;
}

IR_FUNCTION void take_turns(Run *run, bool with_rules) {
  Unit *u = run->unit;
  Shortcuts shortcuts = ZEROED;
  uint64_t allowance = (uint64_t)u->order_count * REWRITES_PER_NODE + SPARE_REWRITES, stalled = 0;
  u->is_taking_turns = true;
  for (Node op; (op = dequeue_op(u));) {
    if (is_erased(u, op) || !run->fuel || run->report->status != UNIT_DONE) continue;
    if (is_dead(u, op)) {
      erase_node(u, op);
      run->changed = true;
      continue;
    }
    if (!with_rules) continue;
    Match match = match_in_turn(run, op);
    if (*context_flag(u)) u->state[op] |= NODE_NEEDS_TURN;
    bool is_step = match.outcome.kind == TO_FORM && !match.outcome.payload && !*context_flag(u);
    if (!is_step)
      end_steps(u, &shortcuts, match.outcome.kind > TO_FORM || (match.outcome.kind && *context_flag(u)));
    if (match.outcome.kind == NO_MATCH) continue;
    commit_match(run, op, &match);
    stalled = op < u->first_node_of_round && !(u->state[op] & NODE_HAD_TURN) ? 0 : stalled + 1;
    u->state[op] |= NODE_HAD_TURN;
    if ((is_step && !follow_shortcut(u, &shortcuts, op)) || stalled > allowance)
      run->report->status = UNIT_DIVERGED;
  }
  u->is_taking_turns = false;
  u->visited = NONE;
}

IR_FUNCTION void fold_in_place(Run *run, Node op) {
  while (!is_erased(run->unit, op) && run->fuel) {
    Match match = match_in_turn(run, op);
    if (match.outcome.kind == NO_MATCH) break;
    commit_match(run, op, &match);
  }
}
