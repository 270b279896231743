#include "ir/graph/slots/tensor.h"
#include "ir/match/rewrites.h"

// expand_dims(broadcast(x)) -> broadcast(expand_dims(x)). A broadcast keeps the layout, so the result has
// ours.
NATIVE(tt_expand_before_broadcast) {
  Node broadcast = defined_by(u, operand(u, op, 0), OP_TT_BROADCAST);
  if (!broadcast) return no_match();
  Term source_type = operand_type(u, broadcast, 0);
  Integers from = shape_of(u->pool, source_type);
  IntegerList shape = ZEROED;
  for (uint32_t i = 0; i <= from.count; i++) {
    if (i == integer_slot(u, op, 0)) integers_add(&u->scratch, &shape, 1);
    if (i < from.count) integers_add(&u->scratch, &shape, from.at[i]);
  }
  Term type = with_tensor_shape(u->pool, result_type(u, op, 0), integers_of(shape));
  Description d = ZEROED;
  Value expanded = describe_value_op(u, &d, OP_TT_EXPAND_DIMS, type, attribute(u, op, 0),
                                     operand(u, broadcast, 0), NONE, NONE);
  Value spread = describe_value_op(u, &d, OP_TT_BROADCAST, result_type(u, op, 0), NONE, expanded, NONE, NONE);
  return to_values(u, &d, span(&spread, 1));
}

// A load or store without its mask, and without the values that a load gives where that is off.
NATIVE(tt_drop_mask) {
  bool is_load = opcode_of(u, op) == OP_TT_LOAD;
  Draft draft = draft_of(u, op);
  draft.operands.count = is_load ? 1 : 2;
  if (draft.operands.count == operand_count(u, op)) return no_match();
  int64_t sizes[] = {1, 0, 0};
  if (is_load)
    draft.parts.attributes[SEGMENT_SIZES] =
        integers_attribute(u->pool, u->pool->i32_type, integers(sizes, COUNT_OF(sizes)));
  return to_draft(u, &draft);
}

// Generic syntax can give a load the values for lanes that are off, and no mask.
PRIMITIVE(bool, tt_has_mask, Node, load) {
  return opcode_of(u, load) == OP_TT_LOAD && operand_group(u, load, 1).count;
}

PRIMITIVE(bool, tt_has_zero_offsets, Node, op) {
  int64_t offset = 0;
  for (uint32_t i = 1; i < operand_count(u, op); i++)
    if (!constant_integer(u, operand(u, op, i), &offset) || offset) return false;
  return true;
}

PRIMITIVE(bool, tt_keeps_order, AttributeTerm, order) {
  if (kind_of(u->pool, order) != ATTRIBUTE_INTEGERS) return false;
  Integers dimensions = term_integers(u->pool, order);
  for (uint32_t i = 0; i < dimensions.count; i++)
    if (dimensions.at[i] != i) return false;
  return true;
}

// The order of one transposition that does the work of two.
PRIMITIVE(AttributeTerm, tt_composed_order, AttributeTerm, first, AttributeTerm, second) {
  if (kind_of(u->pool, first) != ATTRIBUTE_INTEGERS || kind_of(u->pool, second) != ATTRIBUTE_INTEGERS)
    return NONE;
  Integers inner = term_integers(u->pool, first), outer = term_integers(u->pool, second);
  int64_t *order = NEW_ARRAY(&u->scratch, int64_t, outer.count);
  for (uint32_t i = 0; i < outer.count; i++) {
    if (outer.at[i] < 0 || outer.at[i] >= inner.count) return NONE;
    order[i] = inner.at[outer.at[i]];
  }
  return integers_attribute(u->pool, u->pool->i32_type, integers(order, outer.count));
}
