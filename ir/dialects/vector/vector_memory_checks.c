#include "ir/dialects/vector/checks.h"

IR_LOCAL const char *check_vector_base(const Pool *pool, Term base, uint32_t indices) {
  if (is_vector(pool, base) || !is_ranked(pool, base)) return "needs a ranked memref or tensor";
  return rank_of(pool, base) == indices ? NULL : "needs one index for each dimension of its base";
}

IR_LOCAL const char *check_vector_access(const Pool *pool, const Form *form, Term base,
                                         uint32_t other_operands, Term vector) {
  if (form_attribute(form, 0) && !is_power_of_two_above_zero(integer_value(pool, form_attribute(form, 0))))
    return "needs a power of two as its alignment";
  if (!same_lane_type(pool, element_type(pool, base), vector))
    return "has a vector and a base of different element types";
  return check_vector_base(pool, base, form->operand_count - other_operands);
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

// In the last dimension, taking vscale as 1. 0 if only a data layout can tell.
IR_LOCAL uint64_t bits_in_row(const Pool *pool, Term type) {
  uint32_t rank = vector_rank(pool, type);
  Term lane = lane_type(pool, type);
  return lane == pool->index_type
             ? 0
             : bit_width(pool, lane) * (rank ? (uint64_t)shape_of(pool, type).at[rank - 1] : 1);
}

IR_LOCAL const char *check_transferred_elements(const Pool *pool, const Form *form, Term element,
                                                Term vector) {
  if (vector_rank(pool, element) > rank_of(pool, vector))
    return "needs a vector of at least the rank of its base's elements";
  if (is_vector(pool, element) && form_segment(pool, form, TRANSFER_MASK_GROUP).count)
    return "cannot have a mask if its base holds vectors";
  if (form->result_count && is_vector(pool, first_result_type(form)) &&
      kind_of(pool, element) == TYPE_COMPLEX)
    return "needs a base whose elements a vector can hold";
  if (dictionary_entry(pool, form->extra, "masked"))
    return "has the attribute 'masked', whose place 'in_bounds' has taken";
  return bits_in_row(pool, element) && bits_in_row(pool, vector) % bits_in_row(pool, element)
             ? "needs a vector whose rows hold whole elements of its base"
             : NULL;
}

IR_LOCAL const char *check_vector_transfer(Pool *pool, Arena *scratch, const Form *form) {
  bool writes = form->opcode == OP_VECTOR_TRANSFER_WRITE;
  Term base = operand_type_at(form, writes ? WRITE_BASE : READ_BASE),
       in_bounds = form_attribute(form, TRANSFER_IN_BOUNDS);
  Term vector = writes ? operand_type_at(form, WRITTEN_VECTOR) : first_result_type(form);
  const char *problem =
      check_transfer_map(pool, scratch, form_attribute(form, TRANSFER_MAP), base, vector, writes);
  if (!problem) problem = check_transferred_elements(pool, form, element_type(pool, base), vector);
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

IR_LOCAL const char *check_vector_row_access(const Pool *pool, Arena *scratch, const Form *form,
                                             uint32_t is_store) {
  Term base = operand_type_at(form, is_store),
       vector = is_store ? operand_type_at(form, 0) : first_result_type(form);
  if ((element_count(pool, vector) != 1 || scalable_dimensions(pool, vector)) &&
      has_gaps_in_rows(pool, scratch, base))
    return "needs a memref whose last dimension has stride 1";
  if (is_vector(pool, element_type(pool, base)) && !may_be_same_type(pool, element_type(pool, base), vector))
    return "needs a vector of the type of its memref's elements";
  return check_vector_access(pool, form, base, 1 + is_store, vector);
}

// The sizes of a memref, and then those of its elements.
IR_LOCAL Integers scalar_shape(const Pool *pool, Arena *scratch, Term memref) {
  IntegerList sizes = ZEROED;
  integers_extend(scratch, &sizes, shape_of(pool, memref));
  integers_extend(scratch, &sizes, shape_of(pool, element_type(pool, memref)));
  return integers_of(sizes);
}

IR_LOCAL const char *check_vector_type_cast(const Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (dynamic_count(shape_of(pool, from)) || !has_identity_layout(pool, to) ||
      has_gaps_in_rows(pool, scratch, from))
    return "needs memrefs with static shapes and identity layouts";
  if (!may_be_same_attribute(pool, memory_space_of(pool, from), memory_space_of(pool, to)))
    return "needs a source and a result in the same memory space";
  if (!same_lane_type(pool, element_type(pool, from), element_type(pool, to))) return DIFFERENT_ELEMENTS;
  return same_integers(scalar_shape(pool, scratch, from), scalar_shape(pool, scratch, to))
             ? NULL
             : WRONG_RESULT_SHAPE;
}

IR_LOCAL const char *check_vector_print(const Form *form) {
  enum { PUNCTUATION, STRING };
  return form_attribute(form, STRING) && (form->operand_count || form_attribute(form, PUNCTUATION))
             ? "cannot print a string with a value or punctuation"
             : NULL;
}

IR_FUNCTION const char *check_vector_memory_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_VECTOR_LOAD: return check_vector_row_access(pool, scratch, form, 0);
  case OP_VECTOR_STORE: return check_vector_row_access(pool, scratch, form, 1);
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
  case OP_VECTOR_TYPE_CAST: return check_vector_type_cast(pool, scratch, form);
  case OP_VECTOR_PRINT: return check_vector_print(form);
  default: return NULL;
  }
}
