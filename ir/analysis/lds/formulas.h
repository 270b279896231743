// The arithmetic behind indices, whichever dialect spells it, as one list of steps with operands first. A
// loop over the list then gives each lane's numbers (here), or what holds for all of them (facts.h).
#pragma once

#include "ir/graph/slots/memref.h"
#include "ir/graph/unit.h"
#include "ir/numbers/wide_integer.h"

// The place of a step in the list. The first four are always there. The formula of a vector of one dimension
// gives the element whose number is FORMULA_ELEMENT.
typedef uint32_t Formula;
enum { FORMULA_UNKNOWN, FORMULA_ZERO, FORMULA_LANE, FORMULA_ELEMENT };

// On an argument of a function: the value or the shape that models are to take for it.
#define TYPICAL_ATTRIBUTE "wavefold.typical"

typedef enum {
  STEP_UNKNOWN,
  STEP_CONSTANT,
  STEP_LANE,      // The number of a lane in the first wavefront. Only models use it.
  STEP_ID,        // From 0 to the constant b. The model takes a.
  STEP_INDUCTION, // From a, below b, by c. The model takes a.
  STEP_CARRIED,   // By a loop, which starts it at a. The model takes a.
  STEP_TYPICAL,   // Any value. The model takes a.
  STEP_BINARY,    // detail: IntegerOperation
  STEP_MODULO,    // The remainder that is never negative.
  STEP_COMPARE,   // detail: IntegerPredicate
  STEP_SELECT,    // a ? b : c
  STEP_RESIZE,    // detail: whether it is signed
} StepKind;

typedef struct {
  int64_t value;   // In the lane that was evaluated last, sign-extended from the width.
  Formula a, b, c; // FORMULA_ZERO where there is none.
  uint8_t kind, detail, width;
  bool is_modelled, varies; // Whether it has a value, and whether that depends on the lane.
  bool iterates;            // It depends on the iteration of a loop.
} Step;

typedef struct {
  Unit *unit;
  uint32_t wave_size;
  Step *steps;
  uint32_t count, capacity;
  Formula *of_value;
  bool *is_opened;                  // By value.
  List pending;                     // A stack of `value << 1 | its operands are done`.
  int64_t thread_bounds[GRID_AXES]; // The `upper_bound` of some gpu.thread_id, or 0.
  bool guesses_shape;               // A thread id in y or z was needed, and nothing tells how long x is.
} Formulas;

// All lives in the unit's scratch, and knows only the values that the unit has now.
IR_FUNCTION void begin_formulas(Formulas *formulas, Unit *u, uint32_t wave_size);

// Gives a value the next step, an unknown one that no other value has.
IR_FUNCTION void add_free_variable(Formulas *formulas, Value value);

IR_FUNCTION Formula formula_of(Formulas *formulas, Value value);

IR_FUNCTION Formula number_formula(Formulas *f, int64_t value);

// One for each result of an affine map.
IR_FUNCTION Span map_formulas(Formulas *formulas, Term map, Span inputs);

// The sum of index * stride.
IR_FUNCTION Formula offset_formula(Formulas *formulas, Span indices, Integers strides);

// Not zero in the lanes that reach an op, as far as the size of the workgroup and the nearest `scf.if`s tell.
IR_FUNCTION Formula reach_formula(Formulas *formulas, Node op);

// The threads of the workgroup that runs an op; 0 if nothing tells.
IR_FUNCTION uint32_t workgroup_threads(Formulas *formulas, Node op);

// How often the body of an scf.for or affine.for runs in the lane that was evaluated last; -1 if that is
// unknown, or differs between the iterations of an outer loop.
IR_FUNCTION int64_t modelled_trips(Formulas *formulas, Node loop);

// Sets the value of one step from those of its operands, and gives whether it has one.
IR_FUNCTION bool compute_step(Formulas *f, Step *step);

// Sets the value of each step. One that is undefined in this lane is no longer modelled.
IR_FUNCTION void evaluate_lane(Formulas *formulas, uint32_t lane);
