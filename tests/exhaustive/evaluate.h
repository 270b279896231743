// Runs straight-line integer code of up to 64 bits, with poison and undefined behaviour. It follows the ops'
// documentation, and shares no arithmetic with the rules.
#pragma once

#include "ir/graph/unit.h"

enum { MAX_STEPS = 16, MAX_VALUES = 32, MAX_OPERANDS = 3, INDEX_WIDTH = 0 };

typedef struct {
  Opcode opcode;
  int64_t attribute; // The constant, flags or predicate.
  uint8_t operands[MAX_OPERANDS], operand_count, result;
} Step;

// Its arguments are values 0 and up, and its last step is the return.
typedef struct {
  Step steps[MAX_STEPS];
  uint8_t widths[MAX_VALUES];
  uint32_t step_count, argument_count;
} Program;

// The values that a constant or argument takes: all of them up to 8 bits, and otherwise those at the edges.
uint32_t sample_count(uint32_t width);
uint64_t sample(uint32_t width, uint32_t index);

Program load_program(const Unit *function);

// Whether `after` gives what `before` does wherever that is defined and not poison, on all samples and on
// poison. Adds the inputs tried to the count, and prints the first that fails if asked to explain.
bool refines(const Program *before, const Program *after, uint32_t index_width, bool explain,
             uint64_t *inputs);
