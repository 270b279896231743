// The result of a round is defined by visits in program order, which is what a CPU thread makes. A wavefront
// gets the same result from tiles of that order, one op for each lane:
//
// 1. The tile's columns are staged in LDS.
// 2. The lanes match in parallel, editing nothing. Each finds that no rule applies, or the value or constant
//    that its op folds to, or that a rule needs its turn.
// 3. The leader commits in order. A match stands unless an earlier commit may have changed what it read: the
//    ops that define its operands, its context if it looked at that, or anything at all if the commit reached
//    beyond its own op. Where a match does not stand the leader visits the op afresh.
#include "ir/lanes/wavefront.h"

// The ops of a tile are staged while the tile before it is worked on, in the other of two rows.
enum { STAGED_OPS, STAGED_FORMS = 2, STAGED_FIRST_OPERANDS };

enum { SCRATCH_WORDS = 2048, SCRATCH_WORDS_PER_NODE = 4 };

IR_FUNCTION void note_lane_using_context(Unit *u) {
  const Wavefront *wavefront = (const Wavefront *)((const char *)u - offsetof(Wavefront, unit));
  atomic_or(&u->lanes_using_context, 1ULL << current_lane(&wavefront->lanes));
}

IR_INLINE void stage_ops(Wavefront *wavefront, uint32_t first, uint32_t row) {
  const Unit *u = &wavefront->unit;
  FOR_LANES (&wavefront->lanes, lane)
    stage_word(&wavefront->lanes, row, &u->order[MINIMUM(first + lane, u->order_count - 1)]);
}

// Gives whether the op needs a visit.
IR_LOCAL bool probe_op(Wavefront *wavefront, const Node *ops, uint32_t lane) {
  Unit *u = &wavefront->unit;
  Node op = ops[lane];
  if (is_erased(u, op)) return false;
  const Value *operands = u->used_value + wavefront->lanes.staged[STAGED_FIRST_OPERANDS][lane];
  uint64_t depends = 0;
  for (uint32_t i = form_at(u->pool, wavefront->lanes.staged[STAGED_FORMS][lane])->operand_count; i--;) {
    Node definer = u->definer[operands[i]];
    for (uint32_t earlier = 0; earlier < lane; earlier++)
      depends |= (uint64_t)(ops[earlier] == definer) << earlier;
  }
  wavefront->depends[lane] = depends;
  Match awaits_turn = {outcome(AWAITS_TURN, NONE), 0};
  wavefront->matches[lane] = is_dead(u, op) ? awaits_turn : match_rules(u, &wavefront->run.pass->rules, op);
  return wavefront->matches[lane].outcome.kind != NO_MATCH;
}

IR_LOCAL void commit_tile(Wavefront *wavefront, const Node *ops, uint32_t count) {
  Unit *u = &wavefront->unit;
  uint64_t changed = 0;
  u->edited_elsewhere = false;
  for (uint32_t lane = 0; lane < count; lane++) {
    if (is_erased(u, ops[lane])) continue;
    // Where a use can come before its definition, `depends` does not tell all that a match has read.
    bool unordered = u->flags & (UNIT_HAS_BRANCHES | UNIT_HAS_EARLY_USES);
    bool stale = changed && (unordered || u->edited_elsewhere || wavefront->depends[lane] & changed ||
                             u->lanes_using_context >> lane & 1);
    const Match *match = &wavefront->matches[lane];
    if (!stale && match->outcome.kind == NO_MATCH) {
      u->state[ops[lane]] &= (uint16_t)~NODE_QUEUED;
      continue;
    }
    u->first_fresh_node = u->node_count;
    visit_op(&wavefront->run, ops[lane], stale || match->outcome.kind > TO_CONSTANT ? NULL : match);
    changed |= 1ULL << lane;
  }
}

IR_LOCAL void visit_tile(Wavefront *wavefront, uint32_t first, uint32_t row) {
  Lanes *lanes = &wavefront->lanes;
  Unit *u = &wavefront->unit;
  const Node *ops = lanes->staged[row];
  uint32_t count = MINIMUM(lanes->count, u->order_count - first);
  stage_ops(wavefront, first + count, row ^ 1);
  FOR_LANES (lanes, lane) {
    stage_word(lanes, STAGED_FORMS, &u->form[ops[lane]]);
    stage_word(lanes, STAGED_FIRST_OPERANDS, &u->first_operand[ops[lane]]);
  }
  ON_LEADER (lanes) {
    arena_reset(&u->scratch);
    u->lanes_using_context = 0;
    u->probing = true;
  }
  await_staged(lanes);

  FOR_LANES (lanes, lane) ballot(lanes, lane < count && probe_op(wavefront, ops, lane));
  barrier(lanes);

  if (!lanes->votes)
    FOR_LANES (lanes, lane)
      if (lane < count) u->state[ops[lane]] &= (uint16_t)~NODE_QUEUED;
  ON_LEADER (lanes) {
    u->probing = false;
    if (lanes->votes) commit_tile(wavefront, ops, count);
  }
}

IR_LOCAL void visit_in_tiles(Wavefront *wavefront) {
  Lanes *lanes = &wavefront->lanes;
  uint32_t total = wavefront->unit.order_count;
  if (!total) return;
  stage_ops(wavefront, 0, STAGED_OPS);
  await_staged(lanes);
  for (uint32_t first = 0, row = STAGED_OPS; first < total; first += lanes->count, row ^= 1)
    visit_tile(wavefront, first, row);
}

IR_LOCAL uint32_t task_scratch_words(UnitSize size, uint32_t growth) {
  return (uint32_t)MINIMUM(((uint64_t)size.node_count * SCRATCH_WORDS_PER_NODE + SCRATCH_WORDS) * growth,
                           1 << 28);
}

// A workspace holds the task's rule counts, the scratch and the columns.
IR_FUNCTION size_t task_workspace_words(UnitSize size, uint32_t growth) {
  return (MAX_RULES + task_scratch_words(size, growth) + workspace_words(size, growth) + 3) / 4 * 4;
}

IR_LOCAL void begin_task(Wavefront *wavefront) {
  const Task *task = &wavefront->task;
  Unit *u = &wavefront->unit;
  begin_run(&wavefront->run, u, task->pipeline, task->anchors, task->report);
  wavefront->run.candidate = task->candidate;
  if (task->rule_counts) clear_bytes(wavefront->run.rule_counts = task->workspace, (size_t)MAX_RULES * 4);

  uint32_t *scratch = task->workspace + MAX_RULES;
  uint32_t scratch_words = task_scratch_words(task->input.size, task->growth);
  Arena arena = {(char *)scratch, 0, scratch_words * 4, NULL};
  u->pool = task->pool;
  u->scratch = arena;
  unpack_unit(u, scratch + scratch_words, &task->input, task->growth);
}

IR_LOCAL void end_task(Wavefront *wavefront) {
  Task *task = &wavefront->task;
  if (task->report->status != UNIT_DONE) return;
  if (task->store) {
    task->result = place_in_store(task->store, &wavefront->unit, measure_unit(&wavefront->unit));
    pack_unit(&wavefront->unit, &task->result);
  }
  const uint32_t *counts = wavefront->run.rule_counts;
  for (uint32_t rule = 0; counts && rule < MAX_RULES; rule++)
    if (counts[rule]) atomic_add(&task->rule_counts[rule], counts[rule]);
}

IR_FUNCTION void rewrite_task(Wavefront *wavefront) {
  Lanes *lanes = &wavefront->lanes;
  ON_LEADER (lanes) begin_task(wavefront);
  for (;;) {
    ON_LEADER (lanes) wavefront->has_round = advance_run(&wavefront->run);
    if (!wavefront->has_round) break;
    visit_in_tiles(wavefront);
  }
  ON_LEADER (lanes) end_task(wavefront);
}
