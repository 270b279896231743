// vector.reduction, multi_reduction and contract.
#include "ir/dialects/vector/values.h"
#include "ir/graph/mixed_list.h"
#include "ir/match/float_rules.h"
#include "ir/terms/memref_types.h"

// In the order of CombiningKind: the op for integers, and for floats.
IR_TABLE uint16_t combining_opcodes[][2] = {
    {OP_ARITH_ADDI, OP_ARITH_ADDF}, {OP_ARITH_MULI, OP_ARITH_MULF}, {OP_ARITH_MINUI, OP_ABSENT},
    {OP_ARITH_MINSI, OP_ABSENT},    {OP_ABSENT, OP_ARITH_MINNUMF},  {OP_ARITH_MAXUI, OP_ABSENT},
    {OP_ARITH_MAXSI, OP_ABSENT},    {OP_ABSENT, OP_ARITH_MAXNUMF},  {OP_ARITH_ANDI, OP_ABSENT},
    {OP_ARITH_ORI, OP_ABSENT},      {OP_ARITH_XORI, OP_ABSENT},     {OP_ABSENT, OP_ARITH_MINIMUMF},
    {OP_ABSENT, OP_ARITH_MAXIMUMF},
};

// OP_ABSENT if arith has none for the elements.
IR_LOCAL Opcode combining_opcode(const Unit *u, Node op) {
  Term element = element_type(u->pool, operand_type(u, op, 0));
  bool floating = is_float(u->pool, element);
  bool signless = element == u->pool->index_type ||
                  (is_integer(u->pool, element) && signedness_of(u->pool, element) == SIGNLESS);
  return floating || signless ? (Opcode)combining_opcodes[integer_slot(u, op, COMBINING_KIND)][floating]
                              : OP_ABSENT;
}

// A vector as `like`, which has as many lanes or is a scalar.
IR_LOCAL Value drop_unit_dimensions(Unit *u, Value vector, Term like) {
  Term type = type_of(u, vector);
  if (is_vector(u->pool, like))
    return create_value(u, OP_VECTOR_SHAPE_CAST, with_element(u->pool, like, element_type(u->pool, type)),
                        NONE, vector, NONE, NONE);
  uint32_t rank = rank_of(u->pool, type);
  return create_extract(u, vector, integers(NEW_ZEROED(&u->scratch, int64_t, rank), rank));
}

// How many lanes of each dimension a create_mask or constant_mask turns on; NULL for any other mask.
IR_LOCAL const MixedEntry *mask_bounds(Unit *u, Value mask) {
  Node maker = defining_op(u, mask);
  uint32_t rank = rank_of(u->pool, type_of(u, mask));
  if (opcode_of(u, maker) == OP_VECTOR_CONSTANT_MASK)
    return mixed_entries(u, mixed_list(integers_slot(u, maker, MASK_SIZES), span(NULL, 0)));
  if (opcode_of(u, maker) != OP_VECTOR_CREATE_MASK || !rank) return NULL;
  int64_t *numbers = NEW_ARRAY(&u->scratch, int64_t, rank);
  for (uint32_t i = 0; i < rank; i++) numbers[i] = DYNAMIC;
  return mixed_entries(u, mixed_list(integers(numbers, rank), operands_of(u, maker)));
}

// Whether the result of a masked multi_reduction is only stored, and only in the lanes that the mask turns
// on.
IR_LOCAL bool stores_only_active_lanes(Unit *u, Node op, Node masking) {
  Value sum = result(u, masking, 0);
  Node write = has_one_use(u, sum) ? user_of(u, first_use_of(u, sum)) : NONE;
  if (opcode_of(u, write) != OP_VECTOR_TRANSFER_WRITE || !masking_op(u, write) ||
      !is_minor_identity_map(u->pool, &u->scratch, attribute(u, write, TRANSFER_MAP)))
    return false;
  const MixedEntry *active = mask_bounds(u, operand(u, masking, 0));
  const MixedEntry *stored = mask_bounds(u, operand(u, masking_op(u, write), 0));
  if (!active || !stored) return false;
  Integers reduced = integers_slot(u, op, REDUCTION_DIMENSIONS);
  for (uint32_t i = 0; i < rank_of(u->pool, operand_type(u, op, 0)); i++)
    if (place_of_number(reduced, i) < reduced.count ? active[i].number < 1
                                                    : !same_entry(active[i], *stored++))
      return false;
  return true;
}

// reduce v, acc -> combine v, acc, if only dimensions of 1 are reduced. Lanes that a mask turns off keep acc.
NATIVE(reduce_unit_dimensions) {
  Term type = result_type(u, op, 0);
  if (!same_lane_count(u, operand_type(u, op, 0), type)) return no_match_for_form();
  Node masking = masking_op(u, op), root = masking ? masking : op;
  Value accumulator = operand_count(u, op) > 1 ? operand(u, op, 1) : NONE;
  Opcode opcode = combining_opcode(u, op);
  if (accumulator ? !opcode || (masking && operand_count(u, masking) > 1) : masking != NONE)
    return no_match();
  TAKE_TURN(u);
  // mlir-opt puts the source into the lanes that are off. That is right only if nothing sees them.
  bool hides_lanes =
      masking && opcode_of(u, op) == OP_VECTOR_MULTI_REDUCTION && stores_only_active_lanes(u, op, masking);
  insert_before(u, root);
  Value mask = masking ? drop_unit_dimensions(u, operand(u, masking, 0), type) : NONE;
  Value value = drop_unit_dimensions(u, operand(u, op, 0), type),
        inactive = hides_lanes ? value : accumulator;
  if (accumulator && opcode_of(u, op) == OP_VECTOR_MULTI_REDUCTION) {
    value = create_value(u, opcode, type, NONE, accumulator, value, NONE);
  } else if (accumulator) {
    Term flags = is_float(u->pool, type) ? attribute(u, op, REDUCTION_FASTMATH) : NONE;
    value = create_value(u, opcode, type, flags, value, accumulator, NONE);
  }
  if (mask) value = create_value(u, OP_ARITH_SELECT, type, NONE, mask, value, inactive);
  replace_op(u, root, span(&value, 1));
  return rewritten();
}

enum { CONTRACT_ACCUMULATOR = 2 };

IR_LOCAL bool sums_from_zero(Unit *u, Node contract) {
  ConstantLanes start = ZEROED;
  if (integer_slot(u, contract, COMBINING_KIND) != COMBINE_ADD ||
      !constant_lanes(u, operand(u, contract, CONTRACT_ACCUMULATOR), &start))
    return false;
  for (size_t i = 0; i < start.size; i++)
    if (start.bytes[i]) return false;
  return !start.step;
}

// add (contract a, b, 0), c -> contract a, b, c. That adds c first and not last, which changes a sum of
// floats.
NATIVE(add_into_contract) {
  if (opcode_of(u, op) == OP_ARITH_ADDF && !has_fast_math(u, op, FAST_REASSOCIATE)) return no_match();
  for (uint32_t i = 0; i < 2; i++) {
    Node contract = defined_by(u, operand(u, op, i), OP_VECTOR_CONTRACT);
    if (!contract || !sums_from_zero(u, contract)) continue;
    TAKE_TURN(u);
    Value operands[] = {operand(u, contract, 0), operand(u, contract, 1), operand(u, op, 1 - i)};
    return to_value(result(u, create_from_form(u, u->form[contract], span(operands, COUNT_OF(operands))), 0));
  }
  return no_match();
}
