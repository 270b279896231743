// A variant of a pattern with a type for each value: a function, but for the constants, flags and predicates
// that the pattern leaves open. Those are its holes.
#pragma once

#include "host/check/variants.h"

enum { MOST_HOLES = 128, MOST_CASES = 16, MOST_TYPE_CHOICES = 48 };

typedef struct {
  uint32_t op, slot;
  Term type;           // Of a constant; or else
  uint32_t case_count; // the attributes to choose from.
  Term cases[MOST_CASES];
} Hole;

// An argument, or one result of an op.
typedef struct {
  bool is_argument;
  uint32_t index, result;
  Term type;
} SketchValue;

typedef struct {
  const Meaning *meaning;
  Term types[MOST_OPERANDS + MOST_RESULTS]; // Of its operands, and then of its results.
  Term attributes[MAX_ATTRIBUTE_SLOTS];
  SketchValue operands[MOST_OPERANDS];
} SketchOp;

typedef struct {
  SketchOp ops[MOST_PARTS]; // Each after those that it uses, so the root is the last.
  Term argument_types[MOST_PARTS];
  Text argument_names[MOST_PARTS];
  Hole holes[MOST_HOLES];
  uint32_t op_count, argument_count, hole_count;
  uint32_t width; // The greatest among its values.
} Sketch;

typedef struct {
  Term at[MOST_TYPE_CHOICES];
  uint32_t count;
} TypeChoices;

// Takes the choices of `p`. Gives false if they do not make a valid function. `u` lends its scratch.
bool choose_sketch(Program *p, Unit *u, const Variant *variant, const TypeChoices *types, Sketch *sketch);

Term form_of_sketch_op(Unit *u, const SketchOp *op);

// Whether an op passes all that the reader would check about its form.
bool is_valid_form(Context *context, Arena *scratch, Term form);

static inline uint32_t element_width(const Pool *pool, Term type) {
  return bit_width(pool, element_type(pool, type));
}
