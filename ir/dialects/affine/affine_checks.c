#include "ir/graph/slots/affine.h"
#include "ir/graph/slots/memref.h"
#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_map_inputs(const Pool *pool, Term map, uint32_t input_count) {
  if (kind_of(pool, map) != ATTRIBUTE_MAP) return "needs an affine map";
  return map_input_count(pool, map) == input_count ? NULL : "needs one operand for each input of its map";
}

IR_LOCAL const char *check_affine_value(Pool *pool, Arena *scratch, const Form *form) {
  Term map = form_attribute(form, AFFINE_MAP_SLOT);
  const char *problem = check_map_inputs(pool, map, form->operand_count);
  if (problem) return problem;
  if (form->opcode == OP_AFFINE_APPLY && map_result_count(pool, map) != 1)
    return "needs a map with one result";
  return map_result_count(pool, map) ? NULL : "needs a map with at least one result";
}

IR_LOCAL const char *check_affine_access(Pool *pool, Arena *scratch, const Form *form) {
  uint32_t is_store = form->opcode == OP_AFFINE_STORE || form->opcode == OP_AFFINE_VECTOR_STORE;
  Term map = form_attribute(form, AFFINE_MAP_SLOT), memref = form_operand_types(form).at[is_store];
  const char *problem = check_map_inputs(pool, map, form->operand_count - 1 - is_store);
  if (problem) return problem;
  return map_result_count(pool, map) == rank_of(pool, memref)
             ? NULL
             : "needs one index for each dimension of its memref";
}

IR_LOCAL const char *check_affine_vector_access(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  Term vector = form->result_count ? form_result_types(form).at[0] : types.at[0];
  if (!may_be_same_type(pool, element_type(pool, vector), element_type(pool, types.at[!form->result_count])))
    return "needs a memref and a vector with the same type of element";
  return check_affine_access(pool, scratch, form);
}

IR_LOCAL const char *check_affine_prefetch(Pool *pool, Arena *scratch, const Form *form) {
  int64_t locality = integer_value(pool, form_attribute(form, PREFETCH_LOCALITY));
  return locality < 0 || locality > 3 ? "needs a locality from 0 to 3"
                                      : check_affine_access(pool, scratch, form);
}

IR_LOCAL const char *check_affine_dma(Pool *pool, Arena *scratch, const Form *form) {
  Span types = form_operand_types(form);
  uint64_t next = 0;
  for (uint32_t slot = 0; slot < form->attribute_count; slot++) {
    if (kind_of(pool, form_attribute(form, slot)) != ATTRIBUTE_MAP) return "needs an affine map";
    if (next >= types.count || !is_memref(pool, types.at[next]))
      return "needs a memref before each list of indices";
    next += 1 + map_input_count(pool, form_attribute(form, slot));
  }
  bool is_strided = form->opcode == OP_AFFINE_DMA_START && next + 3 == types.count;
  if (!is_strided && next + 1 != types.count) return "has the wrong number of operands";
  return has_other_indices(pool, types, form->attribute_count) ? NULL
                                                               : "needs indices and counts of type index";
}

IR_LOCAL const char *check_affine_basis(const Pool *pool, Term basis, uint32_t dynamic_count,
                                        uint32_t index_count) {
  uint32_t count = term_integers(pool, basis).count;
  if (index_count != count && index_count != count + 1)
    return "needs an element of its basis for each index, except perhaps the first";
  return has_dynamic_count(pool, basis, dynamic_count) ? NULL : "needs one operand for each dynamic size";
}

IR_LOCAL const char *check_affine_delinearize(Pool *pool, Arena *scratch, const Form *form) {
  Term basis = form_attribute(form, DELINEARIZE_BASIS);
  Integers sizes = term_integers(pool, basis);
  for (uint32_t i = 0; i < sizes.count; i++)
    if (sizes.at[i] <= 0 && sizes.at[i] != DYNAMIC) return "needs a positive basis";
  return check_affine_basis(pool, basis, form->operand_count - 1, form->result_count);
}

IR_LOCAL const char *check_affine_linearize(Pool *pool, Arena *scratch, const Form *form) {
  return check_affine_basis(pool, form_attribute(form, LINEARIZE_BASIS), form_segment(pool, form, 1).count,
                            form_segment(pool, form, 0).count);
}

IR_LOCAL const char *check_affine_for(Pool *pool, Arena *scratch, const Form *form) {
  for (uint32_t bound = LOWER_BOUND; bound <= UPPER_BOUND; bound++) {
    Term map = form_attribute(form, AFFINE_FOR_MAPS + bound);
    const char *problem = check_map_inputs(pool, map, form_segment(pool, form, bound).count);
    if (problem) return problem;
    if (!map_result_count(pool, map)) return "needs bounds with at least one result";
  }
  return integer_value(pool, form_attribute(form, AFFINE_FOR_STEP)) > 0 ? NULL : "needs a positive step";
}

IR_LOCAL bool groups_cover_results(Pool *pool, Arena *scratch, const Form *form, AffineBound bound) {
  Term groups = form_attribute(form, AFFINE_PARALLEL_GROUPS + bound), type = attribute_type(pool, groups);
  uint32_t rank = parallel_steps(pool, form).count;
  if (kind_of(pool, groups) != ATTRIBUTE_DENSE || element_type(pool, type) != pool->i32_type ||
      element_count(pool, type) != rank)
    return false;
  int64_t total = 0;
  for (uint32_t i = 0; i < rank; i++) {
    if (bound_group_size(pool, scratch, form, bound, i) < 1) return false;
    total += bound_group_size(pool, scratch, form, bound, i);
  }
  return total == map_result_count(pool, form_attribute(form, AFFINE_PARALLEL_MAPS + bound));
}

IR_LOCAL const char *check_affine_parallel(Pool *pool, Arena *scratch, const Form *form) {
  Term lower = form_attribute(form, AFFINE_PARALLEL_MAPS + LOWER_BOUND);
  if (kind_of(pool, lower) != ATTRIBUTE_MAP) return "needs an affine map";
  const char *problem = check_map_inputs(pool, form_attribute(form, AFFINE_PARALLEL_MAPS + UPPER_BOUND),
                                         form->operand_count - map_input_count(pool, lower));
  if (problem) return problem;
  if (!is_array_of_integers(pool, form_attribute(form, AFFINE_PARALLEL_STEP_LIST), pool->i64_type) ||
      !groups_cover_results(pool, scratch, form, LOWER_BOUND) ||
      !groups_cover_results(pool, scratch, form, UPPER_BOUND))
    return "needs as many lower bounds, upper bounds and steps";
  Term reductions = form_attribute(form, AFFINE_PARALLEL_REDUCTION_LIST);
  if (!is_array_of_integers(pool, reductions, pool->i64_type) ||
      term_children(pool, reductions).count != form->result_count)
    return "needs a reduction for each result";
  for (uint32_t i = 0; i < form->result_count; i++) {
    int64_t kind = integer_value(pool, term_child(pool, reductions, i));
    if (kind < 0 || kind >= ATOMIC_KIND_COUNT) return "has an unknown kind of reduction";
    if (!atomic_kind_suits(pool, kind, form_result_types(form).at[i]))
      return "has a reduction that does not suit its result";
  }
  return NULL;
}

IR_LOCAL const char *check_affine_if(Pool *pool, Arena *scratch, const Form *form) {
  Term set = form_attribute(form, AFFINE_MAP_SLOT);
  if (kind_of(pool, set) != ATTRIBUTE_SET) return "needs an integer set";
  return map_input_count(pool, set) == form->operand_count ? NULL
                                                           : "needs one operand for each input of its set";
}

IR_FUNCTION const char *check_affine_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_AFFINE_APPLY:
  case OP_AFFINE_MIN:
  case OP_AFFINE_MAX: return check_affine_value(pool, scratch, form);
  case OP_AFFINE_LOAD:
  case OP_AFFINE_STORE: return check_affine_access(pool, scratch, form);
  case OP_AFFINE_VECTOR_LOAD:
  case OP_AFFINE_VECTOR_STORE: return check_affine_vector_access(pool, scratch, form);
  case OP_AFFINE_PREFETCH: return check_affine_prefetch(pool, scratch, form);
  case OP_AFFINE_DMA_START:
  case OP_AFFINE_DMA_WAIT: return check_affine_dma(pool, scratch, form);
  case OP_AFFINE_DELINEARIZE_INDEX: return check_affine_delinearize(pool, scratch, form);
  case OP_AFFINE_LINEARIZE_INDEX: return check_affine_linearize(pool, scratch, form);
  case OP_AFFINE_FOR: return check_affine_for(pool, scratch, form);
  case OP_AFFINE_PARALLEL: return check_affine_parallel(pool, scratch, form);
  case OP_AFFINE_IF: return check_affine_if(pool, scratch, form);
  default: return NULL;
  }
}
