// Runs straight-line integer code of up to 64 bits, with poison and undefined behaviour. It follows the ops'
// documentation, and shares no arithmetic with the rules. A vector or a tensor counts as a splat.
#pragma once

#include "host/check/meanings.h"

enum { MOST_STEPS = 128, MOST_VALUES = 192, INDEX_WIDTH = 0 };

typedef struct {
  uint64_t bits;
  uint32_t width;
  bool is_poison;
} Number;

typedef struct {
  Operation operation;
  uint32_t promises;
  int64_t immediate; // The constant, or the place of the predicate.
  uint8_t operands[MOST_OPERANDS], operand_count, result;
} Step;

// Its arguments are values 0 and up.
typedef struct {
  Step steps[MOST_STEPS], end;
  uint8_t widths[MOST_VALUES];
  uint32_t step_count, value_count, argument_count;
  bool allows_narrow_index;
} Code;

// Takes a function of one block. Gives NONE, or the first node that the evaluator does not understand.
Node load_code(Meanings *meanings, Unit *function, Code *code);

// A function while it is tried on one input after another.
typedef struct {
  const Code *code;
  Number values[MOST_VALUES];
  bool is_undefined;
} Evaluation;

void begin_evaluation(Evaluation *e, const Code *code, uint32_t index_width);

static inline Number returned_number(const Evaluation *e, uint32_t index) {
  return e->values[e->code->end.operands[index]];
}

// The first three are refinements.
typedef enum {
  WAS_UNDEFINED,
  WAS_POISON,
  SAME_VALUES,
  NEW_UNDEFINED_BEHAVIOUR,
  NEW_POISON,
  OTHER_VALUE,
} Comparison;

// Runs both on the arguments that `before->values` starts with.
Comparison compare_evaluations(Evaluation *before, Evaluation *after);

static inline bool is_refinement(Comparison comparison) { return comparison <= SAME_VALUES; }
