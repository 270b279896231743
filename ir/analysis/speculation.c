#include "ir/analysis/speculation.h"

#include "ir/base/prefixes.h"
#include "ir/graph/constants.h"
#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/control.h"

IR_LOCAL bool is_constant_between(Unit *u, Value value, int64_t least, int64_t most) {
  int64_t integer = 0;
  return constant_integer_or_splat(u, value, &integer) && integer >= least && integer <= most;
}

IR_LOCAL bool has_safe_divisor(Unit *u, Node op, bool is_signed) {
  return is_constant_between(u, operand(u, op, 1), 1, INT64_MAX) ||
         is_constant_between(u, operand(u, op, 1), INT64_MIN, is_signed ? -2 : -1);
}

// In postfix order, a divisor that is a constant comes just before its division.
IR_LOCAL bool divides_only_by_positive_constants(const Pool *pool, Term map) {
  Span words = map_words(pool, map);
  bool follows_positive = false;
  for (const uint32_t *at = words.at; at < words.at + words.count;) {
    int64_t value = 0;
    AffineKind kind = read_map_node(&at, &value);
    if (kind >= AFFINE_MOD && !follows_positive) return false;
    follows_positive = kind == AFFINE_CONSTANT && value > 0;
  }
  return true;
}

// The outermost size of a basis is not divided by.
IR_LOCAL bool has_positive_basis(Unit *u, Node op) {
  Integers basis = integers_slot(u, op, DELINEARIZE_BASIS);
  bool skips_first = basis.count && basis.count == result_count(u, op) && basis.at[0] == DYNAMIC;
  for (uint32_t i = 1 + skips_first; i < operand_count(u, op); i++)
    if (!is_constant_between(u, operand(u, op, i), 1, INT64_MAX)) return false;
  return true;
}

// The indices of an element follow its tensor among the operands.
IR_LOCAL bool is_element_in_bounds(Unit *u, Node op, uint32_t tensor) {
  Integers shape = shape_of(u->pool, operand_type(u, op, tensor));
  if (operand_count(u, op) != tensor + 1 + shape.count) return false;
  for (uint32_t i = 0; i < shape.count; i++)
    if (shape.at[i] == DYNAMIC || !is_constant_between(u, operand(u, op, tensor + 1 + i), 0, shape.at[i] - 1))
      return false;
  return true;
}

// A row says that an op has no effect on memory, but not whether it may trap. So this goes by what is known
// of each dialect.
IR_LOCAL bool is_total_by_name(Text name) {
  return starts_with_one_of(name, "affine. amdgpu. arith. builtin. complex. gpu. index. llvm. math. memref. "
                                  "nvvm. rocdl. tensor. tt. ttg. vector.") &&
         !starts_with_one_of(name, "index.div index.ceildiv index.floordiv index.rem llvm.sdiv llvm.udiv "
                                   "llvm.srem llvm.urem llvm.intr.vp. memref.assume_alignment "
                                   "memref.distinct_objects tensor.gather tensor.scatter tensor.insert_slice "
                                   "tensor.concat tensor.reshape");
}

IR_FUNCTION bool is_safe_to_speculate(Unit *u, Node op) {
  const Form *form = form_of(u, op);
  // An op that would touch memory if its tensors were memrefs will do so once they are bufferized.
  if (form->traits & (ANY_EFFECT | SYMBOL | MAY_BE_TERMINATOR) || form->traits >> WAIVED_EFFECTS_SHIFT)
    return false;
  if (is_plain_constant_form(form)) return true;
  switch (opcode_of(u, op)) {
  case OP_UNKNOWN: return false;
  case OP_ARITH_DIVUI:
  case OP_ARITH_CEILDIVUI:
  case OP_ARITH_REMUI: return has_safe_divisor(u, op, false);
  case OP_ARITH_DIVSI:
  case OP_ARITH_CEILDIVSI:
  case OP_ARITH_FLOORDIVSI:
  case OP_ARITH_REMSI: return has_safe_divisor(u, op, true);
  case OP_MATH_IPOWI: return is_constant_between(u, operand(u, op, 1), 0, INT64_MAX);
  case OP_AFFINE_APPLY:
  case OP_AFFINE_MIN:
  case OP_AFFINE_MAX:
  case OP_AFFINE_IF: return divides_only_by_positive_constants(u->pool, attribute(u, op, AFFINE_MAP_SLOT));
  case OP_AFFINE_DELINEARIZE_INDEX: return has_positive_basis(u, op);
  case OP_MEMREF_DIM:
  case OP_TENSOR_DIM:
    return is_constant_between(u, operand(u, op, 1), 0,
                               (int64_t)rank_of(u->pool, operand_type(u, op, 0)) - 1);
  case OP_TENSOR_EXTRACT: return is_element_in_bounds(u, op, 0);
  case OP_TENSOR_INSERT: return is_element_in_bounds(u, op, 1);
  // With a larger step the counter may wrap, so that the loop never ends.
  case OP_SCF_FOR: return is_constant_between(u, operand(u, op, LOOP_STEP), 1, 1);
  case OP_AFFINE_FOR:
    return integer_slot(u, op, AFFINE_FOR_STEP) == 1 &&
           divides_only_by_positive_constants(u->pool, attribute(u, op, AFFINE_FOR_MAPS + LOWER_BOUND)) &&
           divides_only_by_positive_constants(u->pool, attribute(u, op, AFFINE_FOR_MAPS + UPPER_BOUND));
  case OP_SCF_IF:
  case OP_SCF_YIELD: return true;
  default: return !form->region_count && is_total_by_name(form_name(u->pool, form));
  }
}
