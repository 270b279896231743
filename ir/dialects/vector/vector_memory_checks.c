#include "ir/dialects/vector/checks.h"

IR_LOCAL const char *check_vector_base(const Pool *pool, Term base, uint32_t indices) {
  if (is_vector(pool, base) || !is_ranked(pool, base)) return "needs a ranked memref or tensor";
  return rank_of(pool, base) == indices ? NULL : "needs one index for each dimension of its base";
}

IR_LOCAL const char *check_vector_access(const Pool *pool, const Form *form, Term base,
                                         uint32_t other_operands, Term vector) {
  int64_t alignment = integer_value(pool, form_attribute(form, 0));
  if (form_attribute(form, 0) && (alignment <= 0 || alignment & (alignment - 1)))
    return "needs a power of two as its alignment";
  if (!same_lane_type(pool, element_type(pool, base), vector))
    return "has a vector and a base of different element types";
  return check_vector_base(pool, base, form->operand_count - other_operands);
}

IR_LOCAL const char *check_vector_load(Pool *pool, Arena *scratch, const Form *form) {
  return check_vector_access(pool, form, operand_type_at(form, 0), 1, first_result_type(form));
}

IR_LOCAL const char *check_vector_store(Pool *pool, Arena *scratch, const Form *form) {
  return check_vector_access(pool, form, operand_type_at(form, 1), 2, operand_type_at(form, 0));
}

IR_LOCAL const char *check_vector_masked_access(const Pool *pool, const Form *form, uint32_t other_operands) {
  Term mask = operand_type_at(form, form->operand_count - 2),
       vector = operand_type_at(form, form->operand_count - 1);
  Integers lanes = shape_of(pool, mask), shape = shape_of(pool, vector);
  bool is_packed = form->opcode == OP_VECTOR_EXPANDLOAD || form->opcode == OP_VECTOR_COMPRESSSTORE;
  if (element_type(pool, mask) != pool->i1_type || !lanes.count || !shape.count ||
      (is_packed ? lanes.at[0] != shape.at[0] : !same_integers(lanes, shape)))
    return "needs a mask of i1 in the shape of its vector";
  return check_vector_access(pool, form, operand_type_at(form, 0), other_operands, vector);
}

IR_LOCAL const char *check_vector_masked(Pool *pool, Arena *scratch, const Form *form) {
  return check_vector_masked_access(pool, form, 3);
}

IR_LOCAL const char *check_vector_gather(Pool *pool, Arena *scratch, const Form *form) {
  Term lanes = operand_type_at(form, form->operand_count - 3), element = element_type(pool, lanes);
  if ((!is_integer(pool, element) && element != pool->index_type) ||
      !same_integers(shape_of(pool, lanes), shape_of(pool, operand_type_at(form, form->operand_count - 1))))
    return "needs an integer offset for each element of its vector";
  return check_vector_masked_access(pool, form, 4);
}

IR_FUNCTION const char *check_transfer_map(const Pool *pool, Arena *scratch, Term map, Term base, Term vector,
                                           bool writes) {
  if (kind_of(pool, map) != ATTRIBUTE_MAP || map_symbol_count(pool, map) ||
      map_dimension_count(pool, map) != rank_of(pool, base) ||
      map_result_count(pool, map) != transfer_rank(pool, base, vector))
    return "needs a 'permutation_map' from the dimensions of its base to those of its vector";
  Integers results = map_projection(pool, scratch, map);
  IntegerList dimensions = {0};
  for (uint32_t i = 0; i < results.count; i++)
    if (writes || results.at[i] != PROJECTS_ZERO) integers_add(scratch, &dimensions, results.at[i]);
  if (are_distinct_dimensions(scratch, integers_of(dimensions), rank_of(pool, base))) return NULL;
  return writes ? "needs distinct dimensions as the results of its 'permutation_map'"
                : "needs distinct dimensions, or 0, as the results of its 'permutation_map'";
}

IR_LOCAL const char *check_vector_transfer(Pool *pool, Arena *scratch, const Form *form) {
  bool writes = form->opcode == OP_VECTOR_TRANSFER_WRITE;
  Term base = operand_type_at(form, writes ? WRITE_BASE : READ_BASE),
       in_bounds = form_attribute(form, TRANSFER_IN_BOUNDS);
  const char *problem =
      check_transfer_map(pool, scratch, form_attribute(form, TRANSFER_MAP), base,
                         writes ? operand_type_at(form, WRITTEN_VECTOR) : first_result_type(form), writes);
  if (problem) return problem;
  if (!is_array_of_integers(pool, in_bounds, pool->i1_type) ||
      term_children(pool, in_bounds).count != map_result_count(pool, form_attribute(form, TRANSFER_MAP)))
    return "needs a flag in 'in_bounds' for each result of its 'permutation_map'";
  if (writes && form->result_count && is_memref(pool, base))
    return "has a result though it writes to a memref";
  return check_vector_base(pool, base, form_segment(pool, form, (writes ? WRITE_BASE : READ_BASE) + 1).count);
}

IR_LOCAL const char *check_vector_mask_type(const Pool *pool, Term type, uint32_t bounds) {
  if (element_type(pool, type) != pool->i1_type) return "must give a vector of i1";
  return bounds == MAXIMUM(rank_of(pool, type), 1) ? NULL : "needs one bound for each dimension";
}

IR_LOCAL const char *check_vector_create_mask(Pool *pool, Arena *scratch, const Form *form) {
  return check_vector_mask_type(pool, first_result_type(form), form->operand_count);
}

IR_LOCAL const char *check_vector_constant_mask(Pool *pool, Arena *scratch, const Form *form) {
  Integers sizes = term_integers(pool, form_attribute(form, MASK_SIZES));
  Integers extents = vector_extents(pool, scratch, first_result_type(form));
  const char *problem = check_vector_mask_type(pool, first_result_type(form), sizes.count);
  for (uint32_t i = 0; i < sizes.count && !problem; i++) {
    int64_t extent = extents.count ? extents.at[i] : 1;
    if (sizes.at[i] < 0 || sizes.at[i] > extent_size(extent)) return "has a bound outside its dimension";
    if (extent < 0 && sizes.at[i] && sizes.at[i] != -extent)
      return "must set all or none of a scalable dimension";
    if (!sizes.at[i] != !sizes.at[0]) return "must have only zeros as bounds if it has any";
  }
  return problem;
}

IR_FUNCTION const char *check_vector_memory_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_VECTOR_LOAD: return check_vector_load(pool, scratch, form);
  case OP_VECTOR_STORE: return check_vector_store(pool, scratch, form);
  case OP_VECTOR_MASKEDLOAD:
  case OP_VECTOR_MASKEDSTORE:
  case OP_VECTOR_EXPANDLOAD:
  case OP_VECTOR_COMPRESSSTORE: return check_vector_masked(pool, scratch, form);
  case OP_VECTOR_GATHER:
  case OP_VECTOR_SCATTER: return check_vector_gather(pool, scratch, form);
  case OP_VECTOR_TRANSFER_READ:
  case OP_VECTOR_TRANSFER_WRITE: return check_vector_transfer(pool, scratch, form);
  case OP_VECTOR_CREATE_MASK: return check_vector_create_mask(pool, scratch, form);
  case OP_VECTOR_CONSTANT_MASK: return check_vector_constant_mask(pool, scratch, form);
  default: return NULL;
  }
}
