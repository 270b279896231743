// The ops that make masks, what reshapes them, and vector.mask.
#include "ir/dialects/vector/values.h"
#include "ir/numbers/wide_integer.h"

// A larger multiple of vscale might wrap around.
#define LARGEST_VSCALE_FACTOR INT32_MAX

// constant_mask -> true or false, if all its lanes agree
NATIVE(uniform_constant_mask) {
  MaskKind kind = mask_kind(u, result(u, op, 0));
  return kind == MASK_UNKNOWN
             ? no_match()
             : to_constant(u, op, integer_or_splat(u, result_type(u, op, 0), kind == MASK_ALL_TRUE));
}

IR_LOCAL bool is_multiple_of_vscale(const Unit *u, Value value, int64_t *factor) {
  *factor = 1;
  Node product = defined_by(u, value, OP_ARITH_MULI);
  if (!product) return defined_by(u, value, OP_VECTOR_VSCALE);
  for (uint32_t i = 0; i < 2; i++)
    if (defined_by(u, operand(u, product, i), OP_VECTOR_VSCALE))
      return constant_integer(u, operand(u, product, 1 - i), factor) && *factor <= LARGEST_VSCALE_FACTOR;
  return false;
}

// create_mask constants -> constant_mask. A scalable dimension needs a bound that sets none or all of it.
NATIVE(create_mask_of_constants) {
  Integers extents = result_extents(u, op);
  uint32_t count = operand_count(u, op);
  int64_t *sizes = NEW_ARRAY(&u->scratch, int64_t, count);
  for (uint32_t i = 0; i < count; i++) {
    int64_t extent = extents.count ? extents.at[i] : 1;
    if (constant_integer(u, operand(u, op, i), &sizes[i])
            ? extent < 0 && sizes[i] >= 0
            : !is_multiple_of_vscale(u, operand(u, op, i), &sizes[i]) || sizes[i] < extent_size(extent))
      return no_match();
  }
  return to_constant_mask(u, op, integers(sizes, count));
}

// The create_mask or constant_mask that makes the first operand, or NONE.
IR_INLINE Node mask_maker(const Unit *u, Node op) {
  Node mask = defined_by(u, operand(u, op, 0), OP_VECTOR_CREATE_MASK);
  return mask ? mask : defined_by(u, operand(u, op, 0), OP_VECTOR_CONSTANT_MASK);
}

// shape_cast (mask a, 1, 1) -> mask a, if the cast drops all the trailing dimensions of 1 that it can
NATIVE(shape_cast_of_mask) {
  Node mask = mask_maker(u, op);
  if (!mask) return no_match();
  Integers extents = operand_extents(u, op, 0), sizes = integers_slot(u, mask, MASK_SIZES);
  uint32_t kept = extents.count;
  for (int64_t bound = 0; kept > 1 && extents.at[kept - 1] == 1; kept--)
    if (sizes.count ? sizes.at[kept - 1] != 1
                    : !constant_integer(u, operand(u, mask, kept - 1), &bound) || bound != 1)
      return no_match();
  if (kept == extents.count || !same_integers(first_extents(extents, kept), result_extents(u, op)))
    return no_match();
  return sizes.count ? to_constant_mask(u, op, first_extents(sizes, kept))
                     : to_vector_op(u, op, OP_VECTOR_CREATE_MASK, subspan(operands_of(u, mask), 0, kept));
}

// transpose (mask a, b), [1, 0] -> mask b, a
NATIVE(transpose_of_mask) {
  Node mask = mask_maker(u, op);
  Integers order = integers_slot(u, op, TRANSPOSE_PERMUTATION);
  if (!mask || !order.count ||
      !same_integers(transposed_integers(u, op, operand_extents(u, op, 0)), result_extents(u, op)))
    return no_match();
  if (!operand_count(u, mask))
    return to_constant_mask(u, op, transposed_integers(u, op, integers_slot(u, mask, MASK_SIZES)));
  List bounds = list_copy(&u->scratch, operands_of(u, mask));
  for (uint32_t i = 0; i < order.count; i++) bounds.at[i] = operand(u, mask, (uint32_t)order.at[i]);
  return to_vector_op(u, op, OP_VECTOR_CREATE_MASK, list_span(bounds));
}

// mask m { yield xs } -> xs;  mask true { op } -> op
NATIVE(unwrap_masked_op) {
  Node block = entry_block(u, op, 0), first = first_child_of(u, block), yield = last_child_of(u, block);
  if (first == yield ? operand_count(u, op) > 1 : mask_kind(u, operand(u, op, 0)) != MASK_ALL_TRUE)
    return no_match();
  TAKE_TURN(u);
  if (first != yield) move_node(u, first, parent_of(u, op), op);
  return replace_with_operands(u, op, yield);
}

// mask m, passthru { yield x } -> select m, x, passthru
NATIVE(empty_mask_as_select) {
  Node first = first_child_of(u, entry_block(u, op, 0));
  if (opcode_of(u, first) != OP_VECTOR_YIELD || operand_count(u, op) == 1 ||
      !same_integers(operand_extents(u, op, 0), result_extents(u, op)))
    return no_match();
  Value operands[] = {operand(u, op, 0), operand(u, first, 0), operand(u, op, 1)};
  return to_vector_op(u, op, OP_ARITH_SELECT, span(operands, COUNT_OF(operands)));
}

// cmpi step, splat -> true or false, if the splat lies past the lanes
NATIVE(compare_step) {
  int64_t limit = 0;
  if (!defined_by(u, operand(u, op, 0), OP_VECTOR_STEP) ||
      scalable_dimensions(u->pool, operand_type(u, op, 0)) ||
      !constant_integer_or_splat(u, operand(u, op, 1), &limit))
    return no_match();
  int64_t last = lane_count(u, operand_type(u, op, 0)) - 1, predicate = integer_slot(u, op, 0);
  bool holds = predicate == PREDICATE_NE || predicate == PREDICATE_ULT || predicate == PREDICATE_ULE;
  bool fails = predicate == PREDICATE_EQ || predicate == PREDICATE_UGE || predicate == PREDICATE_UGT;
  bool may_equal = predicate == PREDICATE_ULE || predicate == PREDICATE_UGT;
  return (holds || fails) && (may_equal ? last <= limit : last < limit) ? to_integer(u, op, holds)
                                                                        : no_match();
}
