// What a rule gives in place of editing: a few new ops, and what becomes of the op that it matched. Building
// a description only takes scratch and interns forms, so any number of lanes may do it at once.
#pragma once

#include "ir/graph/edit.h"

// Stands for the result of a new op, whose place in the description is in the other bits.
#define DESCRIBED_VALUE 0x80000000U

typedef enum {
  NO_MATCH,
  TO_VALUE,    // The op's one result becomes the value `payload`.
  TO_CONSTANT, // It becomes the constant whose form is `payload`.
  TO_VALUES,   // After the new ops comes a value for each result, or NONE for an unused one. The op goes.
  TO_FORM,     // After the new ops come the op's own new form and operands. Its result types are the same.
  TO_BODY,     // The op becomes one run of its block `payload`, whose arguments get the values `words`.
  REWRITTEN,   // The rule has made its edits.
  AWAITS_TURN, // The rule may match, and would edit.
} OutcomeKind;

// For TO_VALUES and TO_FORM, `words` lies in scratch and starts with `payload` words of new ops, in order.
// Each is a form, with one result and no regions or successors, and then its operands.
typedef struct {
  OutcomeKind kind;
  uint32_t payload;
  const uint32_t *words;
} Outcome;

// The places in `words` of the new ops' forms, and of the op's own new one.
#define FOR_DESCRIBED_FORMS(u, at, outcome) \
  for (uint32_t at = 0; (at) < (outcome).payload + ((outcome).kind == TO_FORM); \
       (at) += 1 + form_at((u)->pool, (outcome).words[at])->operand_count)

// Starts as `Description d = ZEROED;`.
typedef struct {
  List words;
} Description;

IR_INLINE Term described_type(const Unit *u, const Description *d, Value value) {
  if (!(value & DESCRIBED_VALUE)) return type_of(u, value);
  return form_result_types(form_at(u->pool, d->words.at[value & ~DESCRIBED_VALUE])).at[0];
}

// A new op, which will stand just before the matched one; or a constant, which will stand with the others.
IR_FUNCTION Value describe_new_op(Unit *u, Description *d, Term form, Span operands);

// The form with these parts and the types of these operands, which may be described ones.
IR_FUNCTION Term form_with_operands(Unit *u, const Description *d, FormParts *parts, Span operands);

// A new op with no more than one attribute, and up to three operands, of which the unused are NONE.
IR_FUNCTION Value describe_value_op(Unit *u, Description *d, Opcode opcode, Term type, Term attribute,
                                    Value a, Value b, Value c);

// For an integer, float or dense attribute.
IR_FUNCTION Value describe_constant(Unit *u, Description *d, Term value);

// These end a description. For to_form, the labels of the op's successors follow its operands.
IR_FUNCTION Outcome to_values(Unit *u, Description *d, Span values);
IR_FUNCTION Outcome to_form(Unit *u, Description *d, Term form, Span operands);

// The op as a draft has it, with the same result types.
IR_FUNCTION Outcome to_draft(Unit *u, const Draft *draft);

// The op with one operand changed, and the type that its form states for that.
IR_FUNCTION Outcome to_operand(Unit *u, Node op, uint32_t index, Value value);

// The block must be the only one of its region, and its terminator must give the op's results.
IR_FUNCTION Outcome to_body(Unit *u, Node block, Span arguments);

// An op that is to be replaced with the last new op can as well become that op, which spares a row.
IR_INLINE Outcome in_place_if_possible(const Unit *u, Node op, Outcome outcome) {
  if (outcome.kind != TO_VALUES || result_count(u, op) != 1) return outcome;
  Value value = outcome.words[outcome.payload];
  if (!(value & DESCRIBED_VALUE)) return outcome;
  uint32_t at = value & ~DESCRIBED_VALUE;
  const Form *form = form_at(u->pool, outcome.words[at]);
  if (at + 1 + form->operand_count != outcome.payload || (form->traits | form_of(u, op)->traits) & CONSTANT ||
      form_of(u, op)->region_count || form_result_types(form).at[0] != result_type(u, op, 0))
    return outcome;
  outcome.kind = TO_FORM;
  outcome.payload = at;
  return outcome;
}

// Makes the edits that an outcome describes. The insertion point must be just before the op.
IR_FUNCTION void apply_outcome(Unit *u, Node op, Outcome outcome);
