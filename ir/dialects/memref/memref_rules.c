// Casts, accesses and questions about a memref's shape.
#include "ir/dialects/memref/casts.h"
#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/memref.h"

// Whether memref.dim asks for a constant dimension that its source has, and which.
IR_LOCAL bool asked_dimension(const Unit *u, Node op, uint32_t *dimension) {
  int64_t index = 0;
  if (!constant_integer(u, operand(u, op, 1), &index)) return false;
  *dimension = (uint32_t)index;
  return index >= 0 && index < rank_of(u->pool, operand_type(u, op, 0));
}

// The operands that give the dynamic sizes of an op's result, in order; none for any other op.
IR_LOCAL Span dynamic_sizes_of(const Unit *u, Node op) {
  switch (opcode_of(u, op)) {
  case OP_MEMREF_ALLOC:
  case OP_MEMREF_ALLOCA: return operand_group(u, op, ALLOCATION_SIZES);
  case OP_GPU_ALLOC: return operand_group(u, op, GPU_ALLOCATION_SIZES);
  case OP_MEMREF_SUBVIEW: return operand_group(u, op, WINDOW_SIZES);
  case OP_MEMREF_VIEW: return span_from(operands_of(u, op), VIEW_SIZES);
  default: return span(NULL, 0);
  }
}

// dim(x : memref<4 x ?>, 0) -> 4;  dim(alloc(n) : memref<4 x ?>, 1) -> n;  dim(cast(x), i) -> dim(x, i)
NATIVE(fold_memref_dim) {
  uint32_t dimension = 0;
  if (!asked_dimension(u, op, &dimension)) return no_match();
  Integers shape = shape_of(u->pool, operand_type(u, op, 0));
  if (shape.at[dimension] != DYNAMIC) return to_integer(u, op, shape.at[dimension]);
  Span sizes = dynamic_sizes_of(u, defining_op(u, operand(u, op, 0)));
  if (sizes.count) return to_value(sizes.at[dynamic_count(integers(shape.at, dimension))]);
  return fold_memref_cast(u, op, 0);
}

// Bounds the search for which of two ops comes first, so that it cannot become quadratic.
enum { LONGEST_ORDER_SEARCH = 1024 };

IR_LOCAL bool is_found_before(Unit *u, Node op, Node later) {
  for (uint32_t step = 0; op && op != later && step < LONGEST_ORDER_SEARCH; step++) op = next_of(u, op);
  return op == later;
}

// Whether the index of a dim is at hand just after the reshape, and loading there adds no way to go wrong.
IR_LOCAL bool can_load_size_at(Unit *u, Node reshape, Node dim) {
  Value index = operand(u, dim, 1);
  Node block = parent_of(u, reshape), owner = owner_of(u, index);
  bool is_local = parent_of(u, dim) == block;
  int64_t number = 0, length = element_count(u->pool, operand_type(u, reshape, 1));
  if (constant_integer(u, index, &number))
    return number >= 0 && (length == DYNAMIC ? is_local : number < length);
  return is_local &&
         (is_argument(u, index) || parent_of(u, owner) != block || is_found_before(u, owner, reshape));
}

// dim(reshape(x, shape), i) -> load shape[i], right after the reshape, since the shape may change later
NATIVE(load_dim_of_reshape) {
  Node reshape = defined_by(u, operand(u, op, 0), OP_MEMREF_RESHAPE);
  if (!reshape || !can_load_size_at(u, reshape, op)) return no_match();
  TAKE_TURN(u);
  insert_after(u, reshape);
  Term type = element_type(u->pool, operand_type(u, reshape, 1)), index = u->pool->index_type;
  int64_t number = 0;
  Value place =
      constant_integer(u, operand(u, op, 1), &number) ? create_integer(u, index, number) : operand(u, op, 1);
  Value size = create_value(u, OP_MEMREF_LOAD, type, NONE, operand(u, reshape, 1), place, NONE);
  return to_value(type == index ? size : create_value(u, OP_ARITH_INDEX_CAST, index, NONE, size, NONE, NONE));
}

// extract_strided_metadata(x) -> constants for the offset, sizes and strides that the type of x gives
NATIVE(fold_static_metadata) {
  Integers numbers = metadata_numbers(u->pool, &u->scratch, operand_type(u, op, 0));
  Outcome done = no_match();
  for (uint32_t i = 0; i < numbers.count; i++) {
    Value value = result(u, op, METADATA_OFFSET + i);
    if (numbers.at[i] == DYNAMIC || !is_used(u, value)) continue;
    TAKE_TURN(u);
    replace_value(u, value, create_integer(u, u->pool->index_type, numbers.at[i]));
    done = rewritten();
  }
  if (done.kind == REWRITTEN && is_dead(u, op)) erase_node(u, op);
  return done;
}
