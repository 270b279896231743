// A map or set together with the values of its inputs, and the steps that bring the two to canonical form.
// None of these edits the unit.
#pragma once

#include "ir/dialects/affine/validity.h"

typedef struct {
  AffineMap map;
  const Value *inputs; // The dimensions, then the symbols.
  bool has_left_apply; // Composition had no room for some affine.apply.
} Application;

// Larger maps are left alone, and no rewrite makes one.
enum { MAX_REWRITTEN_MAP_SIZE = 2048 }; // In nodes.
IR_INLINE bool is_rewritable_map(const Pool *pool, Term map) {
  return term_size(pool, map) <= 4 * MAX_REWRITTEN_MAP_SIZE;
}

// A map takes in the op that defines an input only while it stays this small, so that a long chain of ops
// takes linear time.
enum { MAX_COMPOSED_SIZE = 512, MAX_COMPOSED_INPUTS = 64 };

IR_INLINE Application open_application(Unit *u, Term map, Span inputs) {
  Application application = {open_map(u->pool, &u->scratch, map), inputs.at, false};
  return application;
}

IR_INLINE Span inputs_of(const Application *application) {
  return span(application->inputs, application->map.dimension_count + application->map.symbol_count);
}

IR_INLINE Term affine_map_of(const Unit *u, Node op) {
  const Form *form = form_of(u, op);
  return form_operand_types(form).at[form->operand_count + AFFINE_MAP_SLOT]; // It is never absent.
}

IR_INLINE Span map_inputs_of(const Unit *u, Node op) {
  Span operands = operands_of(u, op);
  return span_from(operands, operands.count - map_input_count(u->pool, affine_map_of(u, op)));
}

IR_INLINE bool has_applied_input(const Unit *u, Span inputs) {
  for (uint32_t i = 0; i < inputs.count; i++)
    if (defined_by(u, inputs.at[i], OP_AFFINE_APPLY)) return true;
  return false;
}

// The inputs while others are being added. NONE stands for one that is no longer used.
typedef struct {
  List dimensions, symbols;
} GrowingInputs;

IR_FUNCTION GrowingInputs growing_inputs(Unit *u, const Application *application);

// Adds the inputs of `other`, and renumbers its results to match.
IR_FUNCTION void append_inputs(Unit *u, GrowingInputs *inputs, Application *other);

// Makes these the inputs, without those that are NONE.
IR_FUNCTION void settle_inputs(Unit *u, Application *application, GrowingInputs inputs);

// Makes symbols of what can be symbols, folds constants in, and drops inputs that are unused or repeated.
IR_FUNCTION void canonicalize_inputs(Unit *u, Application *application);

// Takes in the affine.apply ops that define the inputs, canonicalizes the inputs, and simplifies the results.
// Gives whether the last step changed anything, which may leave inputs unused.
IR_FUNCTION bool compose_application(Unit *u, Application *application);

// What the results of a map are for the inputs that are constants.
typedef enum { RESULT_VARIES, RESULT_IS_CONSTANT, RESULT_IS_UNDEFINED } ResultState;
typedef struct {
  ResultState state;
  int64_t value;
} FoldedResult;

// NULL if it is plain that no result is an operation on constants.
IR_FUNCTION const FoldedResult *fold_map_results(Unit *u, Term map, Span inputs);

// The least or greatest of the results, if all are constants.
IR_FUNCTION bool extreme_result(const FoldedResult *results, uint32_t count, bool greatest, int64_t *extreme);
