#include "ir/dialects/affine/validity.h"

enum { MAX_TRACED_VALUES = 128 };

IR_INLINE bool is_top_level_value(Unit *u, Value value) {
  return has_trait(u, u->parent[region_of_value(u, value)], AFFINE_SCOPE);
}

// Whether a value that `region` can see lies at the top of that region's affine scope, or outside it.
IR_INLINE bool is_fixed_in_scope(Unit *u, Value value, Node region) {
  for (Node home = region_of_value(u, value); region; region = u->parent[u->parent[u->parent[region]]]) {
    if (has_trait(u, u->parent[region], AFFINE_SCOPE)) return true;
    if (region == home) break;
  }
  return false;
}

// Whether an op has no effect, and can run wherever its operands are known.
IR_LOCAL bool is_speculatable(Unit *u, Node op) {
  int64_t divisor = 0;
  switch (opcode_of(u, op)) {
  case OP_LINALG_INDEX: return true;
  case OP_ARITH_DIVUI:
  case OP_ARITH_CEILDIVUI: return constant_integer(u, operand(u, op, 1), &divisor) && divisor;
  case OP_ARITH_DIVSI:
  case OP_ARITH_CEILDIVSI:
    return constant_integer(u, operand(u, op, 1), &divisor) && divisor && divisor != -1;
  case OP_INDEX_DIVS:
  case OP_INDEX_DIVU:
  case OP_INDEX_CEILDIVS:
  case OP_INDEX_CEILDIVU:
  case OP_INDEX_FLOORDIVS:
  case OP_INDEX_REMS:
  case OP_INDEX_REMU: return false;
  default: return !has_trait(u, op, ANY_EFFECT) && !form_of(u, op)->region_count;
  }
}

// The values that are still to be traced follow those that have been.
IR_LOCAL bool add_traced_value(Unit *u, List *traced, Value value) {
  for (uint32_t i = 0; i < traced->count; i++)
    if (traced->at[i] == value) return true;
  list_add(&u->scratch, traced, value);
  return traced->count <= MAX_TRACED_VALUES;
}

IR_LOCAL bool add_traced_operands(Unit *u, List *traced, Node op) {
  for (uint32_t i = 0; i < operand_count(u, op); i++)
    if (!add_traced_value(u, traced, operand(u, op, i))) return false;
  return true;
}

// A dim is a symbol if its memref or tensor is made at the top level, or from a size that is a symbol.
IR_LOCAL bool add_traced_size(Unit *u, List *traced, Node dim) {
  Value memref = operand(u, dim, 0);
  int64_t index;
  if (is_top_level_value(u, memref)) return true;
  if (!constant_integer(u, operand(u, dim, 1), &index)) return false;
  for (uint32_t casts = 0; defined_by(u, memref, OP_MEMREF_CAST); casts++) {
    memref = operand(u, owner_of(u, memref), 0);
    if (casts == MAX_TRACED_VALUES || !is_ranked(u->pool, type_of(u, memref))) return false;
  }
  Node maker = defining_op(u, memref);
  Opcode opcode = opcode_of(u, maker);
  Integers shape = shape_of(u->pool, type_of(u, memref));
  if (opcode != OP_MEMREF_ALLOC && opcode != OP_MEMREF_VIEW && opcode != OP_MEMREF_SUBVIEW) return false;
  if (index < 0 || index >= shape.count) return false;
  if (shape.at[index] != DYNAMIC) return true;
  Span sizes = opcode == OP_MEMREF_VIEW ? span_from(operands_of(u, maker), 2)
                                        : operand_group(u, maker, opcode == OP_MEMREF_SUBVIEW ? 2 : 0);
  uint32_t position = 0;
  for (uint32_t i = 0; i < index; i++) position += shape.at[i] == DYNAMIC;
  return position < sizes.count && add_traced_value(u, traced, sizes.at[position]);
}

IR_FUNCTION bool is_symbol_in(Unit *u, Value value, Node region) {
  List traced = ZEROED;
  for (uint32_t next = 0;; value = traced.at[next++]) {
    if (type_of(u, value) != u->pool->index_type) return false;
    if (!constant_of(u, value) && !is_fixed_in_scope(u, value, region)) {
      Node op = defining_op(u, value);
      if (!op) return false;
      if (opcode_of(u, op) == OP_MEMREF_DIM || opcode_of(u, op) == OP_TENSOR_DIM
              ? !add_traced_size(u, &traced, op)
              : !is_speculatable(u, op) || !add_traced_operands(u, &traced, op))
        return false;
    }
    if (next == traced.count) return true;
  }
}

IR_FUNCTION bool is_valid_dimension(Unit *u, Value value) {
  List traced = ZEROED;
  Node region = region_of_value(u, value);
  for (uint32_t next = 0;; value = traced.at[next++]) {
    Node op = defining_op(u, value);
    if (is_affine_function(opcode_of(u, op))
            ? !add_traced_operands(u, &traced, op)
            : !is_affine_variable(u, value) && !is_symbol_in(u, value, region))
      return false;
    if (next == traced.count) return true;
  }
}
