#include "ir/match/new_ops.h"

#include "ir/terms/constraints.h"
#include "ir/terms/form_checks.h"

// `op` is NULL for a constant, which has no constraints to meet.
IR_LOCAL Term checked_form(RuleState *state, Term form, const NewOp *op) {
  if (!state->program->is_checked) return form;
  Unit *u = state->u;
  const uint32_t *constraints = op ? (const uint32_t *)op + new_op_words(op) - op->constraint_count : NULL;
  if (op && check_constraints(u->pool, constraints, form_at(u->pool, form), NULL)) return NONE;
  return check_op_form(u->pool, &u->scratch, form_at(u->pool, form)) ? NONE : form;
}

IR_FUNCTION Term checked_constant_form(RuleState *state, Term value, Term type) {
  Pool *pool = state->u->pool;
  if (!type || (value != pool->poison_attribute && attribute_type(pool, value) != type)) return NONE;
  Term form = constant_form(pool, value, type);
  return state->program->is_checked ? checked_form(state, form, NULL) : form;
}

IR_FUNCTION Value build_constant(RuleState *state, Term value, Term type) {
  Term form = checked_constant_form(state, value, type);
  return form ? describe_new_op(state->u, &state->description, form, span(NULL, 0)) : NONE;
}

IR_INLINE uint32_t part_of(const RuleState *state, uint32_t word) {
  return (uint32_t)state->registers[word & 255];
}

IR_LOCAL void fill_slots(const RuleState *state, const NewOp *op, FormParts *parts) {
  const uint32_t *words = (const uint32_t *)(op + 1) + op->operand_count;
  for (uint32_t i = 0; i < op->attribute_count; i++)
    parts->attributes[words[i] >> 8] = part_of(state, words[i]);
}

// Only its dialect knows what the constant of another op may hold. Nothing checks that for an imported op, so
// a user's rule must give it a value of its type.
IR_INLINE bool suits_constant(const RuleState *state, const NewOp *op, Term value, Term type) {
  const Pool *pool = state->u->pool;
  uint32_t opcode = op->opcode;
  if (opcode == OP_UB_POISON || value == pool->poison_attribute)
    return opcode == OP_UB_POISON && value == pool->poison_attribute;
  Term own_type = type_of_constant(pool, value);
  if (value && state->program->is_checked && op->traits & LENIENT) return own_type == type;
  return own_type == type || (!own_type && opcode != OP_ARITH_CONSTANT);
}

// A type of NONE stands for no result.
IR_LOCAL Term form_of_new_op(RuleState *state, const NewOp *op, Term type, List *operands) {
  Unit *u = state->u;
  for (const uint32_t *word = (const uint32_t *)(op + 1), *end = word + op->operand_count; word < end;
       word++) {
    if (!(*word & RULE_OPERAND_RUN)) {
      list_add(&u->scratch, operands, part_of(state, *word));
      continue;
    }
    Span all = operands_of(u, part_of(state, *word));
    uint32_t before = *word >> 8 & 255, after = *word >> 16 & 255;
    list_extend(&u->scratch, operands, subspan(all, before, all.count - before - after));
  }
  FormParts parts = ZEROED;
  parts.opcode = (Opcode)op->opcode;
  parts.traits = op->traits;
  parts.name = op->name ? part_of(state, op->name) : NONE;
  parts.result_types = span(&type, !!type);
  fill_slots(state, op, &parts);
  if (op->traits & CONSTANT && !suits_constant(state, op, parts.attributes[0], type)) return NONE;
  return checked_form(state, form_with_operands(u, &state->description, &parts, list_span(*operands)), op);
}

IR_FUNCTION Value build_op(RuleState *state, const NewOp *op, Term type) {
  List operands = ZEROED;
  Term form = type ? form_of_new_op(state, op, type, &operands) : NONE;
  return form ? describe_new_op(state->u, &state->description, form, list_span(operands)) : NONE;
}

IR_FUNCTION Outcome build_values(RuleState *state, Span registers) {
  Unit *u = state->u;
  Node op = (Node)state->registers[0];
  if (registers.count != result_count(u, op)) return no_match();
  Value *values = NEW_ARRAY(&u->scratch, Value, registers.count);
  for (uint32_t i = 0; i < registers.count; i++) {
    values[i] = registers.at[i] ? part_of(state, registers.at[i]) : NONE;
    if (values[i] && described_type(u, &state->description, values[i]) != result_type(u, op, i))
      return no_match();
  }
  List words = state->description.words;
  if (registers.count == 1 && *values == DESCRIBED_VALUE && words.count == 1 &&
      is_plain_constant_form(form_at(u->pool, *words.at)))
    return to_constant_form(*words.at);
  return to_values(u, &state->description, span(values, registers.count));
}

IR_FUNCTION Outcome build_replacement(RuleState *state, const NewOp *op) {
  const Form *old = form_of(state->u, (Node)state->registers[0]);
  List operands = ZEROED;
  Term form = old->result_count || old->region_count ? NONE : form_of_new_op(state, op, NONE, &operands);
  return form ? to_form(state->u, &state->description, form, list_span(operands)) : no_match();
}

IR_FUNCTION Outcome build_update(RuleState *state, const NewOp *changes) {
  Unit *u = state->u;
  Node op = (Node)state->registers[0];
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  Span old = span(operands_of(u, op).at, parts.operand_types.count + parts.successor_count);
  List values = list_copy(&u->scratch, old), types = list_copy(&u->scratch, parts.operand_types);
  const uint32_t *words = (const uint32_t *)(changes + 1);
  for (uint32_t i = 0; i < changes->operand_count; i++) {
    uint32_t place = words[i] >> 8 < 128 ? words[i] >> 8 : types.count + (words[i] >> 8) - 256;
    values.at[place] = part_of(state, words[i]);
    types.at[place] = described_type(u, &state->description, values.at[place]);
  }
  parts.operand_types = list_span(types);
  fill_slots(state, changes, &parts);
  Term form = checked_form(state, intern_form(u->pool, &u->scratch, &parts), changes);
  if (!form || (form == u->form[op] && same_span(list_span(values), old))) return no_match();
  return to_form(u, &state->description, form, list_span(values));
}
