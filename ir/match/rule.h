// What a native rule is written with. Rules are lines in ir/dialects/NAME/*.rules, and one that the language
// cannot say names a C function: see NATIVE in primitives.h. A fold is what mlir-opt does in an op's folder,
// and a pattern what it does in a canonicalization pattern. An op is matched again after every change.
//
// The laws:
// 1. A rule refines the program: no new poison, no new undefined behaviour, no change of type. Being right
//    outranks matching mlir-opt.
// 2. It makes progress, so that the fixed point exists. It gives no_match() only if it has edited nothing.
// 3. It matches without editing, because the lanes of a wavefront match many ops at once. It may intern terms
//    and take scratch. Then it either describes its result, or calls TAKE_TURN and edits.
// 4. Nothing it does depends on the numbers of terms, nodes or values, or on the order of a use list.
// 5. It reads uses, siblings and bodies only through ir/graph/unit.h, which leaves it to the op's turn. So
//    its cheap tests should come first: turns are taken on one lane.
#pragma once

#include "ir/analysis/effects.h"
#include "ir/graph/constants.h"
#include "ir/graph/edit.h"
#include "ir/match/description.h"

IR_INLINE Outcome outcome(OutcomeKind kind, uint32_t payload) {
  Outcome described = {kind, payload, NULL};
  return described;
}

IR_INLINE Outcome no_match(void) { return outcome(NO_MATCH, NONE); }

// No op of this form can match, so the rule is not tried on one again. It must have read nothing but the
// form.
IR_INLINE Outcome no_match_for_form(void) { return outcome(NO_MATCH, true); }

// The rule has made its edits.
IR_INLINE Outcome rewritten(void) { return outcome(REWRITTEN, NONE); }

// These replace an op that has one result. Given NONE, they do not match.
IR_INLINE Outcome to_value(Value value) { return outcome(value ? TO_VALUE : NO_MATCH, value); }
IR_INLINE Outcome to_constant_form(Term form) { return outcome(form ? TO_CONSTANT : NO_MATCH, form); }
IR_INLINE Outcome to_constant(Unit *u, Node op, Term value) {
  return value ? to_constant_form(constant_form(u->pool, value, result_type(u, op, 0))) : no_match();
}
IR_INLINE Outcome to_poison(Unit *u, Node op) { return to_constant(u, op, u->pool->poison_attribute); }

// A scalar or a splat, as the result's type needs. A tensor of unknown shape has no constant.
IR_INLINE Outcome to_integer(Unit *u, Node op, int64_t value) {
  Term type = result_type(u, op, 0);
  return element_count(u->pool, type) == DYNAMIC ? no_match()
                                                 : to_constant(u, op, integer_or_splat(u, type, value));
}

// From here on the rule runs alone, and may edit. It may still give no_match() if it has not.
#define TAKE_TURN(u) \
  do { \
    uses_context(u); \
    if (UNLIKELY((u)->probing)) return outcome(AWAITS_TURN, NONE); \
  } while (0)
