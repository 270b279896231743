#include "ir/dialects/vector/values.h"

IR_LOCAL uint32_t scalable_count(const Unit *u, Term type) {
  uint32_t count = 0;
  for (uint32_t bits = scalable_dimensions(u->pool, type); bits; bits &= bits - 1) count++;
  return count;
}

IR_FUNCTION bool same_lane_count(const Unit *u, Term a, Term b) {
  int64_t count = lane_count(u, a);
  return count != DYNAMIC && count == lane_count(u, b) && scalable_count(u, a) == scalable_count(u, b);
}

IR_FUNCTION Integers lane_strides(Unit *u, Term type) {
  Integers shape = shape_of(u->pool, type);
  int64_t *strides = NEW_ARRAY(&u->scratch, int64_t, shape.count), stride = 1;
  for (uint32_t i = shape.count; i--; stride *= shape.at[i]) strides[i] = stride;
  return integers(strides, shape.count);
}

IR_FUNCTION int64_t lane_at(Unit *u, Term type, Integers position) {
  Integers shape = shape_of(u->pool, type);
  int64_t lane = 0;
  for (uint32_t i = 0; i < shape.count; i++)
    lane = lane * shape.at[i] + (i < position.count ? position.at[i] : 0);
  return lane;
}

IR_FUNCTION int64_t restride_lane(int64_t lane, Integers shape, Integers strides) {
  int64_t sum = 0;
  for (uint32_t i = shape.count; i--; lane /= shape.at[i]) sum += lane % shape.at[i] * strides.at[i];
  return sum;
}

IR_FUNCTION bool is_known_position(Integers position) {
  for (uint32_t i = 0; i < position.count; i++)
    if (position.at[i] < 0) return false;
  return true;
}

IR_FUNCTION bool inserts_exact_type(Unit *u, Node insert) {
  Integers part = operand_extents(u, insert, INSERTED_VALUE);
  return !part.count || same_integers(part, last_extents(result_extents(u, insert), part.count));
}

// [constant] -> a static index, unless it is out of range, which only a dynamic index may be
NATIVE(fold_constant_position) {
  uint32_t first_index = opcode_of(u, op) == OP_VECTOR_INSERT ? INSERT_DESTINATION + 1 : 1;
  if (operand_count(u, op) == first_index) return no_match_for_form();
  Integers position = integers_slot(u, op, VECTOR_POSITION),
           shape = shape_of(u->pool, operand_type(u, op, first_index - 1));
  int64_t *folded = copy_of_integers(u, position), index = 0;
  List kept = list_copy(&u->scratch, subspan(operands_of(u, op), 0, first_index));
  for (uint32_t i = 0, next = first_index; i < position.count; i++) {
    if (position.at[i] != DYNAMIC) continue;
    Value value = operand(u, op, next++);
    if (constant_integer(u, value, &index) && index >= (oldest_release(u) < 20 ? 0 : POISON_LANE) &&
        index < shape.at[i])
      folded[i] = index;
    else
      list_add(&u->scratch, &kept, value);
  }
  if (kept.count == operand_count(u, op)) return no_match();
  Draft draft = draft_of(u, op);
  draft.operands = kept;
  draft.parts.attributes[VECTOR_POSITION] =
      integers_attribute(u->pool, u->pool->i64_type, integers(folded, position.count));
  return to_draft(u, &draft);
}

// [-1] -> poison
NATIVE(fold_poison_position) {
  Integers position = integers_slot(u, op, VECTOR_POSITION);
  for (uint32_t i = 0; i < position.count; i++)
    if (position.at[i] == POISON_LANE) return to_poison(u, op);
  return no_match_for_form();
}

IR_FUNCTION Integers transposed_integers(Unit *u, Node transpose, Integers values) {
  Integers order = integers_slot(u, transpose, TRANSPOSE_PERMUTATION);
  int64_t *moved = NEW_ARRAY(&u->scratch, int64_t, order.count);
  for (uint32_t i = 0; i < order.count; i++) moved[i] = values.at[order.at[i]];
  return integers(moved, order.count);
}

IR_FUNCTION Value broadcast_scalar(const Unit *u, Value value) {
  Node broadcast = defined_by(u, value, OP_VECTOR_BROADCAST);
  return broadcast && !is_vector(u->pool, operand_type(u, broadcast, 0)) ? operand(u, broadcast, 0) : NONE;
}

IR_FUNCTION bool constant_lanes(Unit *u, Value value, ConstantLanes *lanes) {
  Term constant = constant_of(u, value), type = type_of(u, value);
  if (!constant || !type || attribute_type(u->pool, constant) != type) return false;
  lanes->size = dense_element_size(u->pool, lane_type(u->pool, type));
  if (kind_of(u->pool, constant) == ATTRIBUTE_DENSE) {
    lanes->bytes = (const uint8_t *)term_data(u->pool, constant);
    lanes->step = is_splat(u->pool, constant) ? 0 : lanes->size;
    return lanes->size && !(lanes->step && scalable_dimensions(u->pool, type));
  }
  uint8_t *bytes = NEW_ZEROED(&u->scratch, uint8_t, lanes->size);
  store_scalar(bytes, bit_width(u->pool, type), term_integers(u->pool, constant).at);
  lanes->bytes = bytes;
  lanes->step = 0;
  return lanes->size;
}

IR_FUNCTION Outcome to_constant_lanes(Unit *u, Node op, const ConstantLanes *lanes, int64_t first) {
  Term type = result_type(u, op, 0);
  const uint8_t *bytes = lanes->bytes + (size_t)first * lanes->step;
  if (is_vector(u->pool, type))
    return to_constant(u, op,
                       dense_from_bytes(u->pool, type, bytes, lanes->step ? (size_t)lane_count(u, type) : 1));
  if (signedness_of(u->pool, type) != SIGNLESS) return no_match(); // arith.constant has no such scalars.
  int64_t *words = NEW_ZEROED(&u->scratch, int64_t, words_for_width(bit_width(u->pool, type)));
  load_scalar(u->pool, type, bytes, words);
  return to_constant(u, op, scalar_attribute(u->pool, type, words));
}

IR_LOCAL bool same_splat(const ConstantLanes *a, const ConstantLanes *b) {
  for (size_t i = 0; i < a->size; i++)
    if (a->bytes[i] != b->bytes[i]) return false;
  return !a->step && !b->step;
}

IR_FUNCTION Outcome to_overwritten_constant(Unit *u, Node op, Integers offsets) {
  ConstantLanes part = ZEROED, whole = ZEROED;
  Term type = result_type(u, op, 0), part_type = operand_type(u, op, INSERTED_VALUE);
  if (scalable_dimensions(u->pool, type) || !constant_lanes(u, operand(u, op, INSERTED_VALUE), &part) ||
      !constant_lanes(u, operand(u, op, INSERT_DESTINATION), &whole))
    return no_match();
  if (same_splat(&part, &whole)) return to_constant_lanes(u, op, &whole, 0);
  int64_t count = lane_count(u, type);
  if (count == DYNAMIC || count > MOST_COPIED_LANES) return no_match();
  uint8_t *bytes = NEW_ARRAY(&u->scratch, uint8_t, (size_t)count *whole.size);
  for (int64_t lane = 0; lane < count; lane++) copy_lane(bytes, lane, &whole, lane);
  Integers shape = shape_of(u->pool, part_type), strides = last_extents(lane_strides(u, type), shape.count);
  int64_t first = lane_at(u, type, offsets);
  for (int64_t lane = lane_count(u, part_type); lane--;)
    copy_lane(bytes, first + restride_lane(lane, shape, strides), &part, lane);
  return to_constant(u, op, dense_from_bytes(u->pool, type, bytes, (size_t)count));
}

IR_FUNCTION Outcome to_vector_op(Unit *u, Node op, Opcode opcode, Span operands) {
  Description d = ZEROED;
  FormParts parts = form_parts(opcode);
  parts.result_types = result_types(u, op);
  Value value = describe_new_op(u, &d, form_with_operands(u, &d, &parts, operands), operands);
  return to_values(u, &d, span(&value, 1));
}

IR_FUNCTION Outcome to_broadcast(Unit *u, Node op, Value source) {
  return source && is_broadcastable(u->pool, &u->scratch, type_of(u, source), result_type(u, op, 0))
             ? to_vector_op(u, op, OP_VECTOR_BROADCAST, span(&source, 1))
             : no_match();
}

IR_FUNCTION Outcome to_shape_cast(Unit *u, Node op, Value source) {
  Term from = type_of(u, source), to = result_type(u, op, 0);
  return source && is_vector(u->pool, from) && is_vector(u->pool, to) && same_lane_count(u, from, to) &&
                 first_release_with_shape_cast(u->pool, from, to) <= oldest_release(u)
             ? to_vector_op(u, op, OP_VECTOR_SHAPE_CAST, span(&source, 1))
             : no_match();
}

IR_FUNCTION Outcome to_constant_mask(Unit *u, Node op, Integers sizes) {
  Term type = result_type(u, op, 0);
  Integers shape = shape_of(u->pool, type);
  int64_t *clamped = NEW_ARRAY(&u->scratch, int64_t, sizes.count);
  bool is_empty = false;
  for (uint32_t i = 0; i < sizes.count; i++) is_empty |= sizes.at[i] <= 0;
  for (uint32_t i = 0; i < sizes.count; i++)
    clamped[i] = is_empty ? 0 : shape.count ? MINIMUM(sizes.at[i], shape.at[i]) : 1;
  Term bounds = integers_attribute(u->pool, u->pool->i64_type, integers(clamped, sizes.count));
  Description d = ZEROED;
  Value mask = describe_value_op(u, &d, OP_VECTOR_CONSTANT_MASK, type, bounds, NONE, NONE, NONE);
  return to_values(u, &d, span(&mask, 1));
}

IR_FUNCTION Node create_to_elements(Unit *u, Value source) {
  Draft draft = new_draft(OP_VECTOR_TO_ELEMENTS);
  add_operand(u, &draft, source);
  for (int64_t left = lane_count(u, type_of(u, source)); left; left--)
    add_result(u, &draft, element_type(u->pool, type_of(u, source)));
  return create_op(u, &draft);
}

IR_FUNCTION Value create_extract(Unit *u, Value source, Integers position) {
  Integers extents = extents_of(u, type_of(u, source)),
           rest = last_extents(extents, extents.count - position.count);
  Term element = element_type(u->pool, type_of(u, source));
  Term type = rest.count ? vector_with_extents(u->pool, &u->scratch, rest, element) : element;
  return create_value(u, OP_VECTOR_EXTRACT, type, integers_attribute(u->pool, u->pool->i64_type, position),
                      source, NONE, NONE);
}

IR_FUNCTION MaskKind mask_kind(Unit *u, Value mask) {
  Term constant = constant_of(u, mask);
  if (constant)
    return !is_splat(u->pool, constant)                     ? MASK_UNKNOWN
           : *(const uint8_t *)term_data(u->pool, constant) ? MASK_ALL_TRUE
                                                            : MASK_ALL_FALSE;
  Node op = defined_by(u, mask, OP_VECTOR_CONSTANT_MASK);
  if (op) {
    Integers sizes = integers_slot(u, op, MASK_SIZES), shape = shape_of(u->pool, result_type(u, op, 0));
    return !sizes.at[0]                                  ? MASK_ALL_FALSE
           : !shape.count || same_integers(sizes, shape) ? MASK_ALL_TRUE
                                                         : MASK_UNKNOWN;
  }
  op = defined_by(u, mask, OP_VECTOR_CREATE_MASK);
  int64_t bound = 0;
  for (uint32_t i = 0; op && i < operand_count(u, op); i++)
    if (constant_integer(u, operand(u, op, i), &bound) && bound <= 0) return MASK_ALL_FALSE;
  return MASK_UNKNOWN;
}
