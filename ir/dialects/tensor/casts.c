#include "ir/dialects/tensor/casts.h"

#include "ir/graph/slots/linalg.h"
#include "ir/terms/form_checks.h"

IR_FUNCTION bool is_as_static_as(const Pool *pool, Term type, Term other) {
  if (!is_ranked_tensor(pool, type) || !is_ranked_tensor(pool, other) ||
      !same_span(term_children(pool, type), term_children(pool, other)))
    return false;
  Integers sizes = shape_of(pool, type), others = shape_of(pool, other);
  if (sizes.count != others.count) return false;
  for (uint32_t i = 0; i < sizes.count; i++)
    if (others.at[i] != DYNAMIC && others.at[i] != sizes.at[i]) return false;
  return true;
}

// Of the operand that is tied to the first result; those for other results follow. Past the last if none is.
IR_LOCAL uint32_t first_tied_place(const Form *form) {
  switch (form->opcode) {
  case OP_TENSOR_INSERT:
  case OP_TENSOR_INSERT_SLICE:
  case OP_LINALG_PACK:
  case OP_LINALG_UNPACK:
  case OP_LINALG_SOFTMAX:
  case OP_VECTOR_TRANSFER_WRITE:
  case OP_BUFFERIZATION_MATERIALIZE_IN_DESTINATION: return TENSOR_DESTINATION;
  case OP_SCF_FORALL: return form->operand_count - form->result_count;
  default: return form->operand_count - (is_structured_op(form->opcode) ? form->result_count : 0);
  }
}

IR_FUNCTION Value tied_operand(const Unit *u, Value value) {
  Node op = defining_op(u, value);
  uint32_t place = op ? first_tied_place(form_of(u, op)) + result_index(u, value) : 0;
  return op && place < operand_count(u, op) && operand_type(u, op, place) == type_of(u, value)
             ? operand(u, op, place)
             : NONE;
}

IR_FUNCTION Value cast_tensor(Unit *u, Value value, Term type) {
  return type_of(u, value) == type ? value : create_value(u, OP_TENSOR_CAST, type, NONE, value, NONE, NONE);
}

IR_FUNCTION Value describe_tensor_cast(Unit *u, Description *d, Value value, Term type) {
  return described_type(u, d, value) == type
             ? value
             : describe_value_op(u, d, OP_TENSOR_CAST, type, NONE, value, NONE, NONE);
}

IR_FUNCTION Outcome to_tensor_cast(Unit *u, Node op, Value source) {
  Term from = type_of(u, source), to = result_type(u, op, 0);
  if (from == to) return to_value(source);
  if (!is_tensor(u->pool, from) || element_type(u->pool, from) != element_type(u->pool, to) ||
      !shapes_may_match(u->pool, from, to))
    return no_match();
  Description d = ZEROED;
  Value cast = describe_tensor_cast(u, &d, source, to);
  return to_values(u, &d, span(&cast, 1));
}

IR_FUNCTION Node redraft_op(Unit *u, Node op, Draft *draft, const Term *operand_types) {
  insert_before(u, op);
  for (uint32_t i = 0; operand_types && i < draft->operands.count; i++)
    draft->operands.at[i] = cast_tensor(u, draft->operands.at[i], operand_types[i]);
  Node made = create_op(u, draft);
  if (draft->parts.region_count && draft->parts.opcode == opcode_of(u, op))
    move_children(u, region_of(u, op, 0), region_of(u, made, 0), NONE);
  List values = ZEROED;
  for (uint32_t i = 0; i < result_count(u, op); i++)
    list_add(&u->scratch, &values, cast_tensor(u, result(u, made, i), result_type(u, op, i)));
  replace_op(u, op, list_span(values));
  return made;
}

IR_FUNCTION Outcome to_redrafted_op(Unit *u, Node op, Draft *draft, const Term *operand_types) {
  draft->parts.result_types = list_span(draft->result_types);
  bool stays =
      draft->parts.opcode == opcode_of(u, op) && same_span(draft->parts.result_types, result_types(u, op));
  if (!stays && (draft->parts.region_count || result_count(u, op) != 1)) {
    TAKE_TURN(u);
    redraft_op(u, op, draft, operand_types);
    return rewritten();
  }
  Description d = ZEROED;
  for (uint32_t i = 0; operand_types && i < draft->operands.count; i++)
    draft->operands.at[i] = describe_tensor_cast(u, &d, draft->operands.at[i], operand_types[i]);
  Span operands = list_span(draft->operands);
  Term form = form_with_operands(u, &d, &draft->parts, operands);
  if (stays) return to_form(u, &d, form, operands);
  Value value = describe_tensor_cast(u, &d, describe_new_op(u, &d, form, operands), result_type(u, op, 0));
  return to_values(u, &d, span(&value, 1));
}

IR_FUNCTION bool draft_without_casts(Unit *u, Node op, Draft *draft) {
  Span operands = operands_of(u, op);
  uint32_t i = 0, first_tied = first_tied_place(form_of(u, op));
  while (i < operands.count && !forgetful_tensor_source(u, operands.at[i])) i++;
  if (i == operands.count) return false;
  for (*draft = draft_of(u, op); i < operands.count; i++) {
    Value source = forgetful_tensor_source(u, operands.at[i]);
    if (!source) continue;
    draft->operands.at[i] = source;
    if (i - first_tied < result_count(u, op)) draft->result_types.at[i - first_tied] = type_of(u, source);
  }
  return true;
}

IR_FUNCTION bool passes_checks(Unit *u, const Draft *draft, const Term *operand_types) {
  FormParts parts = draft->parts;
  parts.operand_types =
      operand_types ? span(operand_types, draft->operands.count) : types_of(u, list_span(draft->operands));
  parts.result_types = list_span(draft->result_types);
  return !check_op_form(u->pool, &u->scratch, form_at(u->pool, intern_form(u->pool, &u->scratch, &parts)));
}

// op(cast(x)) into cast(y) -> cast(op(x) into y)
NATIVE(absorb_tensor_casts) {
  Draft draft;
  // A vector.mask has no room for a cast.
  if (!draft_without_casts(u, op, &draft) || opcode_of(u, enclosing_op(u, op)) == OP_VECTOR_MASK ||
      !passes_checks(u, &draft, NULL))
    return no_match();
  return to_redrafted_op(u, op, &draft, NULL);
}

IR_FUNCTION MixedList refined_sizes(Unit *u, MixedList sizes, Term from, Term to) {
  MixedEntry *entries = mixed_entries(u, sizes);
  for (uint32_t i = 0, dimension = 0; i < sizes.numbers.count; i++) {
    if (!entries[i].value) continue;
    while (shape_of(u->pool, from).at[dimension] != DYNAMIC) dimension++;
    entries[i].number = shape_of(u->pool, to).at[dimension++];
  }
  return list_of_entries(u, entries, sizes.numbers.count);
}

IR_FUNCTION Term resized_splat(Unit *u, Term constant, Term type) {
  return is_splat(u->pool, constant) && element_count(u->pool, type) != DYNAMIC &&
                 element_type(u->pool, attribute_type(u->pool, constant)) == element_type(u->pool, type)
             ? dense_from_bytes(u->pool, type, term_data(u->pool, constant), 1)
             : NONE;
}

PRIMITIVE(bool, is_as_static_as, TypeTerm, type, TypeTerm, other) {
  return is_as_static_as(u->pool, type, other);
}

PRIMITIVE(AttributeTerm, resized_splat, AttributeTerm, constant, TypeTerm, type) {
  return resized_splat(u, constant, type);
}

// Whether the middle one of three types says nothing that the other two do not, and they agree.
PRIMITIVE(bool, is_implied_between, TypeTerm, first, TypeTerm, middle, TypeTerm, last) {
  const Pool *pool = u->pool;
  if (!shapes_may_match(pool, first, middle) || !shapes_may_match(pool, middle, last) ||
      !shapes_may_match(pool, first, last) ||
      (is_ranked(pool, middle) && !is_ranked(pool, first) && !is_ranked(pool, last)))
    return false;
  Integers sizes = shape_of(pool, middle), from = shape_of(pool, first), to = shape_of(pool, last);
  for (uint32_t i = 0; i < sizes.count; i++)
    if (sizes.at[i] != DYNAMIC && !(from.count && from.at[i] != DYNAMIC) &&
        !(to.count && to.at[i] != DYNAMIC))
      return false;
  return true;
}
