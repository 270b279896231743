// Triton's ops that spread a value over a tensor, and its pointer arithmetic.
#include "ir/match/integer_rules.h"
#include "ir/match/rewrites.h"

// splat(c), or a view of a constant that repeats c -> dense<c>
IR_LOCAL Outcome tt_spread_constant(Unit *u, Node op) {
  Term constant = constant_of(u, operand(u, op, 0)), type = result_type(u, op, 0);
  Term scalar = constant ? scalar_or_splat(u->pool, &u->scratch, constant) : NONE;
  if (!scalar || attribute_type(u->pool, scalar) != element_type(u->pool, type)) return no_match();
  return to_constant(u, op, splat_attribute(u->pool, &u->scratch, type, scalar));
}

// view(splat(x)) -> splat(x), and broadcast(broadcast(x)) -> broadcast(x)
IR_LOCAL Outcome tt_absorb(Unit *u, Node op, Opcode inner_opcode) {
  Value source = operand_behind(u, op, inner_opcode);
  return source ? to_new_op(u, op, inner_opcode, NONE, source, NONE, NONE) : no_match();
}

// expand_dims(broadcast(x)) -> broadcast(expand_dims(x)). Only Triton could infer a layout for the new type.
IR_LOCAL Outcome tt_expand_before_broadcast(Unit *u, Node op) {
  Node broadcast = defined_by(u, operand(u, op, 0), OP_TT_BROADCAST);
  if (!broadcast) return no_match();
  Term source_type = operand_type(u, broadcast, 0);
  if (term_child(u->pool, source_type, 1) || term_child(u->pool, result_type(u, op, 0), 1)) return no_match();
  TAKE_TURN(u);
  Integers from = shape_of(u->pool, source_type);
  IntegerList shape = ZEROED;
  for (uint32_t i = 0; i <= from.count; i++) {
    if (i == integer_slot(u, op, 0)) integers_add(&u->scratch, &shape, 1);
    if (i < from.count) integers_add(&u->scratch, &shape, from.at[i]);
  }
  Term type = tensor_type(u->pool, integers_of(shape), element_type(u->pool, source_type), NONE);
  Value expanded =
      create_value(u, OP_TT_EXPAND_DIMS, type, attribute(u, op, 0), operand(u, broadcast, 0), NONE, NONE);
  return to_new_op(u, op, OP_TT_BROADCAST, NONE, expanded, NONE, NONE);
}

// p + 0 -> p
IR_LOCAL Outcome tt_add_no_offset(Unit *u, Node op) {
  int64_t offset = 0;
  return constant_integer_or_splat(u, operand(u, op, 1), &offset) && !offset ? to_value(operand(u, op, 0))
                                                                             : no_match();
}

#define TRITON_RULES(FOLD, PATTERN) \
  FOLD(TT_SPLAT, constant, tt_spread_constant(u, op)) \
  FOLD(TT_BROADCAST, identity, keep_same_typed_operand(u, op)) \
  FOLD(TT_BROADCAST, constant, tt_spread_constant(u, op)) \
  PATTERN(TT_BROADCAST, of_splat, tt_absorb(u, op, OP_TT_SPLAT)) \
  PATTERN(TT_BROADCAST, of_broadcast, tt_absorb(u, op, OP_TT_BROADCAST)) \
  FOLD(TT_EXPAND_DIMS, constant, tt_spread_constant(u, op)) \
  PATTERN(TT_EXPAND_DIMS, of_splat, tt_absorb(u, op, OP_TT_SPLAT)) \
  PATTERN(TT_EXPAND_DIMS, of_broadcast, tt_expand_before_broadcast(u, op)) \
  FOLD(TT_ADDPTR, zero, tt_add_no_offset(u, op))

RULE_SET(triton, TRITON_RULES)
