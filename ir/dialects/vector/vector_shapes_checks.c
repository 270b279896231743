#include "ir/dialects/vector/checks.h"

IR_LOCAL const char *check_vector_position(const Pool *pool, const Form *form, uint32_t fixed_operands) {
  Term position = form_attribute(form, VECTOR_POSITION);
  Integers lanes = term_integers(pool, position),
           shape = shape_of(pool, operand_type_at(form, fixed_operands - 1));
  if (!has_dynamic_count(pool, position, form->operand_count - fixed_operands))
    return "has a position that does not match its operands";
  if (lanes.count > shape.count) return "has more indices than its vector has dimensions";
  for (uint32_t i = 0; i < lanes.count; i++)
    if (lanes.at[i] != DYNAMIC && (lanes.at[i] < POISON_LANE || lanes.at[i] >= shape.at[i]))
      return "has an index that is neither inside its dimension nor -1";
  return NULL;
}

IR_LOCAL const char *check_vector_extract(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_vector_position(pool, form, 1);
  if (problem) return problem;
  Term source = operand_type_at(form, 0), part = first_result_type(form);
  if (!same_lane_type(pool, source, part)) return DIFFERENT_ELEMENTS;
  Integers whole = vector_extents(pool, scratch, source), given = vector_extents(pool, scratch, part);
  Integers rest =
      last_extents(whole, whole.count - term_integers(pool, form_attribute(form, VECTOR_POSITION)).count);
  if (is_vector(pool, part) && !given.count) return "gives a 0-d vector where it must give a scalar";
  // A scalar and a vector of one element may stand for each other.
  if (rest.count + given.count == 1 && extent_size(rest.count ? rest.at[0] : given.at[0]) == 1) return NULL;
  return same_integers(rest, given) ? NULL : WRONG_RESULT_SHAPE;
}

IR_LOCAL const char *check_vector_insert(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_vector_position(pool, form, 2);
  if (problem) return problem;
  Term part = operand_type_at(form, INSERTED_VALUE), whole = first_result_type(form);
  if (!same_lane_type(pool, part, whole)) return DIFFERENT_ELEMENTS;
  if (is_vector(pool, part) && !rank_of(pool, part))
    return "inserts a 0-d vector where it must insert a scalar";
  uint32_t indices = term_integers(pool, form_attribute(form, VECTOR_POSITION)).count;
  return indices + vector_rank(pool, part) == rank_of(pool, whole)
             ? NULL
             : "needs one index for each dimension that the inserted value lacks";
}

IR_LOCAL const char *check_vector_broadcast(Pool *pool, Arena *scratch, const Form *form) {
  return is_broadcastable(pool, scratch, operand_type_at(form, 0), first_result_type(form))
             ? NULL
             : "cannot broadcast its operand to the type of its result";
}

IR_LOCAL const char *check_vector_shape_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (!same_lane_type(pool, from, to)) return DIFFERENT_ELEMENTS;
  if (element_count(pool, from) != element_count(pool, to)) return "changes the number of elements";
  return __builtin_popcountll(scalable_dimensions(pool, from)) ==
                 __builtin_popcountll(scalable_dimensions(pool, to))
             ? NULL
             : "changes the number of scalable dimensions";
}

IR_LOCAL const char *check_vector_bitcast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  Integers a = shape_of(pool, from), b = shape_of(pool, to);
  if (a.count != b.count ||
      (a.count && !same_integers(first_extents(a, a.count - 1), first_extents(b, b.count - 1))))
    return "may change only the last dimension";
  uint64_t from_width = bit_width(pool, element_type(pool, from)),
           to_width = bit_width(pool, element_type(pool, to));
  // Only a data layout knows the width of an index or of a dialect's type.
  bool unknown = !from_width || !to_width || element_type(pool, from) == pool->index_type ||
                 element_type(pool, to) == pool->index_type;
  return unknown || from_width * (a.count ? (uint64_t)a.at[a.count - 1] : 1) ==
                        to_width * (b.count ? (uint64_t)b.at[b.count - 1] : 1)
             ? NULL
             : "changes the number of bits";
}

IR_LOCAL const char *check_vector_transpose(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  Integers order = term_integers(pool, form_attribute(form, TRANSPOSE_PERMUTATION));
  Integers source = shape_of(pool, from), target = shape_of(pool, to);
  if (!same_lane_type(pool, from, to)) return DIFFERENT_ELEMENTS;
  if (order.count != source.count || !are_distinct_dimensions(scratch, order, source.count))
    return "needs a permutation of its operand's dimensions";
  if (target.count != source.count) return WRONG_RESULT_SHAPE;
  for (uint32_t i = 0; i < order.count; i++)
    if (target.at[i] != source.at[order.at[i]]) return WRONG_RESULT_SHAPE;
  return NULL;
}

IR_FUNCTION Term shuffled_type(Pool *pool, Arena *scratch, Term first, Term mask) {
  IntegerList shape = {0};
  Integers source = shape_of(pool, first);
  integers_add(scratch, &shape, term_integers(pool, mask).count);
  if (source.count) integers_extend(scratch, &shape, last_extents(source, source.count - 1));
  return vector_type(pool, integers_of(shape), 0, element_type(pool, first));
}

IR_LOCAL const char *check_vector_shuffle(Pool *pool, Arena *scratch, const Form *form) {
  Term first = operand_type_at(form, 0), second = operand_type_at(form, 1),
       mask = form_attribute(form, SHUFFLE_MASK);
  Integers lanes = term_integers(pool, mask), a = shape_of(pool, first), b = shape_of(pool, second);
  if (scalable_dimensions(pool, first) || scalable_dimensions(pool, second))
    return "needs vectors of fixed size";
  if (!lanes.count) return "needs a mask that is not empty";
  Term type = shuffled_type(pool, scratch, first, mask);
  if (a.count != b.count || !may_be_same_type(pool, type, shuffled_type(pool, scratch, second, mask)))
    return "has operands that differ in more than their first dimension";
  if (!may_be_same_type(pool, type, first_result_type(form)) ||
      !has_extents(pool, scratch, first_result_type(form), shape_of(pool, type)))
    return WRONG_RESULT_SHAPE;
  uint64_t limit = a.count ? (uint64_t)a.at[0] + (uint64_t)b.at[0] : 2;
  for (uint32_t i = 0; i < lanes.count; i++)
    if (lanes.at[i] != POISON_LANE && (uint64_t)lanes.at[i] >= limit)
      return "has a mask index that is out of range";
  return NULL;
}

IR_LOCAL const char *check_vector_doubled(Pool *pool, Arena *scratch, Term half, Term whole) {
  Integers small = vector_extents(pool, scratch, half), large = vector_extents(pool, scratch, whole);
  if (!same_lane_type(pool, half, whole)) return DIFFERENT_ELEMENTS;
  if (large.count != MAXIMUM(small.count, 1)) return WRONG_RESULT_SHAPE;
  uint32_t last = large.count - 1;
  return same_integers(first_extents(small, last), first_extents(large, last)) && large.at[last] % 2 == 0 &&
                 large.at[last] / 2 == (small.count ? small.at[last] : 1)
             ? NULL
             : WRONG_RESULT_SHAPE;
}

IR_LOCAL const char *check_vector_interleave(Pool *pool, Arena *scratch, const Form *form) {
  return check_vector_doubled(pool, scratch, operand_type_at(form, 0), first_result_type(form));
}

IR_LOCAL const char *check_vector_deinterleave(Pool *pool, Arena *scratch, const Form *form) {
  return check_vector_doubled(pool, scratch, first_result_type(form), operand_type_at(form, 0));
}

IR_LOCAL const char *check_vector_to_elements(Pool *pool, Arena *scratch, const Form *form) {
  return element_count(pool, operand_type_at(form, 0)) == form->result_count
             ? NULL
             : "needs one result for each element";
}

IR_LOCAL const char *check_vector_from_elements(Pool *pool, Arena *scratch, const Form *form) {
  if (scalable_dimensions(pool, first_result_type(form))) return "needs a vector of fixed size";
  return element_count(pool, first_result_type(form)) == form->operand_count
             ? NULL
             : "needs one operand for each element";
}

IR_LOCAL const char *check_vector_slice_arrays(const Pool *pool, Arena *scratch, const Form *form) {
  for (uint32_t slot = 0; slot < form->attribute_count; slot++)
    if (!is_array_of_integers(pool, form_attribute(form, slot), pool->i64_type))
      return "needs arrays of i64 as its offsets, sizes and strides";
  Integers strides = array_integers(pool, scratch, form_attribute(form, SLICE_STRIDES));
  for (uint32_t i = 0; i < strides.count; i++)
    if (strides.at[i] != 1) return "needs strides of 1";
  return NULL;
}

// A scalable dimension is taken whole.
IR_LOCAL bool fits_dimension(int64_t offset, int64_t part, int64_t whole) {
  return part < 0 || whole < 0 ? part == whole && !offset
                               : offset >= 0 && part >= 1 && offset <= whole - part;
}

IR_LOCAL const char *check_vector_extract_slice(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_vector_slice_arrays(pool, scratch, form);
  if (problem) return problem;
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  Integers whole = vector_extents(pool, scratch, from), part = vector_extents(pool, scratch, to);
  Integers offsets = array_integers(pool, scratch, form_attribute(form, SLICE_OFFSETS));
  Integers sizes = array_integers(pool, scratch, form_attribute(form, SLICE_SIZES));
  if (!same_lane_type(pool, from, to)) return DIFFERENT_ELEMENTS;
  if (!whole.count || offsets.count > whole.count || sizes.count != offsets.count ||
      term_children(pool, form_attribute(form, SLICE_STRIDES)).count != offsets.count)
    return "needs as many offsets as sizes and strides, and no more than dimensions";
  if (part.count != whole.count) return WRONG_RESULT_SHAPE;
  for (uint32_t i = 0; i < whole.count; i++) {
    if (i < sizes.count ? extent_size(part.at[i]) != sizes.at[i] : part.at[i] != whole.at[i])
      return WRONG_RESULT_SHAPE;
    if (i < sizes.count && !fits_dimension(offsets.at[i], part.at[i], whole.at[i]))
      return "has a slice that does not fit";
  }
  return NULL;
}

IR_LOCAL const char *check_vector_insert_slice(Pool *pool, Arena *scratch, const Form *form) {
  const char *problem = check_vector_slice_arrays(pool, scratch, form);
  if (problem) return problem;
  Term from = operand_type_at(form, INSERTED_VALUE), to = first_result_type(form);
  Integers part = vector_extents(pool, scratch, from), whole = vector_extents(pool, scratch, to);
  Integers offsets = array_integers(pool, scratch, form_attribute(form, SLICE_OFFSETS));
  if (!same_lane_type(pool, from, to)) return DIFFERENT_ELEMENTS;
  if (!part.count || part.count > whole.count || offsets.count != whole.count ||
      term_children(pool, form_attribute(form, SLICE_STRIDES)).count != part.count)
    return "needs an offset for each dimension of its destination, and a stride for each of its value";
  uint32_t added = whole.count - part.count;
  for (uint32_t i = 0; i < whole.count; i++)
    if (i < added ? !fits_dimension(offsets.at[i], 1, extent_size(whole.at[i]))
                  : !fits_dimension(offsets.at[i], part.at[i - added], whole.at[i]))
      return "has a slice that does not fit";
  return NULL;
}

IR_LOCAL const char *check_vector_scalable_part(const Pool *pool, const Form *form, Term part, Term whole) {
  if (rank_of(pool, part) != 1 || rank_of(pool, whole) != 1 || !scalable_dimensions(pool, whole))
    return "needs vectors of one dimension, of which the larger is scalable";
  if (!same_lane_type(pool, part, whole)) return DIFFERENT_ELEMENTS;
  return (uint64_t)integer_value(pool, form_attribute(form, 0)) % (uint64_t)element_count(pool, part)
             ? "needs a position that is a multiple of the part's length"
             : NULL;
}

IR_LOCAL const char *check_vector_scalable_extract(Pool *pool, Arena *scratch, const Form *form) {
  return check_vector_scalable_part(pool, form, first_result_type(form), operand_type_at(form, 0));
}

IR_LOCAL const char *check_vector_scalable_insert(Pool *pool, Arena *scratch, const Form *form) {
  return check_vector_scalable_part(pool, form, operand_type_at(form, INSERTED_VALUE),
                                    first_result_type(form));
}

IR_LOCAL const char *check_vector_step(Pool *pool, Arena *scratch, const Form *form) {
  Term type = first_result_type(form);
  return rank_of(pool, type) == 1 && element_type(pool, type) == pool->index_type
             ? NULL
             : "must give a vector of indices with one dimension";
}

IR_FUNCTION const char *check_vector_shapes_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_VECTOR_EXTRACT: return check_vector_extract(pool, scratch, form);
  case OP_VECTOR_INSERT: return check_vector_insert(pool, scratch, form);
  case OP_VECTOR_BROADCAST: return check_vector_broadcast(pool, scratch, form);
  case OP_VECTOR_SHAPE_CAST: return check_vector_shape_cast(pool, scratch, form);
  case OP_VECTOR_BITCAST: return check_vector_bitcast(pool, scratch, form);
  case OP_VECTOR_TRANSPOSE: return check_vector_transpose(pool, scratch, form);
  case OP_VECTOR_SHUFFLE: return check_vector_shuffle(pool, scratch, form);
  case OP_VECTOR_INTERLEAVE: return check_vector_interleave(pool, scratch, form);
  case OP_VECTOR_DEINTERLEAVE: return check_vector_deinterleave(pool, scratch, form);
  case OP_VECTOR_TO_ELEMENTS: return check_vector_to_elements(pool, scratch, form);
  case OP_VECTOR_FROM_ELEMENTS: return check_vector_from_elements(pool, scratch, form);
  case OP_VECTOR_EXTRACT_STRIDED_SLICE: return check_vector_extract_slice(pool, scratch, form);
  case OP_VECTOR_INSERT_STRIDED_SLICE: return check_vector_insert_slice(pool, scratch, form);
  case OP_VECTOR_SCALABLE_EXTRACT: return check_vector_scalable_extract(pool, scratch, form);
  case OP_VECTOR_SCALABLE_INSERT: return check_vector_scalable_insert(pool, scratch, form);
  case OP_VECTOR_STEP: return check_vector_step(pool, scratch, form);
  default: return NULL;
  }
}
