#include "ir/analysis/lds/windows.h"

IR_FUNCTION void add_summand(Unit *u, Sum *sum, Summand summand) {
  int64_t constant = 0;
  if (!summand.factor || (summand.value && constant_integer(u, summand.value, &constant) && !constant))
    return;
  if (sum->count == sum->capacity)
    sum->at = (Summand *)arena_grow_array(&u->scratch, sum->at, &sum->capacity, sizeof summand);
  sum->at[sum->count++] = summand;
}

IR_FUNCTION bool static_strides(Unit *u, Term type, Integers *strides) {
  StridedLayout layout = ZEROED;
  if (!strided_layout(u->pool, &u->scratch, type, &layout)) return false;
  *strides = layout.strides;
  return !dynamic_count(layout.strides);
}

// Its offset counts from the start of the buffer, and nothing but its type keeps it inside its source.
IR_LOCAL bool reinterprets_within_source(Unit *u, Node op) {
  Term source = operand_type(u, op, 0), target = result_type(u, op, 0);
  Integers numbers = metadata_numbers(u->pool, &u->scratch, target);
  for (uint32_t i = 0; i < numbers.count; i++)
    if (numbers.at[i] < 0) return false;
  return !layout_of(u->pool, source) &&
         static_memref_bytes(u->pool, target) <= static_memref_bytes(u->pool, source);
}

IR_FUNCTION bool is_window_op(Unit *u, Node op) {
  Integers strides = ZEROED;
  switch (op ? opcode_of(u, op) : OP_ABSENT) {
  case OP_MEMREF_REINTERPRET_CAST:
  case OP_MEMREF_SUBVIEW:
  case OP_MEMREF_CAST:
  case OP_MEMREF_ASSUME_ALIGNMENT:
  case OP_MEMREF_EXPAND_SHAPE:
  case OP_MEMREF_COLLAPSE_SHAPE:
  case OP_MEMREF_TRANSPOSE:
    return result_count(u, op) && static_strides(u, operand_type(u, op, 0), &strides) &&
           static_strides(u, result_type(u, op, 0), &strides) &&
           (opcode_of(u, op) != OP_MEMREF_REINTERPRET_CAST || reinterprets_within_source(u, op));
  default: return false;
  }
}

IR_LOCAL void add_window_offset(Unit *u, Node op, Sum *offset) {
  if (opcode_of(u, op) == OP_MEMREF_REINTERPRET_CAST) {
    Summand start = {NONE, 0, metadata_numbers(u->pool, &u->scratch, result_type(u, op, 0)).at[0]};
    add_summand(u, offset, start);
  }
  if (opcode_of(u, op) != OP_MEMREF_SUBVIEW) return;
  Integers strides = ZEROED, starts = integers_slot(u, op, WINDOW_OFFSETS);
  static_strides(u, operand_type(u, op, 0), &strides);
  const Value *dynamic = operand_group(u, op, WINDOW_OFFSETS).at;
  for (uint32_t i = 0; i < strides.count; i++) {
    bool is_dynamic = starts.at[i] == DYNAMIC;
    Summand start = {is_dynamic ? *dynamic++ : NONE, 0,
                     static_product(is_dynamic ? 1 : starts.at[i], strides.at[i])};
    add_summand(u, offset, start);
  }
}

IR_LOCAL void walk_to_base(Unit *u, MemrefWindow *window) {
  for (Node op; is_window_op(u, op = defining_op(u, window->base)); window->base = operand(u, op, 0))
    add_window_offset(u, op, &window->offset);
}

IR_FUNCTION MemrefWindow window_of(Unit *u, Value memref) {
  MemrefWindow window = ZEROED;
  window.base = memref;
  walk_to_base(u, &window);
  return window;
}

IR_LOCAL bool is_carrying_loop(const Unit *u, Node op) {
  return opcode_of(u, op) == OP_SCF_FOR || opcode_of(u, op) == OP_AFFINE_FOR;
}

// The initial values are a loop's last operands.
IR_FUNCTION Value joined_result(Unit *u, Node op, uint32_t index) {
  uint32_t from_end = operand_count(u, op) - index;
  if (is_carrying_loop(u, op))
    return from_end <= result_count(u, op) ? result(u, op, result_count(u, op) - from_end) : NONE;
  if (opcode_of(u, op) == OP_ARITH_SELECT) return index ? result(u, op, 0) : NONE;
  if (opcode_of(u, op) != OP_SCF_YIELD && opcode_of(u, op) != OP_AFFINE_YIELD) return NONE;
  Node parent = enclosing_op(u, op);
  return is_carrying_loop(u, parent) || opcode_of(u, parent) == OP_SCF_IF ? result(u, parent, index) : NONE;
}

IR_FUNCTION Value carried_argument(Unit *u, Value joined) {
  Node op = owner_of(u, joined);
  return is_carrying_loop(u, op) ? result(u, entry_block(u, op, 0), result_index(u, joined) + 1) : NONE;
}

IR_FUNCTION Value first_input(Unit *u, Value value) {
  Node op = owner_of(u, value);
  uint32_t from_end = result_count(u, op) - result_index(u, value);
  if (opcode_of(u, op) == OP_ARITH_SELECT) return operand(u, op, 1);
  if (opcode_of(u, op) == OP_SCF_IF) {
    Node yield = last_child_of(u, entry_block(u, op, 0));
    return opcode_of(u, yield) == OP_SCF_YIELD ? operand(u, yield, result_index(u, value)) : NONE;
  }
  if (is_argument(u, value)) op = u->parent[u->parent[op]];
  return is_carrying_loop(u, op) && from_end <= result_count(u, op)
             ? operand(u, op, operand_count(u, op) - from_end)
             : NONE;
}

// In code that cannot be reached, a join may be its own input.
IR_FUNCTION void follow_first_inputs(Unit *u, MemrefWindow *window) {
  enum { MOST_JOINS = 64 };
  for (uint32_t i = 0; i < MOST_JOINS && first_input(u, window->base); i++) {
    window->base = first_input(u, window->base);
    walk_to_base(u, window);
  }
}
