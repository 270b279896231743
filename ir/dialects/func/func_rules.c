#include "ir/match/primitives.h"

// call_indirect (constant @f)(x) -> call @f(x)
NATIVE(call_known_callee) {
  Term callee = constant_of(u, operand(u, op, 0));
  if (kind_of(u->pool, callee) != ATTRIBUTE_SYMBOL) return no_match();
  TAKE_TURN(u);
  Draft call = new_draft(OP_FUNC_CALL);
  call.parts.attributes[0] = callee;
  // Those of the arguments and results may say how they are passed.
  for (uint32_t slot = 0; slot < 2; slot++) call.parts.attributes[slot + 1] = attribute(u, op, slot);
  add_operands(u, &call, span_from(operands_of(u, op), 1));
  call.result_types = list_copy(&u->scratch, result_types(u, op));
  update_op(u, op, &call);
  return rewritten();
}
