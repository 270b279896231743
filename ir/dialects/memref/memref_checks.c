// The memref ops that make buffers, and that read and write them.
#include "ir/graph/slots/memref.h"
#include "ir/terms/form_checks.h"

// The slot of an alignment or a locality in an access, and that of an alignment in an allocation.
enum { MEMREF_HINT = 1 };

// The indices follow the memref, and `others` operands are neither.
IR_LOCAL const char *check_memref_indices(const Pool *pool, const Form *form, uint32_t memref,
                                          uint32_t others) {
  return rank_of(pool, form_operand_types(form).at[memref]) == form->operand_count - 1 - others
             ? NULL
             : "needs an index for each dimension of its memref";
}

IR_LOCAL const char *check_memref_access(const Pool *pool, const Form *form, uint32_t is_store) {
  const char *problem = check_memref_indices(pool, form, is_store, is_store);
  return problem ? problem : check_alignment(pool, form, MEMREF_HINT);
}

IR_LOCAL const char *check_memref_atomic(const Pool *pool, const Form *form) {
  Term type = first_result_type(form);
  if (!is_float(pool, type) && (!is_integer(pool, type) || signedness_of(pool, type)))
    return "needs a memref of signless integers or floats";
  if (form->opcode == OP_MEMREF_GENERIC_ATOMIC_RMW) return NULL;
  return atomic_kind_suits(pool, integer_value(pool, form_attribute(form, 0)), type)
             ? check_memref_indices(pool, form, 1, 1)
             : "has a kind that does not suit its elements";
}

IR_LOCAL const char *check_memref_allocation(const Pool *pool, const Form *form) {
  const char *problem = check_dynamic_sizes(pool, form, form_segment(pool, form, ALLOCATION_SIZES).count);
  if (!problem)
    problem = check_layout_symbols(pool, form, form_segment(pool, form, ALLOCATION_SIZES + 1).count);
  return problem ? problem : check_alignment(pool, form, MEMREF_HINT);
}

IR_LOCAL const char *check_memref_reallocation(const Pool *pool, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (rank_of(pool, from) != 1 || rank_of(pool, to) != 1 || !has_identity_layout(pool, from) ||
      !has_identity_layout(pool, to))
    return "needs memrefs of rank 1 with identity layouts";
  const char *problem = check_dynamic_sizes(pool, form, form->operand_count - 1);
  if (!problem) problem = check_memref_same_memory(pool, form);
  return problem ? problem : check_alignment(pool, form, 0);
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
  if (next != types.count && next + 2 != types.count) return "has the wrong number of operands";
  return has_other_indices(pool, types, DMA_MEMREFS) ? NULL : "needs indices and counts of type index";
}

IR_LOCAL const char *check_memref_global(Pool *pool, Arena *scratch, const Form *form) {
  Term type = form_attribute(form, GLOBAL_TYPE), value = form_attribute(form, GLOBAL_VALUE);
  if (!is_global_type(pool, type)) return "needs the type of a memref with a static shape";
  const char *problem = check_visibility(pool, form_attribute(form, GLOBAL_VISIBILITY));
  if (!problem) problem = check_alignment(pool, form, GLOBAL_ALIGNMENT);
  if (problem) return problem;
  if (!value || value == pool->unit_attribute || kind_of(pool, value) == ATTRIBUTE_OPAQUE) return NULL;
  return kind_of(pool, value) == ATTRIBUTE_DENSE &&
                 tensor_like(pool, attribute_type(pool, value)) == tensor_like(pool, type)
             ? NULL
             : "needs an initial value with its own shape and element type";
}

IR_FUNCTION const char *check_memref_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_MEMREF_LOAD: return check_memref_access(pool, form, 0);
  case OP_MEMREF_STORE: return check_memref_access(pool, form, 1);
  case OP_MEMREF_PREFETCH:
    return (uint64_t)integer_value(pool, form_attribute(form, MEMREF_HINT)) > 3
               ? "needs a locality from 0 to 3"
               : check_memref_indices(pool, form, 0, 0);
  case OP_MEMREF_ATOMIC_RMW:
  case OP_MEMREF_GENERIC_ATOMIC_RMW: return check_memref_atomic(pool, form);
  case OP_MEMREF_COPY: return check_memref_copy(pool, scratch, form);
  case OP_MEMREF_DMA_START: return check_memref_dma(pool, scratch, form);
  case OP_MEMREF_DMA_WAIT: return check_memref_indices(pool, form, 0, 1);
  case OP_MEMREF_ALLOC:
  case OP_MEMREF_ALLOCA: return check_memref_allocation(pool, form);
  case OP_MEMREF_REALLOC: return check_memref_reallocation(pool, form);
  case OP_MEMREF_GLOBAL: return check_memref_global(pool, scratch, form);
  case OP_MEMREF_GET_GLOBAL: return check_flat_symbol(pool, form);
  case OP_MEMREF_ASSUME_ALIGNMENT:
  case OP_MEMREF_OLDER_ASSUME_ALIGNMENT:
    return is_power_of_two_above_zero(integer_value(pool, form_attribute(form, 0)))
               ? NULL
               : "needs a power of two as its alignment";
  case OP_MEMREF_DIM:
    return is_ranked(pool, operand_type_at(form, 0)) && !rank_of(pool, operand_type_at(form, 0))
               ? "needs a memref that has dimensions"
               : NULL;
  case OP_MEMREF_DISTINCT_OBJECTS: return form->operand_count ? NULL : "needs at least one operand";
  default: return NULL;
  }
}
