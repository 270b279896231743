// New structured ops, whose bodies follow from their names.
#pragma once

#include "ir/dialects/tensor/casts.h"
#include "ir/graph/slots/linalg.h"

IR_INLINE Draft structured_draft(Unit *u, Opcode opcode, Value input, Value init) {
  Draft draft = new_draft(opcode);
  draft.parts.region_count = 1;
  draft.parts.style = STYLE_IMPLICIT_BODY;
  add_operand(u, &draft, input);
  add_operand(u, &draft, init);
  if (is_tensor(u->pool, type_of(u, init))) add_result(u, &draft, type_of(u, init));
  return draft;
}

// Replaces an op on tensors with such a draft.
IR_INLINE Outcome to_new_structured_op(Unit *u, Node op, const Draft *draft) {
  if (result_count(u, op) != 1 || !draft->result_types.count) return no_match();
  TAKE_TURN(u);
  return to_value(cast_tensor(u, result(u, create_op(u, draft), 0), result_type(u, op, 0)));
}
