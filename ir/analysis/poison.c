#include "ir/analysis/poison.h"

#include "ir/graph/slots/affine.h"

enum { MOST_SEARCHED_VALUES = 128 };

// The slots of overflow flags, `exact` and fast-math flags; and the bits of nnan and ninf among the last.
enum { POISON_FLAGS_SLOT = 0, CMPF_FLAGS_SLOT = 1, FAST_MATH_POISONS = 2 | 4 };

IR_LOCAL bool shifts_within_width(const Unit *u, Node shift, uint32_t width) {
  int64_t amount = 0;
  return constant_integer(u, operand(u, shift, 1), &amount) && amount >= 0 && amount < width;
}

// An index may have as few as 32 bits.
IR_LOCAL uint32_t least_result_width(const Unit *u, Node op) {
  Term type = result_type(u, op, 0);
  return type == u->pool->index_type ? 32 : bit_width(u->pool, type);
}

// Whether the op gives poison only if an operand is poison. Dividing by zero and overflow in an affine map
// are undefined behaviour where they stand, so they do not count.
IR_LOCAL bool makes_no_poison(const Unit *u, Node op) {
  switch (opcode_of(u, op)) {
  case OP_ARITH_ADDI:
  case OP_ARITH_SUBI:
  case OP_ARITH_MULI:
  case OP_ARITH_TRUNCI:
  case OP_ARITH_EXTUI:
  case OP_ARITH_INDEX_CASTUI:
  case OP_ARITH_UITOFP:
  case OP_ARITH_DIVUI:
  case OP_ARITH_DIVSI: return !attribute(u, op, POISON_FLAGS_SLOT);
  case OP_ARITH_SHLI:
  case OP_ARITH_SHRUI:
  case OP_ARITH_SHRSI:
  case OP_INDEX_SHL:
  case OP_INDEX_SHRU:
  case OP_INDEX_SHRS:
    return !attribute(u, op, POISON_FLAGS_SLOT) && shifts_within_width(u, op, least_result_width(u, op));
  case OP_ARITH_NEGF:
  case OP_ARITH_ADDF:
  case OP_ARITH_SUBF:
  case OP_ARITH_MULF:
  case OP_ARITH_DIVF:
  case OP_ARITH_EXTF:
  case OP_ARITH_TRUNCF:
  case OP_MATH_ABSF: return !(integer_slot(u, op, POISON_FLAGS_SLOT) & FAST_MATH_POISONS);
  case OP_ARITH_CMPF: return !(integer_slot(u, op, CMPF_FLAGS_SLOT) & FAST_MATH_POISONS);
  // A map that divides by a symbol folds to poison once that is known to be zero.
  case OP_AFFINE_APPLY:
  case OP_AFFINE_MIN:
  case OP_AFFINE_MAX: {
    uint32_t flags = map_header(u->pool, attribute(u, op, AFFINE_MAP_SLOT))->flags;
    return !(flags & AFFINE_HAS_DIVISION && flags & (AFFINE_IS_SEMI | AFFINE_HAS_UNFOLDED_CONSTANTS));
  }
  case OP_ARITH_CONSTANT:
  case OP_ARITH_CEILDIVUI:
  case OP_ARITH_CEILDIVSI:
  case OP_ARITH_FLOORDIVSI:
  case OP_ARITH_REMUI:
  case OP_ARITH_REMSI:
  case OP_ARITH_ANDI:
  case OP_ARITH_ORI:
  case OP_ARITH_XORI:
  case OP_ARITH_MAXSI:
  case OP_ARITH_MAXUI:
  case OP_ARITH_MINSI:
  case OP_ARITH_MINUI:
  case OP_ARITH_EXTSI:
  case OP_ARITH_INDEX_CAST:
  case OP_ARITH_BITCAST:
  case OP_ARITH_SITOFP:
  case OP_ARITH_CMPI:
  case OP_ARITH_SELECT:
  case OP_INDEX_CONSTANT:
  case OP_INDEX_BOOL_CONSTANT:
  case OP_INDEX_ADD:
  case OP_INDEX_SUB:
  case OP_INDEX_MUL:
  case OP_INDEX_DIVS:
  case OP_INDEX_DIVU:
  case OP_INDEX_REMS:
  case OP_INDEX_REMU:
  case OP_INDEX_MAXS:
  case OP_INDEX_MAXU:
  case OP_INDEX_MINS:
  case OP_INDEX_MINU:
  case OP_INDEX_AND:
  case OP_INDEX_OR:
  case OP_INDEX_XOR:
  case OP_INDEX_CASTS:
  case OP_INDEX_CASTU:
  case OP_INDEX_CMP:
  case OP_MEMREF_DIM: return true;
  // A pure op with no inputs asks about the machine, as gpu.thread_id does. A constant may be poison.
  default:
    return op && !operand_count(u, op) && !form_of(u, op)->region_count &&
           !has_trait(u, op, ANY_EFFECT | CONSTANT);
  }
}

// Any other argument is passed by a branch or a yield, which may have got it from any op.
IR_LOCAL bool is_input_or_induction_variable(Unit *u, Value argument) {
  Node block = owner_of(u, argument), op = parent_of(u, parent_of(u, block));
  if (previous_of(u, block)) return false;
  switch (opcode_of(u, op)) {
  case OP_SCF_FOR:
  case OP_SCF_FORALL:
  case OP_AFFINE_FOR: return result_index(u, argument) < result_count(u, block) - result_count(u, op);
  case OP_SCF_PARALLEL:
  case OP_AFFINE_PARALLEL:
  case OP_GPU_LAUNCH: return true;
  default: return has_trait(u, op, UNIT);
  }
}

IR_FUNCTION bool may_be_poison(Unit *u, Value value) {
  List found = list_copy(&u->scratch, span(&value, 1));
  for (uint32_t next = 0; next < found.count; next++) {
    if (is_argument(u, found.at[next])) {
      if (!is_input_or_induction_variable(u, found.at[next])) return true;
      continue;
    }
    Node op = defining_op(u, found.at[next]);
    if (!makes_no_poison(u, op) || found.count > MOST_SEARCHED_VALUES) return true;
    for (uint32_t i = 0; i < operand_count(u, op); i++) {
      uint32_t place = 0;
      while (place < found.count && found.at[place] != operand(u, op, i)) place++;
      if (place == found.count) list_add(&u->scratch, &found, operand(u, op, i));
    }
  }
  return false;
}
