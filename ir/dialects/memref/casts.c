#include "ir/dialects/memref/casts.h"

#include "ir/base/checked.h"
#include "ir/terms/affine_map.h"

IR_FUNCTION int64_t static_product(int64_t a, int64_t b) {
  int64_t product = 0;
  if (!a || !b) return 0;
  return a != DYNAMIC && b != DYNAMIC && checked_multiply(a, b, &product) ? product : DYNAMIC;
}

IR_FUNCTION int64_t static_sum(int64_t a, int64_t b) {
  int64_t sum = 0;
  return a != DYNAMIC && b != DYNAMIC && checked_add(a, b, &sum) ? sum : DYNAMIC;
}

IR_FUNCTION uint32_t dynamic_count(Integers values) {
  uint32_t count = 0;
  for (uint32_t i = 0; i < values.count; i++) count += values.at[i] == DYNAMIC;
  return count;
}

// As in mlir-opt, the dimensions outside one of size 0 have unknown strides.
IR_LOCAL Integers row_major_strides(Arena *scratch, Integers shape) {
  int64_t *strides = NEW_ARRAY(scratch, int64_t, shape.count), stride = 1;
  for (uint32_t i = shape.count; i--;) {
    strides[i] = stride;
    stride = shape.at[i] ? static_product(stride, shape.at[i]) : DYNAMIC;
  }
  return integers(strides, shape.count);
}

IR_FUNCTION bool strided_layout(const Pool *pool, Arena *scratch, Term type, StridedLayout *layout) {
  if (!is_memref(pool, type) || !is_ranked(pool, type)) return false;
  Term stated = layout_of(pool, type);
  if (!stated) {
    layout->offset = 0;
    layout->strides = row_major_strides(scratch, shape_of(pool, type));
    return true;
  }
  if (kind_of(pool, stated) == ATTRIBUTE_MAP) {
    int64_t *strides = NEW_ARRAY(scratch, int64_t, rank_of(pool, type));
    layout->strides = integers(strides, rank_of(pool, type));
    return map_strides(pool, scratch, stated, &layout->offset, strides);
  }
  if (kind_of(pool, stated) != ATTRIBUTE_STRIDED) return false;
  Integers words = term_integers(pool, stated);
  layout->offset = words.at[0];
  layout->strides = integers(words.at + 1, words.count - 1);
  return true;
}

IR_FUNCTION Term strided_memref_type(Pool *pool, Arena *scratch, Term like, Integers shape,
                                     StridedLayout layout) {
  return memref_type(pool, shape, element_type(pool, like),
                     strided_attribute(pool, scratch, layout.offset, layout.strides),
                     memory_space_of(pool, like));
}

IR_FUNCTION bool has_identity_layout(const Pool *pool, Term type) {
  Term layout = layout_of(pool, type);
  const int64_t dense_row[] = {0, 1};
  return !layout || (kind_of(pool, layout) == ATTRIBUTE_STRIDED &&
                     same_integers(term_integers(pool, layout), integers(dense_row, 2)));
}

IR_FUNCTION bool is_static_memref(const Pool *pool, Arena *scratch, Term type) {
  if (!is_ranked(pool, type) || dynamic_count(shape_of(pool, type))) return false;
  StridedLayout layout;
  return !layout_of(pool, type) || (strided_layout(pool, scratch, type, &layout) &&
                                    layout.offset != DYNAMIC && !dynamic_count(layout.strides));
}

IR_FUNCTION bool has_empty_dimension(const Pool *pool, Term type) {
  Integers shape = shape_of(pool, type);
  for (uint32_t i = 0; i < shape.count; i++)
    if (!shape.at[i]) return true;
  return false;
}

IR_FUNCTION Integers metadata_numbers(const Pool *pool, Arena *scratch, Term type) {
  IntegerList numbers = ZEROED;
  StridedLayout layout;
  if (strided_layout(pool, scratch, type, &layout)) {
    integers_add(scratch, &numbers, layout.offset);
    integers_extend(scratch, &numbers, shape_of(pool, type));
    integers_extend(scratch, &numbers, layout.strides);
  }
  return integers_of(numbers);
}

IR_INLINE bool extents_may_match(int64_t a, int64_t b) { return a == b || a == DYNAMIC || b == DYNAMIC; }

IR_FUNCTION bool shapes_may_match(const Pool *pool, Term a, Term b) {
  if (!is_ranked(pool, a) || !is_ranked(pool, b)) return true;
  Integers first = shape_of(pool, a), second = shape_of(pool, b);
  if (first.count != second.count) return false;
  for (uint32_t i = 0; i < first.count; i++)
    if (!extents_may_match(first.at[i], second.at[i])) return false;
  return true;
}

IR_FUNCTION bool can_cast_memref(const Pool *pool, Arena *scratch, Term from, Term to) {
  if (!is_ranked(pool, from) || !is_ranked(pool, to)) return is_ranked(pool, from) || is_ranked(pool, to);
  if (!shapes_may_match(pool, from, to)) return false;
  if (layout_of(pool, from) == layout_of(pool, to)) return true;
  StridedLayout a, b;
  if (!strided_layout(pool, scratch, from, &a) || !strided_layout(pool, scratch, to, &b)) return false;
  for (uint32_t i = 0; i < a.strides.count; i++)
    if (!extents_may_match(a.strides.at[i], b.strides.at[i])) return false;
  return extents_may_match(a.offset, b.offset);
}

IR_LOCAL bool adds_knowledge(Integers from, Integers to) {
  for (uint32_t i = 0; i < from.count; i++)
    if (from.at[i] == DYNAMIC && to.at[i] != DYNAMIC) return true;
  return false;
}

IR_FUNCTION Value forgetful_cast_source(Unit *u, Value value) {
  Node cast = defined_by(u, value, OP_MEMREF_CAST);
  if (!cast) return NONE;
  Term from = operand_type(u, cast, 0), to = result_type(u, cast, 0);
  StridedLayout a, b;
  if (!strided_layout(u->pool, &u->scratch, from, &a) || !strided_layout(u->pool, &u->scratch, to, &b) ||
      adds_knowledge(shape_of(u->pool, from), shape_of(u->pool, to)) ||
      adds_knowledge(a.strides, b.strides) || (a.offset == DYNAMIC && b.offset != DYNAMIC))
    return NONE;
  return operand(u, cast, 0);
}

IR_FUNCTION Outcome fold_memref_casts(Unit *u, Node op) {
  for (uint32_t i = 0, count = operand_count(u, op); i < count; i++)
    if (ranked_cast_source(u, operand(u, op, i))) return fold_memref_cast(u, op, i);
  return no_match();
}

IR_LOCAL Outcome cast_to_result(Unit *u, Node op, Value source) {
  Term type = result_type(u, op, 0);
  if (type_of(u, source) == type) return to_value(source);
  TAKE_TURN(u);
  return to_value(create_value(u, OP_MEMREF_CAST, type, NONE, source, NONE, NONE));
}

IR_FUNCTION Outcome to_memref_cast(Unit *u, Node op, Value source) {
  if (!can_cast_memref(u->pool, &u->scratch, type_of(u, source), result_type(u, op, 0))) return no_match();
  return cast_to_result(u, op, source);
}

IR_FUNCTION Outcome to_retyped_op(Unit *u, Node op, Draft *draft, Term type) {
  if (!type || !can_cast_memref(u->pool, &u->scratch, type, result_type(u, op, 0))) return no_match();
  TAKE_TURN(u);
  draft->parts.extra = NONE;
  draft->result_types.at[0] = type;
  return cast_to_result(u, op, result(u, create_op(u, draft), 0));
}
