#include "ir/match/primitives.h"

// The one index of a spirv.CompositeExtract or spirv.CompositeInsert on a vector, if it is in range.
IR_LOCAL int64_t spirv_lane(const Unit *u, Node op, Term vector) {
  Span indices = term_children(u->pool, attribute(u, op, 0));
  int64_t lane = 0;
  return is_vector(u->pool, vector) && indices.count == 1 && small_integer(u->pool, *indices.at, &lane) &&
                 lane >= 0 && lane < element_count(u->pool, vector)
             ? lane
             : DYNAMIC;
}

// An element of a vector that is constant, or was put together from scalars.
NATIVE(fold_spirv_element) {
  Value composite = operand(u, op, 0), element = NONE;
  Term vector = type_of(u, composite), type = result_type(u, op, 0);
  int64_t lane = spirv_lane(u, op, vector);
  if (lane == DYNAMIC || element_type(u->pool, vector) != type) return no_match();
  for (Node insert; !element && (insert = defined_by(u, composite, OP_SPIRV_COMPOSITE_INSERT));) {
    int64_t written = spirv_lane(u, insert, vector);
    if (written == DYNAMIC || operand_type(u, insert, 1) != vector) return no_match();
    if (written == lane) element = operand(u, insert, 0);
    composite = operand(u, insert, 1);
  }
  Node construct = defined_by(u, composite, OP_SPIRV_COMPOSITE_CONSTRUCT);
  if (!element && construct && operand_count(u, construct) == element_count(u->pool, vector))
    element = operand(u, construct, (uint32_t)lane);
  if (element) return type_of(u, element) == type ? to_value(element) : no_match();
  if (kind_of(u->pool, constant_of(u, composite)) != ATTRIBUTE_DENSE) return no_match();
  Term number = dense_element(u->pool, &u->scratch, constant_of(u, composite), (size_t)lane);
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
