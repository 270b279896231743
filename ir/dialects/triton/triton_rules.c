#include "ir/match/primitives.h"

// expand_dims(broadcast(x)) -> broadcast(expand_dims(x)). Only Triton could infer a layout for the new type.
NATIVE(tt_expand_before_broadcast) {
  Node broadcast = defined_by(u, operand(u, op, 0), OP_TT_BROADCAST);
  if (!broadcast) return no_match();
  Term source_type = operand_type(u, broadcast, 0);
  if (term_child(u->pool, source_type, 1) || term_child(u->pool, result_type(u, op, 0), 1)) return no_match();
  Integers from = shape_of(u->pool, source_type);
  IntegerList shape = ZEROED;
  for (uint32_t i = 0; i <= from.count; i++) {
    if (i == integer_slot(u, op, 0)) integers_add(&u->scratch, &shape, 1);
    if (i < from.count) integers_add(&u->scratch, &shape, from.at[i]);
  }
  Term type = tensor_type(u->pool, integers_of(shape), element_type(u->pool, source_type), NONE);
  Description d = ZEROED;
  Value expanded = describe_value_op(u, &d, OP_TT_EXPAND_DIMS, type, attribute(u, op, 0),
                                     operand(u, broadcast, 0), NONE, NONE);
  Value spread = describe_value_op(u, &d, OP_TT_BROADCAST, result_type(u, op, 0), NONE, expanded, NONE, NONE);
  return to_values(u, &d, span(&spread, 1));
}
