// Casts, accesses and questions about a memref's shape.
#include "ir/dialects/memref/casts.h"
#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/memref.h"

// cast(cast(x)) -> cast(x), unless the outer types contradict each other
IR_LOCAL Outcome fold_memref_cast_chain(Unit *u, Node op) {
  Value source = ranked_cast_source(u, operand(u, op, 0));
  if (!source || !can_cast_memref(u->pool, &u->scratch, type_of(u, source), result_type(u, op, 0)))
    return no_match();
  return with_operand(u, op, 0, source);
}

// memory_space_cast(memory_space_cast(x)) -> memory_space_cast(x)
IR_LOCAL Outcome fold_space_cast_chain(Unit *u, Node op) {
  return with_operand(u, op, 0, operand_behind(u, op, OP_MEMREF_MEMORY_SPACE_CAST));
}

// assume_alignment(assume_alignment(x, n), n) -> assume_alignment(x, n)
IR_LOCAL Outcome fold_repeated_alignment(Unit *u, Node op) {
  Node inner = defined_by(u, operand(u, op, 0), OP_MEMREF_ASSUME_ALIGNMENT);
  return to_value(inner && attribute(u, inner, 0) == attribute(u, op, 0) ? operand(u, op, 0) : NONE);
}

// copy(cast(x), y) -> copy(x, y), and the same for the target
IR_LOCAL Outcome fold_copy_of_cast(Unit *u, Node op) {
  for (uint32_t i = 0; i < 2; i++) {
    Value source = forgetful_cast_source(u, operand(u, op, i));
    if (source && shapes_may_match(u->pool, type_of(u, source), operand_type(u, op, 1 - i)))
      return with_operand(u, op, i, source);
  }
  return no_match();
}

// copy(x, x) -> nothing, and the same for a copy of no elements
IR_LOCAL Outcome erase_idle_copy(Unit *u, Node op) {
  if (operand(u, op, 0) != operand(u, op, 1) && !has_empty_dimension(u->pool, operand_type(u, op, 0)) &&
      !has_empty_dimension(u->pool, operand_type(u, op, 1)))
    return no_match();
  return erase_idle_op(u, op);
}

// rank(x : memref<a x b>) -> 2
IR_LOCAL Outcome fold_memref_rank(Unit *u, Node op) {
  Term type = operand_type(u, op, 0);
  return is_ranked(u->pool, type) ? to_integer(u, op, rank_of(u->pool, type)) : no_match();
}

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
IR_LOCAL Outcome fold_memref_dim(Unit *u, Node op) {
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
IR_LOCAL Outcome load_dim_of_reshape(Unit *u, Node op) {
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
IR_LOCAL Outcome fold_static_metadata(Unit *u, Node op) {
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

// extract_strided_metadata(cast(x)) -> extract_strided_metadata(x)
IR_LOCAL Outcome fold_metadata_of_cast(Unit *u, Node op) {
  Value source = ranked_cast_source(u, operand(u, op, 0));
  StridedLayout layout;
  if (!source || !strided_layout(u->pool, &u->scratch, type_of(u, source), &layout)) return no_match();
  return with_operand(u, op, 0, source);
}

#define MEMREF_RULES(FOLD, PATTERN) \
  FOLD(MEMREF_LOAD, of_cast, fold_memref_cast(u, op, 0), FIRST_FROM(MEMREF_CAST)) \
  FOLD(MEMREF_STORE, of_cast, fold_memref_cast(u, op, 1), LATER_FROM(MEMREF_CAST)) \
  FOLD(MEMREF_ATOMIC_RMW, of_cast, fold_memref_cast(u, op, 1)) \
  FOLD(MEMREF_PREFETCH, of_cast, fold_memref_cast(u, op, 0)) \
  FOLD(MEMREF_DEALLOC, of_cast, fold_memref_cast(u, op, 0)) \
  FOLD(MEMREF_DMA_START, of_cast, fold_memref_casts(u, op)) \
  FOLD(MEMREF_DMA_WAIT, of_cast, fold_memref_cast(u, op, 0)) \
  FOLD(MEMREF_CAST, chain, fold_memref_cast_chain(u, op)) \
  FOLD(MEMREF_CAST, same_type, keep_same_typed_operand(u, op)) \
  FOLD(MEMREF_MEMORY_SPACE_CAST, chain, fold_space_cast_chain(u, op)) \
  FOLD(MEMREF_MEMORY_SPACE_CAST, same_type, keep_same_typed_operand(u, op)) \
  FOLD(MEMREF_ASSUME_ALIGNMENT, repeated, fold_repeated_alignment(u, op)) \
  FOLD(MEMREF_COPY, of_cast, fold_copy_of_cast(u, op)) \
  PATTERN(MEMREF_COPY, idle, erase_idle_copy(u, op)) \
  FOLD(MEMREF_RANK, known, fold_memref_rank(u, op)) \
  FOLD(MEMREF_DIM, known, fold_memref_dim(u, op)) \
  PATTERN(MEMREF_DIM, of_reshape, load_dim_of_reshape(u, op)) \
  FOLD(MEMREF_EXTRACT_STRIDED_METADATA, known, fold_static_metadata(u, op)) \
  FOLD(MEMREF_EXTRACT_STRIDED_METADATA, of_cast, fold_metadata_of_cast(u, op))

RULE_SET(memref, MEMREF_RULES)
