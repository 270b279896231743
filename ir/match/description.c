#include "ir/match/description.h"

#include "ir/graph/constants.h"

IR_FUNCTION Value describe_new_op(Unit *u, Description *d, Term form, Span operands) {
  Value value = DESCRIBED_VALUE | d->words.count;
  list_add(&u->scratch, &d->words, form);
  list_extend(&u->scratch, &d->words, operands);
  return value;
}

IR_FUNCTION Term form_with_operands(Unit *u, const Description *d, FormParts *parts, Span operands) {
  Term *types = NEW_ARRAY(&u->scratch, Term, operands.count);
  for (uint32_t i = 0; i < operands.count; i++) types[i] = described_type(u, d, operands.at[i]);
  parts->operand_types = span(types, operands.count);
  return intern_form(u->pool, &u->scratch, parts);
}

IR_FUNCTION Value describe_value_op(Unit *u, Description *d, Opcode opcode, Term type, Term attribute,
                                    Value a, Value b, Value c) {
  Value values[] = {a, b, c};
  Span operands = span(values, (uint32_t)(!!a + !!b + !!c));
  FormParts parts = form_parts(opcode);
  parts.result_types = span(&type, 1);
  parts.attributes[0] = attribute;
  return describe_new_op(u, d, form_with_operands(u, d, &parts, operands), operands);
}

IR_FUNCTION Value describe_constant(Unit *u, Description *d, Term value) {
  return describe_new_op(u, d, constant_form(u->pool, value, attribute_type(u->pool, value)), span(NULL, 0));
}

IR_FUNCTION Outcome to_values(Unit *u, Description *d, Span values) {
  uint32_t new_words = d->words.count;
  list_extend(&u->scratch, &d->words, values);
  Outcome described = {TO_VALUES, new_words, d->words.at};
  return described;
}

IR_FUNCTION Outcome to_form(Unit *u, Description *d, Term form, Span operands) {
  uint32_t new_words = d->words.count;
  describe_new_op(u, d, form, operands);
  Outcome described = {TO_FORM, new_words, d->words.at};
  return described;
}

IR_FUNCTION Outcome to_draft(Unit *u, const Draft *draft) {
  Description d = ZEROED;
  return to_form(u, &d, form_of_draft(u, draft), values_of_draft(u, draft));
}

IR_FUNCTION Outcome to_operand(Unit *u, Node op, uint32_t index, Value value) {
  Description d = ZEROED;
  Outcome described = to_form(u, &d, form_with_operand_type(u, op, index, type_of(u, value)),
                              span(operands_of(u, op).at, operand_count(u, op) + successor_count(u, op)));
  d.words.at[1 + index] = value;
  return described;
}

IR_FUNCTION Outcome to_body(Unit *u, Node block, Span arguments) {
  Outcome described = {TO_BODY, block, list_copy(&u->scratch, arguments).at};
  return described;
}

// `made` has the result of each new op, at the place of its form.
IR_LOCAL Span resolve_described(Unit *u, const Value *made, const Value *values, uint32_t count) {
  Value *resolved = NEW_ARRAY(&u->scratch, Value, count);
  for (uint32_t i = 0; i < count; i++)
    resolved[i] = values[i] & DESCRIBED_VALUE ? made[values[i] & ~DESCRIBED_VALUE] : values[i];
  return span(resolved, count);
}

IR_FUNCTION void apply_outcome(Unit *u, Node op, Outcome outcome) {
  if (outcome.kind == TO_VALUE || outcome.kind == TO_CONSTANT) {
    replace_value(u, result(u, op, 0),
                  outcome.kind == TO_VALUE ? outcome.payload : constant_from_form(u, outcome.payload));
    erase_node(u, op);
  }
  if (outcome.kind == TO_BODY)
    replace_op(u, op, inline_body(u, outcome.payload, span(outcome.words, result_count(u, outcome.payload))));
  if (outcome.kind != TO_VALUES && outcome.kind != TO_FORM) return;
  Value *made = NEW_ARRAY(&u->scratch, Value, outcome.payload);
  for (uint32_t at = 0, count = 0; at < outcome.payload; at += count + 1) {
    Term form = outcome.words[at];
    count = form_at(u->pool, form)->operand_count;
    made[at] =
        is_plain_constant_form(form_at(u->pool, form))
            ? constant_from_form(u, form)
            : result(u, create_from_form(u, form, resolve_described(u, made, outcome.words + at + 1, count)),
                     0);
  }
  const uint32_t *tail = outcome.words + outcome.payload;
  if (outcome.kind == TO_VALUES) {
    replace_op(u, op, resolve_described(u, made, tail, result_count(u, op)));
    return;
  }
  uint32_t count = form_at(u->pool, *tail)->operand_count + form_at(u->pool, *tail)->successor_count;
  update_from_form(u, op, *tail, resolve_described(u, made, tail + 1, count));
}
