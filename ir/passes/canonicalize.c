// Rounds of visits in program order, until one changes nothing.
#include "ir/passes/simplify_regions.h"
#include "ir/passes/visit.h"
#include "ir/passes/wavefront.h"

// No rule set that makes progress comes near these.
enum { REWRITES_PER_NODE = 64, SPARE_REWRITES = 4096, SPARE_ROUNDS = 64 };

IR_LOCAL void queue_all_ops(Unit *u) {
  uint32_t count = 0;
  FOR_NESTED (u, node, ROOT)
    if (is_op(u, node)) {
      u->order[count++] = node;
      u->state[node] |= NODE_QUEUED;
    }
  u->order_count = count;
}

IR_LOCAL void begin_round(Unit *u) {
  forget_revisits(u);
  queue_all_ops(u);
  if (u->constants_astray) gather_constants(u);
}

IR_LOCAL uint32_t rewrite_allowance(const Unit *u) {
  return (uint32_t)MINIMUM((uint64_t)u->node_count * REWRITES_PER_NODE + SPARE_REWRITES, UINT32_MAX);
}

IR_LOCAL void visit_in_order(Run *run) {
  Unit *u = run->unit;
  if (run->wavefront) {
    visit_in_tiles(run);
    return;
  }
  for (uint32_t i = 0; i < u->order_count; i++)
    if (!is_erased(u, u->order[i])) visit_op(run, u->order[i], NULL);
}

IR_FUNCTION void canonicalize(Run *run) {
  Unit *u = run->unit;
  const Pass *pass = run->pass;
  uint32_t allowance = rewrite_allowance(u), most_rounds = u->node_count + SPARE_ROUNDS;
  bool changed = false;
  u->constants_astray = true;
  for (uint32_t round = 1;; round++) {
    run->report->rounds++;
    run->changed = erase_unreachable_blocks(u);
    begin_round(u);
    uint32_t fuel = run->fuel = pass->max_rewrites ? MINIMUM(pass->max_rewrites, allowance) : allowance;
    visit_in_order(run);
    allowance -= fuel - run->fuel;
    u->visited = NONE;
    if (pass->region_simplify != SIMPLIFY_DISABLED)
      run->changed |= simplify_regions(u, pass->region_simplify);
    changed |= run->changed;
    if (!run->changed || round == pass->max_rounds) break;
    if (!allowance || round == most_rounds) {
      run->report->status = UNIT_DIVERGED;
      break;
    }
  }
  u->has_dead_ops = run->changed;
  if (u->constants_astray) gather_constants(u);
  run->changed = changed;
}

IR_FUNCTION void fold_once(Run *run) {
  Unit *u = run->unit;
  u->constants_astray = u->has_dead_ops = true;
  begin_round(u);
  run->fuel = rewrite_allowance(u);
  for (uint32_t i = 0; i < u->order_count; i++) {
    fold_in_place(run, u->order[i]);
    u->state[u->order[i]] &= (uint8_t)~NODE_QUEUED;
  }
  if (!run->fuel) run->report->status = UNIT_DIVERGED;
  for (Node op = ROOT, end = u->node_count; op < end; op++)
    if (!is_erased(u, op) && has_trait(u, op, CONSTANT) && is_dead(u, op)) erase_node(u, op);
}
