// Loads and stores, plain, masked and scattered. The masked ones have the operands: base, indices, the
// offsets of a gather or scatter, mask, and the value that is stored or passed through.
#include "ir/dialects/memref/casts.h"
#include "ir/dialects/vector/values.h"

IR_INLINE Value operand_from_end(const Unit *u, Node op, uint32_t back) {
  return operand(u, op, operand_count(u, op) - back);
}

enum { ACCESS_VALUE = 1, ACCESS_MASK, ACCESS_OFFSETS };
enum { ACCESS_ALIGNMENT_SLOT = 0 }; // Of every op in this file.

// Without its alignment an access would claim that of its elements, which may be more.
IR_LOCAL Outcome replace_access(Unit *u, Node op, Draft *draft) {
  draft->parts.attributes[ACCESS_ALIGNMENT_SLOT] = attribute(u, op, ACCESS_ALIGNMENT_SLOT);
  if (result_count(u, op)) add_result(u, draft, result_type(u, op, 0));
  replace_op_with_op(u, op, create_op(u, draft));
  return rewritten();
}

PRIMITIVE(bool, has_unit_last_stride, TypeTerm, memref) {
  StridedLayout layout = ZEROED;
  return strided_layout(u->pool, &u->scratch, memref, &layout) &&
         (!layout.strides.count || layout.strides.at[layout.strides.count - 1] == 1);
}

// Whether vector.load and vector.store accept this pair of types.
IR_LOCAL bool allows_plain_access(Unit *u, Term memref, Term vector) {
  if (!is_memref(u->pool, memref) || rank_of(u->pool, memref) < rank_of(u->pool, vector) ||
      is_vector(u->pool, element_type(u->pool, memref)))
    return false;
  return (lane_count(u, vector) == 1 && !scalable_dimensions(u->pool, vector)) ||
         primitive_has_unit_last_stride(u, memref);
}

// maskedload true -> load;  maskedstore true -> store; and so for expandload and compressstore
NATIVE(access_all_lanes) {
  Value value = operand_from_end(u, op, ACCESS_VALUE);
  if (mask_kind(u, operand_from_end(u, op, ACCESS_MASK)) != MASK_ALL_TRUE ||
      !allows_plain_access(u, operand_type(u, op, 0), type_of(u, value)))
    return no_match();
  TAKE_TURN(u);
  bool stores = has_trait(u, op, WRITES);
  Draft plain = new_draft(stores ? OP_VECTOR_STORE : OP_VECTOR_LOAD);
  if (stores) add_operand(u, &plain, value);
  add_operands(u, &plain, subspan(operands_of(u, op), 0, operand_count(u, op) - ACCESS_MASK));
  return replace_access(u, op, &plain);
}

IR_LOCAL bool counts_up_from_zero(Unit *u, Value offsets) {
  Term type = type_of(u, offsets), constant = constant_of(u, offsets);
  if (rank_of(u->pool, type) != 1 || scalable_dimensions(u->pool, type)) return false;
  if (kind_of(u->pool, constant) != ATTRIBUTE_DENSE) return defined_by(u, offsets, OP_VECTOR_STEP);
  for (int64_t lane = 0, count = lane_count(u, type), offset = 0; lane < count; lane++)
    if (!small_integer(u->pool, dense_element(u->pool, &u->scratch, constant, (size_t)lane), &offset) ||
        offset != lane)
      return false;
  return true;
}

// A gather or scatter promises its alignment for each lane that is on, and a masked access for lane 0, on or
// off. The second follows only if all lanes are aligned alike.
IR_LOCAL bool aligns_lanes_alike(const Unit *u, Node op) {
  int64_t alignment = integer_slot(u, op, ACCESS_ALIGNMENT_SLOT);
  uint32_t width = bit_width(u->pool, element_type(u->pool, operand_type(u, op, 0)));
  return alignment <= 1 || (width && width % 8 == 0 && width / 8 % alignment == 0);
}

// gather [0, 1, 2...] -> maskedload;  scatter [0, 1, 2...] -> maskedstore
NATIVE(access_contiguous_lanes) {
  Opcode masked_opcode = opcode_of(u, op) == OP_VECTOR_GATHER ? OP_VECTOR_MASKEDLOAD : OP_VECTOR_MASKEDSTORE;
  if (!is_memref(u->pool, operand_type(u, op, 0)) ||
      !counts_up_from_zero(u, operand_from_end(u, op, ACCESS_OFFSETS)) ||
      !primitive_has_unit_last_stride(u, operand_type(u, op, 0)) || masking_op(u, op) ||
      !aligns_lanes_alike(u, op) || result_count(u, op) != (masked_opcode == OP_VECTOR_MASKEDLOAD))
    return no_match();
  TAKE_TURN(u);
  Draft masked = new_draft(masked_opcode);
  add_operands(u, &masked, subspan(operands_of(u, op), 0, operand_count(u, op) - ACCESS_OFFSETS));
  add_operands(u, &masked, span_from(operands_of(u, op), operand_count(u, op) - ACCESS_MASK));
  return replace_access(u, op, &masked);
}

PRIMITIVE(bool, has_no_lanes, Value, mask) { return mask_kind(u, mask) == MASK_ALL_FALSE; }
