// The passes to run on each unit, as plain data that the device can take.
#pragma once

#include "ir/match/interpreter.h"
#include "ir/passes/measure.h"

enum { MAX_PASSES = 32, RECENT_RULES = 16, PASS_OPTIONS = 8 };

typedef enum {
  PASS_CANONICALIZE,
  PASS_SINGLE_FOLD,
  PASS_CSE,
  PASS_FUSE_WAITS,
  PASS_SWIZZLE,
  PASS_BIND_PARAMETERS,
  PASS_UNROLL_LOOPS,
  PASS_FIND_ASSERTIONS,
  PASS_MEASURE,
  PASS_HOIST_INVARIANTS,
  PASS_RECONCILE_CASTS,
  PASS_STRIP_LOCATIONS,
  PASS_INLINE, // This and the next look across units, so the host runs them: see host/engine/module_passes/.
  PASS_SYMBOL_DCE,
} PassKind;

typedef enum { SIMPLIFY_DISABLED, SIMPLIFY_NORMAL, SIMPLIFY_AGGRESSIVE } RegionSimplify;

// The option of canonicalization: to stop at `max_rounds` is a failure.
enum { MUST_CONVERGE };

typedef struct {
  PassKind kind;
  uint32_t anchor;       // The pass runs on a unit if this bit is set among the unit's anchors.
  uint32_t max_rounds;   // Stop there, converged or not; 0 for the fixed point.
  uint32_t max_rewrites; // In one round; 0 for no limit.
  RegionSimplify region_simplify;
  int32_t options[PASS_OPTIONS]; // Each pass's header names them.
  RuleSelection rules;
} Pass;

typedef struct {
  Pass *passes;
  uint32_t pass_count;
  uint32_t repeat_first, repeat_count; // These passes repeat until none of them changes anything.
} Pipeline;

typedef enum { UNIT_DONE, UNIT_NEEDS_ROOM, UNIT_NEEDS_POOL, UNIT_DIVERGED, UNIT_FAULTED } UnitStatus;

typedef struct {
  UnitStatus status;
  uint32_t rounds;                     // Of canonicalization.
  uint32_t rewrites;                   // By rules.
  uint16_t recent_rules[RECENT_RULES]; // The last that fired, in a ring.
  Features features;                   // If the pipeline has a PASS_MEASURE.
  Term remarks;                        // An array of what the passes have to report, or NONE.
} UnitReport;

// A step ends whether or not a rule has matched in it.
typedef enum { RUN_BEGINS, TURN_BEGINS, RULE_MATCHES, STEP_ENDS, RUN_ENDS } RunEvent;

struct Run;

// Watches a run on the CPU. `op` and `rule` are given where the event has them.
typedef struct {
  void (*notify)(struct Run *run, RunEvent event, Node op, uint32_t rule);
} RunObserver;

// One unit on its way through a pipeline.
typedef struct Run {
  Unit *unit;
  uint32_t candidate; // Of a sweep.
  const Pass *pass;
  UnitReport *report;
  uint32_t *rule_counts; // By rule number, or NULL.
  uint64_t fuel;         // Rewrites that ops may still make in their turns.
  bool changed;
  bool has_settled_ops; // By the rules of an earlier pass.
  Pipeline pipeline;
  uint32_t anchors;
  RunObserver *observer; // Or NULL.
} Run;

IR_INLINE void notify_observer(Run *run, RunEvent event, Node op, uint32_t rule) {
#if !IR_ON_DEVICE
  if (UNLIKELY(run->observer)) run->observer->notify(run, event, op, rule);
#endif
}

// The run will take the passes whose anchors the unit has, and leave its status in the report.
IR_INLINE void begin_run(Run *run, Unit *u, const Pipeline *pipeline, uint32_t anchors, UnitReport *report) {
  Run begun = ZEROED;
  UnitReport blank = ZEROED;
  begun.unit = u;
  begun.pipeline = *pipeline;
  begun.anchors = anchors;
  begun.report = report;
  *run = begun;
  *report = blank;
}

LANE_FUNCTION void complete_run(Run *run);

// The passes. Each sets `run->changed` if it changes anything. These run on all lanes,
LANE_FUNCTION void canonicalize_unit(Run *run);
LANE_FUNCTION void fold_once(Run *run);
LANE_FUNCTION void measure_features(Run *run);
LANE_FUNCTION void eliminate_common_subexpressions(Run *run);

// and these on one, with the use lists and ir/graph/edit.h.
IR_FUNCTION void fuse_rocdl_waits(Run *run);
IR_FUNCTION void swizzle_shared_memory(Run *run);
IR_FUNCTION void bind_parameters(Run *run);
IR_FUNCTION void unroll_loops(Run *run);
IR_FUNCTION void find_assertions(Run *run);
IR_FUNCTION void hoist_loop_invariants(Run *run);
IR_FUNCTION void reconcile_casts(Run *run);
IR_FUNCTION void strip_locations(Run *run);
