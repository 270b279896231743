// Whether a buffer in workgroup memory may be swizzled, and how.
#pragma once

#include "ir/analysis/lds/facts.h"
#include "ir/passes/swizzle.h"

#define OBSTACLE_ENUMERATOR(identifier, code, words) OBSTACLE_##identifier,
typedef enum { NO_OBSTACLE, SWIZZLE_OBSTACLES(OBSTACLE_ENUMERATOR) } Obstacle;
#undef OBSTACLE_ENUMERATOR

typedef struct {
  Value memref;
  List uses; // Their places among the unit's.
  Obstacle obstacle;
  Node culprit; // The op that is the obstacle, or NONE.
  Swizzle swizzle;
  uint32_t modelled, unmodelled;
  uint64_t cycles_before, cycles_after;
} LdsBuffer;

typedef struct {
  Unit *unit;
  const int32_t *options;
  Chipset chipset;
  LdsUses uses;
  Formulas formulas;
  const Facts *facts;
} SwizzlePlanner;

IR_FUNCTION void begin_planning(SwizzlePlanner *planner, Unit *u, const int32_t *options, LdsUses uses);

// Fills in all that follows `uses`. An obstacle that is set already stays.
IR_FUNCTION void plan_swizzle(const SwizzlePlanner *planner, LdsBuffer *buffer);

// These are for the uses that can be swizzled, of a buffer with rows.

IR_INLINE uint32_t column_operand(const Unit *u, const LdsUse *use) {
  return use->memref + rank_of(u->pool, operand_type(u, use->op, use->memref));
}

// Whether its column may lie past the end of a row, where vector.load and store reach into the rows below.
IR_FUNCTION bool may_pass_row_end(const SwizzlePlanner *planner, const LdsUse *use);
