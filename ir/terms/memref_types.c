#include "ir/terms/memref_types.h"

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

IR_FUNCTION bool shapes_may_match(const Pool *pool, Term a, Term b) {
  if (!is_ranked(pool, a) || !is_ranked(pool, b)) return true;
  Integers first = shape_of(pool, a), second = shape_of(pool, b);
  if (first.count != second.count) return false;
  for (uint32_t i = 0; i < first.count; i++)
    if (!sizes_may_match(first.at[i], second.at[i])) return false;
  return true;
}

IR_FUNCTION bool can_cast_memref(const Pool *pool, Arena *scratch, Term from, Term to) {
  if (!is_ranked(pool, from) || !is_ranked(pool, to)) return is_ranked(pool, from) || is_ranked(pool, to);
  if (!shapes_may_match(pool, from, to)) return false;
  if (layout_of(pool, from) == layout_of(pool, to)) return true;
  StridedLayout a, b;
  if (!strided_layout(pool, scratch, from, &a) || !strided_layout(pool, scratch, to, &b)) return false;
  for (uint32_t i = 0; i < a.strides.count; i++)
    if (!sizes_may_match(a.strides.at[i], b.strides.at[i])) return false;
  return sizes_may_match(a.offset, b.offset);
}

IR_FUNCTION bool is_workgroup_memref(const Pool *pool, Term type) {
  enum { WORKGROUP_ADDRESS_SPACE = 3 };
  Term space = is_memref(pool, type) ? memory_space_of(pool, type) : NONE;
  int64_t number = 0;
  if (small_integer(pool, space, &number)) return number == WORKGROUP_ADDRESS_SPACE;
  return kind_of(pool, space) == ATTRIBUTE_OPAQUE &&
         text_is(term_text(pool, space), "#gpu.address_space<workgroup>");
}

// Of sizes, which are not negative. Both saturate.
IR_LOCAL int64_t size_product(int64_t a, int64_t b) { return b && a > INT64_MAX / b ? INT64_MAX : a * b; }
IR_LOCAL int64_t size_sum(int64_t a, int64_t b) { return a > INT64_MAX - b ? INT64_MAX : a + b; }

// Counts the padding that a strided layout leaves. Negative if it is not static.
IR_LOCAL int64_t spanned_elements(const Pool *pool, Term memref) {
  Integers shape = shape_of(pool, memref), layout = integers(NULL, 0);
  if (kind_of(pool, layout_of(pool, memref)) == ATTRIBUTE_STRIDED)
    layout = term_integers(pool, layout_of(pool, memref));
  bool is_strided = layout.count == shape.count + 1;
  for (uint32_t i = 0; i < layout.count; i++) is_strided &= layout.at[i] >= 0;
  int64_t count = 1, last = is_strided ? layout.at[0] : 0;
  for (uint32_t i = 0; i < shape.count; i++) {
    if (shape.at[i] <= 0) return shape.at[i];
    count = size_product(count, shape.at[i]);
    if (is_strided) last = size_sum(last, size_product(shape.at[i] - 1, layout.at[i + 1]));
  }
  return is_strided ? size_sum(last, 1) : count;
}

IR_FUNCTION uint64_t static_memref_bytes(const Pool *pool, Term memref) {
  if (!is_memref(pool, memref) || !is_ranked(pool, memref)) return 0;
  Term element = element_type(pool, memref), scalar = element_type(pool, element);
  int64_t count = spanned_elements(pool, memref),
          lanes = is_vector(pool, element) ? element_count(pool, element) : 1;
  if (count <= 0 || lanes <= 0) return 0;
  int64_t width = kind_of(pool, scalar) == TYPE_COMPLEX
                      ? 2 * (int64_t)bit_width(pool, term_child(pool, scalar, 0))
                      : bit_width(pool, scalar);
  if (width == 1 || width > 8) width = (width + 7) / 8 * 8; // Types of a few bits are packed.
  int64_t bits = size_product(size_product(count, lanes), width);
  return bits == INT64_MAX ? INT64_MAX : ((uint64_t)bits + 7) / 8;
}
