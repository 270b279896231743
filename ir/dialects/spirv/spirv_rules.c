#include "ir/match/primitives.h"

// The one index of a spirv.CompositeExtract or spirv.CompositeInsert. That into a vector must be in range.
IR_LOCAL int64_t spirv_index(const Unit *u, Node op, Term composite) {
  Span indices = term_children(u->pool, attribute(u, op, 0));
  int64_t index = 0;
  if (indices.count != 1 || !small_integer(u->pool, *indices.at, &index) || index < 0) return DYNAMIC;
  return !is_vector(u->pool, composite) || index < element_count(u->pool, composite) ? index : DYNAMIC;
}

// A member of a composite that was put together from its members, or an element of a constant vector.
NATIVE(fold_spirv_element) {
  Value composite = operand(u, op, 0), element = NONE;
  Term whole = type_of(u, composite), type = result_type(u, op, 0);
  int64_t index = spirv_index(u, op, whole);
  bool has_lanes = is_vector(u->pool, whole);
  if (index == DYNAMIC || (has_lanes && element_type(u->pool, whole) != type)) return no_match();
  for (Node insert; !element && (insert = defined_by(u, composite, OP_SPIRV_COMPOSITE_INSERT));) {
    int64_t written = spirv_index(u, insert, whole);
    if (written == DYNAMIC || operand_type(u, insert, 1) != whole) return no_match();
    if (written == index) element = operand(u, insert, 0);
    composite = operand(u, insert, 1);
  }
  // Only a vector may be made of parts that are longer than an element.
  Node construct = defined_by(u, composite, OP_SPIRV_COMPOSITE_CONSTRUCT);
  if (!element && construct && index < operand_count(u, construct) &&
      (!has_lanes || operand_count(u, construct) == element_count(u->pool, whole)))
    element = operand(u, construct, (uint32_t)index);
  if (element) return type_of(u, element) == type ? to_value(element) : no_match();
  if (!has_lanes || kind_of(u->pool, constant_of(u, composite)) != ATTRIBUTE_DENSE) return no_match();
  Term number = dense_element(u->pool, &u->scratch, constant_of(u, composite), (size_t)index);
  return to_constant_form(constant_form_as(u->pool, OP_SPIRV_CONSTANT, number, type));
}

// The remainder with the sign of the divisor.
EVALUATOR(spirv_modulo, 2, INTEGERS, SAME_AS_OPERANDS) {
  uint32_t width = bit_width(e->u->pool, e->operand_type);
  int64_t a = *e->operands[0], b = *e->operands[1];
  if (width - 1 >= 64 || !b || (b == -1 && a && !zero_extend(a, width - 1))) return false;
  *e->result = a % b && (a % b < 0) != (b < 0) ? a % b + b : a % b;
  return true;
}
