// Where a memref lies within the one that it is made from, through subviews, casts and reshapes. A memref
// that a loop carries, or that a branch or a select gives, is a join: it is one of several inputs.
#pragma once

#include "ir/analysis/lds/formulas.h"

// `factor` times a value, or times a result of an affine access's map, or else alone.
typedef struct {
  Value value;
  uint32_t map_result; // From 1.
  int64_t factor;
} Summand;

typedef struct {
  Summand *at;
  uint32_t count, capacity;
} Sum;

typedef struct {
  Value base; // No window op defines it.
  Sum offset; // In elements.
} MemrefWindow;

IR_FUNCTION void add_summand(Unit *u, Sum *sum, Summand summand);

// False unless the type has strides, and they are static.
IR_FUNCTION bool static_strides(Unit *u, Term type, Integers *strides);

// Whether an op, which may be NONE, gives a window of its first operand that window_of can place.
IR_FUNCTION bool is_window_op(Unit *u, Node op);
IR_FUNCTION MemrefWindow window_of(Unit *u, Value memref);

// The result that an operand is an input of, or NONE.
IR_FUNCTION Value joined_result(Unit *u, Node op, uint32_t index);

// The argument by which a loop carries one of its results; NONE for the result of any other op.
IR_FUNCTION Value carried_argument(Unit *u, Value joined);

// NONE unless the value is a join.
IR_FUNCTION Value first_input(Unit *u, Value value);

// For models: goes on through joins, as in the first iteration and the first branch.
IR_FUNCTION void follow_first_inputs(Unit *u, MemrefWindow *window);
