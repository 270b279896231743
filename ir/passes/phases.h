// The phases of a round, in their order. What each leaves is the same however its steps are scheduled, so a
// CPU thread and a wavefront of any width give the same bytes.
#pragma once

#include "ir/graph/order.h"
#include "ir/passes/pipeline.h"

// 1. Merges equal constants, of which the first stays, and moves them from the order to the unit's `queue`.
// The spare order is then the old one. Each block gets its scope in `link`. Gives whether any constant was
// not yet where it belongs.
LANE_FUNCTION bool gather_constants(Unit *u);

// 2. Applies the rules that describe their result, to each op once all that it depends on is final. Without
// `with_rules` it only forwards operands. Gives whether any rule applied.
LANE_FUNCTION bool simplify_ops(Run *run, bool with_rules);

// 3. Makes the use lists from a compact order, backwards, and leaves out and erases the dead ops that have no
// regions. Gives whether there were any.
LANE_FUNCTION bool sweep_dead_ops(Unit *u);

// 4. Attaches the gathered constants to their scopes. Gives whether it has erased any for being unused.
LANE_FUNCTION bool place_constants(Unit *u, bool erases_unused);

// 5. One lane gives each op in the queue its turn: it erases the op if it is dead, or else applies its first
// matching rule, of any kind. The edits queue more ops. This ends when none is left, or when `run->fuel` is.
IR_FUNCTION void take_turns(Run *run, bool with_rules);

// Applies the op's rules until none matches, and visits nothing else.
IR_FUNCTION void fold_in_place(Run *run, Node op);

// The `mark` of a gathered constant decides where it will stand. As in mlir-opt, those that lead their scope
// keep their order, and each other goes before all that came before it. A constant that rules ask for comes
// after the old ones, at the first op that asks and at the first step in which that op asks.
enum { CONSTANT_LEADS, CONSTANT_IS_HOISTED, STEP_BITS = 5, MOST_STEPS = 1 << STEP_BITS };

IR_INLINE uint32_t new_constant_mark(uint32_t position, uint32_t step) {
  return position << STEP_BITS | step;
}

// mlir-opt's patterns build a list of sizes, such as a tosa.const_shape, even if there is one, which stays in
// its place only if something else still uses it. No rule compares such values, so they can be made anew here
// too, and merged when the constants are placed.
IR_INLINE bool is_made_anew(const Pool *pool, Term form) {
  const Form *constant = form_at(pool, form);
  return !(constant->traits & LITERAL) && kind_of(pool, form_attribute(constant, 0)) == ATTRIBUTE_DENSE;
}

// Erases all dead ops, and applies no rules. Gives whether the sweep has erased any; the turns tell the run.
LANE_FUNCTION bool erase_dead_ops(Run *run);

// Every rewrite passes through here, just before it is applied.
IR_INLINE void note_rewrite(Run *run, Node op, const Match *match) {
  // A unit that fails on a device runs again on the CPU, so only that needs to know which rules fired last.
  if (!IR_ON_DEVICE)
    run->report->recent_rules[run->report->rewrites++ % RECENT_RULES] = (uint16_t)match->rule;
  if (UNLIKELY(run->rule_counts)) lane_add(&run->rule_counts[match->rule], 1);
  notify_observer(run, RULE_MATCHES, op, match->rule);
}
