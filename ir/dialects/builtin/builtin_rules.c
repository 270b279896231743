#include "ir/match/rewrites.h"

// cast(x) -> x, if the types are the same
IR_LOCAL Outcome conversion_to_same_types(Unit *u, Node op, Node source) {
  if (!same_span(form_operand_types(form_of(u, source)), result_types(u, op))) return no_match();
  return replace_with_operands(u, op, source);
}

// cast(cast(x)) -> x, if the outer takes all results of the inner in order, and gives the first types back
NATIVE(conversion_round_trip) {
  Span inputs = operands_of(u, op);
  Node inner = inputs.count ? defined_by(u, inputs.at[0], OP_BUILTIN_CAST) : NONE;
  if (!inner || result_count(u, inner) != inputs.count) return no_match();
  for (uint32_t i = 0; i < inputs.count; i++)
    if (inputs.at[i] != result(u, inner, i)) return no_match();
  return conversion_to_same_types(u, op, inner);
}

NATIVE(conversion_changes_nothing) { return conversion_to_same_types(u, op, op); }
