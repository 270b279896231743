#include "ir/graph/slots/memref.h"
#include "ir/terms/affine_map.h"
#include "ir/terms/form_checks.h"
#include "ir/terms/reassociation.h"

// The indices follow the memref, and `others` operands are neither.
IR_LOCAL const char *check_memref_indices(const Pool *pool, const Form *form, uint32_t memref,
                                          uint32_t others) {
  return rank_of(pool, form_operand_types(form).at[memref]) == form->operand_count - 1 - others
             ? NULL
             : "needs an index for each dimension of its memref";
}

IR_LOCAL const char *check_memref_read(Pool *pool, Arena *scratch, const Form *form) {
  return check_memref_indices(pool, form, 0, 0);
}

IR_LOCAL const char *check_memref_write(Pool *pool, Arena *scratch, const Form *form) {
  return check_memref_indices(pool, form, 1, 1);
}

IR_LOCAL const char *check_memref_dma_wait(Pool *pool, Arena *scratch, const Form *form) {
  return check_memref_indices(pool, form, 0, 1);
}

IR_LOCAL const char *check_memref_allocation(Pool *pool, Arena *scratch, const Form *form) {
  return check_dynamic_sizes(pool, form, form_segment(pool, form, ALLOCATION_SIZES).count);
}

IR_LOCAL const char *check_memref_reallocation(Pool *pool, Arena *scratch, const Form *form) {
  return check_dynamic_sizes(pool, form, form->operand_count - 1);
}

// An attribute that is kept as text can have several spellings.
IR_LOCAL bool may_be_same_attribute(const Pool *pool, Term a, Term b) {
  return a == b || (has_opaque_part(pool, a) && has_opaque_part(pool, b));
}

// For an op whose first result shows the memory of its first operand.
IR_LOCAL const char *check_memref_same_memory(const Pool *pool, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (!are_memrefs_of_same_element(pool, from, to))
    return "needs a source and a result with the same element type";
  return may_be_same_attribute(pool, memory_space_of(pool, from), memory_space_of(pool, to))
             ? NULL
             : "needs a source and a result in the same memory space";
}

IR_LOCAL const char *check_memref_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  bool has_foreign_layout =
      has_opaque_part(pool, layout_of(pool, from)) || has_opaque_part(pool, layout_of(pool, to));
  if (has_foreign_layout ? !shapes_may_match(pool, from, to) : !can_cast_memref(pool, scratch, from, to))
    return "has types that are cast incompatible";
  return check_memref_same_memory(pool, form);
}

IR_LOCAL const char *check_memref_space_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  return are_memrefs_of_same_element(pool, from, to) && is_ranked(pool, from) == is_ranked(pool, to) &&
                 same_integers(shape_of(pool, from), shape_of(pool, to)) &&
                 may_be_same_attribute(pool, layout_of(pool, from), layout_of(pool, to))
             ? NULL
             : "has types that differ in more than their memory space";
}

IR_LOCAL const char *check_memref_window(const Pool *pool, const Form *form, uint32_t offsets,
                                         uint32_t rank) {
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++) {
    Integers numbers = term_integers(pool, form_attribute(form, part));
    if (numbers.count != (part == WINDOW_OFFSETS ? offsets : rank) ||
        dynamic_count(numbers) != form_segment(pool, form, part).count)
      return "has the wrong number of offsets, sizes or strides";
    for (uint32_t i = 0; i < numbers.count && part != WINDOW_STRIDES; i++)
      if (numbers.at[i] < 0 && numbers.at[i] != DYNAMIC) return "has a negative offset or size";
  }
  return check_memref_same_memory(pool, form);
}

IR_LOCAL const char *check_memref_subview(Pool *pool, Arena *scratch, const Form *form) {
  uint32_t rank = rank_of(pool, operand_type_at(form, 0)), kept = 0;
  const char *problem = check_memref_window(pool, form, rank, rank);
  if (problem) return problem;
  Integers sizes = term_integers(pool, form_attribute(form, WINDOW_SIZES)),
           shape = shape_of(pool, first_result_type(form));
  bool fits = true;
  for (uint32_t i = 0; i < rank; i++)
    if (kept < shape.count && shape.at[kept] == sizes.at[i])
      kept++;
    else
      fits &= sizes.at[i] == 1;
  return fits && kept == shape.count ? NULL : "needs a result with its sizes, except for some that are 1";
}

IR_LOCAL const char *check_memref_reinterpretation(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_memref_window(pool, form, 1, rank_of(pool, first_result_type(form)));
  if (problem) return problem;
  Integers stated = metadata_numbers(pool, scratch, first_result_type(form));
  for (uint32_t part = WINDOW_OFFSETS, place = 0; stated.count && part <= WINDOW_STRIDES; part++) {
    Integers numbers = term_integers(pool, form_attribute(form, part));
    for (uint32_t i = 0; i < numbers.count; i++, place++)
      if (stated.at[place] != DYNAMIC && stated.at[place] != numbers.at[i])
        return "has a result type that contradicts its offset, sizes or strides";
  }
  return NULL;
}

IR_LOCAL const char *check_memref_view(Pool *pool, Arena *scratch, const Form *form) {
  Term source = operand_type_at(form, 0);
  if (rank_of(pool, source) != 1 || !has_identity_layout(pool, source) ||
      !has_identity_layout(pool, first_result_type(form)))
    return "needs a source of rank 1, and identity layouts";
  return check_dynamic_sizes(pool, form, form->operand_count - VIEW_SIZES);
}

IR_LOCAL const char *check_memref_metadata(Pool *pool, Arena *scratch, const Form *form) {
  if (form->result_count != METADATA_SIZES + 2 * rank_of(pool, operand_type_at(form, 0)) ||
      rank_of(pool, first_result_type(form)))
    return "must give a base of rank 0, an offset, and a size and a stride for each dimension";
  return check_memref_same_memory(pool, form);
}

IR_LOCAL const char *check_memref_reshape(Pool *pool, Arena *scratch, const Form *form) {
  Term shape = form_operand_types(form).at[1], size = element_type(pool, shape);
  bool has_integers = size == pool->index_type || (is_integer(pool, size) && !signedness_of(pool, size));
  return rank_of(pool, shape) == 1 && has_integers ? NULL : "needs a shape that is a row of integers";
}

IR_LOCAL const char *check_memref_transpose(Pool *pool, Arena *scratch, const Form *form) {
  Term map = form_attribute(form, 0);
  Integers from = shape_of(pool, operand_type_at(form, 0)), to = shape_of(pool, first_result_type(form));
  if (kind_of(pool, map) != ATTRIBUTE_MAP || map_dimension_count(pool, map) != from.count ||
      map_result_count(pool, map) != from.count || to.count != from.count)
    return "needs a permutation map of the same rank as its types";
  Integers order = map_projection(pool, scratch, map);
  bool *taken = NEW_ZEROED(scratch, bool, order.count);
  for (uint32_t i = 0; i < order.count; i++) {
    if (order.at[i] < 0 || taken[order.at[i]] || to.at[i] != from.at[order.at[i]])
      return "needs a map that permutes its source's shape into its result's";
    taken[order.at[i]] = true;
  }
  return check_memref_same_memory(pool, form);
}

IR_LOCAL const char *check_memref_grouping(Pool *pool, Arena *scratch, const Form *form, Term expanded,
                                           Term collapsed) {
  Integers ends;
  if (!read_grouping(pool, scratch, form_attribute(form, RESHAPE_GROUPS), &ends))
    return "needs groups of consecutive dimensions, in order";
  if (ends.count > rank_of(pool, expanded) ||
      !grouping_fits(ends, shape_of(pool, expanded), shape_of(pool, collapsed)))
    return "has groups that do not take one of its shapes to the other";
  return check_memref_same_memory(pool, form);
}

IR_LOCAL const char *check_memref_collapse(Pool *pool, Arena *scratch, const Form *form) {
  return check_memref_grouping(pool, scratch, form, operand_type_at(form, 0), first_result_type(form));
}

IR_LOCAL const char *check_memref_expand(Pool *pool, Arena *scratch, const Form *form) {
  Integers sizes = term_integers(pool, form_attribute(form, RESHAPE_SIZES)),
           shape = shape_of(pool, first_result_type(form));
  bool fits = sizes.count == shape.count && dynamic_count(sizes) == form->operand_count - 1;
  for (uint32_t i = 0; fits && i < shape.count; i++)
    fits = shape.at[i] == DYNAMIC || shape.at[i] == sizes.at[i];
  if (!fits) return "has an output shape that does not match its result";
  return check_memref_grouping(pool, scratch, form, first_result_type(form), operand_type_at(form, 0));
}

IR_LOCAL const char *check_memref_dma(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  uint32_t next = 0;
  for (uint32_t i = 0; i < DMA_MEMREFS; i++) {
    next += i == DMA_TAG;
    if (next >= types.count || !is_memref(pool, types.at[next]) || !is_ranked(pool, types.at[next]))
      return "needs a source, a target and a tag that are ranked memrefs, each with its indices";
    next += 1 + rank_of(pool, types.at[next]);
  }
  return next == types.count || next + 2 == types.count ? NULL : "has the wrong number of operands";
}

IR_LOCAL const char *check_memref_global(Pool *pool, Arena *scratch, const Form *form) {
  Term type = form_attribute(form, GLOBAL_TYPE), value = form_attribute(form, GLOBAL_VALUE);
  if (!is_global_type(pool, type)) return "needs the type of a memref with a static shape";
  if (!value || value == pool->unit_attribute || kind_of(pool, value) == ATTRIBUTE_OPAQUE) return NULL;
  return kind_of(pool, value) == ATTRIBUTE_DENSE &&
                 tensor_like(pool, attribute_type(pool, value)) == tensor_like(pool, type)
             ? NULL
             : "needs an initial value with its own shape and element type";
}

IR_FUNCTION const char *check_memref_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_MEMREF_LOAD:
  case OP_MEMREF_PREFETCH: return check_memref_read(pool, scratch, form);
  case OP_MEMREF_STORE:
  case OP_MEMREF_ATOMIC_RMW: return check_memref_write(pool, scratch, form);
  case OP_MEMREF_COPY: return check_memref_copy(pool, scratch, form);
  case OP_MEMREF_DMA_WAIT: return check_memref_dma_wait(pool, scratch, form);
  case OP_MEMREF_ALLOC:
  case OP_MEMREF_ALLOCA: return check_memref_allocation(pool, scratch, form);
  case OP_MEMREF_REALLOC: return check_memref_reallocation(pool, scratch, form);
  case OP_MEMREF_EXTRACT_STRIDED_METADATA: return check_memref_metadata(pool, scratch, form);
  case OP_MEMREF_CAST: return check_memref_cast(pool, scratch, form);
  case OP_MEMREF_MEMORY_SPACE_CAST: return check_memref_space_cast(pool, scratch, form);
  case OP_MEMREF_SUBVIEW: return check_memref_subview(pool, scratch, form);
  case OP_MEMREF_REINTERPRET_CAST: return check_memref_reinterpretation(pool, scratch, form);
  case OP_MEMREF_VIEW: return check_memref_view(pool, scratch, form);
  case OP_MEMREF_RESHAPE: return check_memref_reshape(pool, scratch, form);
  case OP_MEMREF_TRANSPOSE: return check_memref_transpose(pool, scratch, form);
  case OP_MEMREF_EXPAND_SHAPE: return check_memref_expand(pool, scratch, form);
  case OP_MEMREF_COLLAPSE_SHAPE: return check_memref_collapse(pool, scratch, form);
  case OP_MEMREF_GLOBAL: return check_memref_global(pool, scratch, form);
  case OP_MEMREF_DMA_START: return check_memref_dma(pool, scratch, form);
  default: return NULL;
  }
}
