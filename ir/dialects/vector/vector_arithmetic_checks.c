#include "ir/dialects/vector/checks.h"

IR_LOCAL const char *check_vector_kind(const Pool *pool, const Form *form, Term type) {
  return combining_kind_suits(pool, integer_value(pool, form_attribute(form, COMBINING_KIND)),
                              lane_type(pool, type))
             ? NULL
             : "has a kind that does not suit its elements";
}

IR_LOCAL const char *check_vector_reduction(Pool *pool, Arena *scratch, const Form *form) {
  if (rank_of(pool, operand_type_at(form, 0)) > 1) return "needs a vector of at most one dimension";
  return check_vector_kind(pool, form, first_result_type(form));
}

// Whether `reduced` is `source` without these dimensions.
IR_LOCAL const char *check_vector_reduced(Pool *pool, Arena *scratch, Term source, Integers dimensions,
                                          Term reduced) {
  Integers extents = vector_extents(pool, scratch, source);
  bool *dropped = NEW_ZEROED(scratch, bool, extents.count);
  for (uint32_t i = 0; i < dimensions.count; i++)
    if (dimensions.at[i] >= 0 && dimensions.at[i] < extents.count) dropped[dimensions.at[i]] = true;
  IntegerList kept = {0};
  for (uint32_t i = 0; i < extents.count; i++)
    if (!dropped[i]) integers_add(scratch, &kept, extents.at[i]);
  if (!extents.count) return "needs a vector of at least one dimension";
  if (!same_lane_type(pool, source, reduced)) return DIFFERENT_ELEMENTS;
  return has_extents(pool, scratch, reduced, integers_of(kept)) ? NULL : WRONG_RESULT_SHAPE;
}

IR_LOCAL const char *check_vector_multi_reduction(Pool *pool, Arena *scratch, const Form *form) {
  Term type = first_result_type(form);
  if (is_vector(pool, type) && !rank_of(pool, type)) return "gives a 0-d vector where it must give a scalar";
  return check_vector_reduced(pool, scratch, operand_type_at(form, 0),
                              term_integers(pool, form_attribute(form, REDUCTION_DIMENSIONS)), type);
}

IR_LOCAL const char *check_vector_scan(Pool *pool, Arena *scratch, const Form *form) {
  Term source = operand_type_at(form, 0);
  if (integer_value(pool, form_attribute(form, REDUCTION_DIMENSIONS)) >= rank_of(pool, source))
    return "scans a dimension that its vector lacks";
  Integers whole = shape_of(pool, source), initial = shape_of(pool, operand_type_at(form, 1));
  int64_t scanned = integer_value(pool, form_attribute(form, REDUCTION_DIMENSIONS));
  bool fits = initial.count + 1 == whole.count;
  for (uint32_t i = 0; fits && i < initial.count; i++) fits = initial.at[i] == whole.at[i + (i >= scanned)];
  return fits ? check_vector_kind(pool, form, source) : "needs an initial value with one dimension fewer";
}

IR_LOCAL const char *check_vector_contract(Pool *pool, Arena *scratch, const Form *form) {
  Span maps = term_children(pool, form_attribute(form, CONTRACT_MAPS));
  uint32_t loops = term_children(pool, form_attribute(form, CONTRACT_ITERATORS)).count;
  if (kind_of(pool, form_attribute(form, CONTRACT_MAPS)) != ATTRIBUTE_ARRAY ||
      maps.count != form->operand_count)
    return "needs an indexing map for each operand";
  if (!same_lane_type(pool, operand_type_at(form, PRODUCT_LHS), operand_type_at(form, PRODUCT_RHS)))
    return "has factors of different element types";
  if (signedness_of(pool, lane_type(pool, operand_type_at(form, PRODUCT_LHS))))
    return "needs signless integers";
  int64_t *sizes = NEW_ZEROED(scratch, int64_t, loops);
  uint8_t *users = NEW_ZEROED(scratch, uint8_t, loops); // A bit for each operand.
  for (uint32_t i = 0; i < maps.count; i++) {
    Integers extents = vector_extents(pool, scratch, operand_type_at(form, i));
    if (kind_of(pool, maps.at[i]) != ATTRIBUTE_MAP || map_dimension_count(pool, maps.at[i]) != loops ||
        map_symbol_count(pool, maps.at[i]) || map_result_count(pool, maps.at[i]) != extents.count)
      return "needs indexing maps from its iterators to the dimensions of each operand";
    Integers used = map_projection(pool, scratch, maps.at[i]);
    if (!are_distinct_dimensions(scratch, used, loops))
      return "needs projected permutations as its indexing maps";
    for (uint32_t j = 0; j < used.count; j++) {
      int64_t *size = &sizes[used.at[j]];
      if (*size && *size != extent_size(extents.at[j]))
        return "has operands that disagree on the size of an iterator";
      *size = extent_size(extents.at[j]);
      users[used.at[j]] |= (uint8_t)(1 << i);
    }
  }
  bool contracts = false;
  for (uint32_t i = 0, factors = 1 << PRODUCT_LHS | 1 << PRODUCT_RHS; i < loops; i++) {
    if (!(users[i] & factors)) return "has an iterator that neither factor uses";
    Text iterator = term_text(pool, term_child(pool, form_attribute(form, CONTRACT_ITERATORS), i));
    contracts |= (users[i] & factors) == factors && text_is(iterator, "#vector.iterator_type<reduction>");
  }
  if (!contracts) return "needs a reduction over a dimension of both factors";
  return check_vector_kind(pool, form, first_result_type(form));
}

IR_FUNCTION Term outer_product_type(Pool *pool, Arena *scratch, Term lhs, Term rhs) {
  IntegerList extents = {0};
  if (vector_rank(pool, lhs) != 1 || (is_vector(pool, rhs) && rank_of(pool, rhs) != 1)) return NONE;
  integers_extend(scratch, &extents, vector_extents(pool, scratch, lhs));
  integers_extend(scratch, &extents, vector_extents(pool, scratch, rhs));
  return vector_with_extents(pool, scratch, integers_of(extents), element_type(pool, lhs));
}

IR_LOCAL const char *check_vector_outerproduct(Pool *pool, Arena *scratch, const Form *form) {
  Term lhs = operand_type_at(form, PRODUCT_LHS), rhs = operand_type_at(form, PRODUCT_RHS),
       type = first_result_type(form);
  if (!same_lane_type(pool, lhs, rhs) || !same_lane_type(pool, lhs, type)) return DIFFERENT_ELEMENTS;
  if (is_vector(pool, rhs) && scalable_dimensions(pool, lhs) && !scalable_dimensions(pool, rhs))
    return "needs a scalable second operand if its first is scalable";
  if (!same_integers(shape_of(pool, outer_product_type(pool, scratch, lhs, rhs)), shape_of(pool, type)))
    return WRONG_RESULT_SHAPE;
  return check_vector_kind(pool, form, type);
}

IR_LOCAL const char *check_vector_fma(Pool *pool, Arena *scratch, const Form *form) {
  return is_vector(pool, first_result_type(form)) ? NULL : "needs vectors";
}

IR_FUNCTION const char *check_vector_arithmetic_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_VECTOR_FMA: return check_vector_fma(pool, scratch, form);
  case OP_VECTOR_REDUCTION: return check_vector_reduction(pool, scratch, form);
  case OP_VECTOR_MULTI_REDUCTION: return check_vector_multi_reduction(pool, scratch, form);
  case OP_VECTOR_SCAN: return check_vector_scan(pool, scratch, form);
  case OP_VECTOR_CONTRACT: return check_vector_contract(pool, scratch, form);
  case OP_VECTOR_OUTERPRODUCT: return check_vector_outerproduct(pool, scratch, form);
  default: return NULL;
  }
}
