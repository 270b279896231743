#include "ir/terms/reassociation.h"

#include "ir/terms/memref_types.h"

IR_FUNCTION bool read_grouping(const Pool *pool, Arena *scratch, Term attribute, Integers *ends) {
  if (kind_of(pool, attribute) != ATTRIBUTE_ARRAY) return false;
  Span groups = term_children(pool, attribute);
  int64_t *found = NEW_ARRAY(scratch, int64_t, groups.count), next = 0, dimension = 0;
  for (uint32_t i = 0; i < groups.count; i++) {
    if (kind_of(pool, groups.at[i]) != ATTRIBUTE_ARRAY) return false;
    Span members = term_children(pool, groups.at[i]);
    for (uint32_t j = 0; j < members.count; j++)
      if (!small_integer(pool, members.at[j], &dimension) || dimension != next++) return false;
    found[i] = next;
  }
  *ends = integers(found, groups.count);
  return true;
}

IR_FUNCTION Term grouping_attribute(Pool *pool, Arena *scratch, Integers ends) {
  List groups = ZEROED;
  for (uint32_t i = 0; i < ends.count; i++) {
    List members = ZEROED;
    for (int64_t dimension = group_start(ends, i); dimension < ends.at[i]; dimension++)
      list_add(scratch, &members, i64_attribute(pool, dimension));
    list_add(scratch, &groups, array_attribute(pool, list_span(members)));
  }
  return array_attribute(pool, list_span(groups));
}

IR_FUNCTION int64_t collapsed_size(Integers sizes) {
  int64_t product = 1;
  for (uint32_t i = 0; i < sizes.count; i++) product = static_product(product, sizes.at[i]);
  return dynamic_count(sizes) ? DYNAMIC : product;
}

IR_LOCAL bool are_unit_sizes(Integers shape, int64_t from, int64_t to) {
  for (int64_t i = MINIMUM(from, to); i < MAXIMUM(from, to); i++)
    if (shape.at[i] != 1) return false;
  return true;
}

IR_FUNCTION bool grouping_fits(Integers ends, Integers expanded, Integers collapsed) {
  if (ends.count != collapsed.count) return false;
  if (!ends.count) return are_unit_sizes(expanded, 0, expanded.count);
  if (ends.at[ends.count - 1] != expanded.count) return false;
  for (uint32_t i = 0; i < ends.count; i++) {
    Integers sizes = group_part(expanded, ends, i);
    if (collapsed_size(sizes) != collapsed.at[i] || (collapsed.at[i] == DYNAMIC && !dynamic_count(sizes)))
      return false;
  }
  return true;
}

// The run that ends first, from `*start` on, among those that make `size`. Gives its end, or 0 if there is
// none, and moves `*start` to its start.
IR_LOCAL uint32_t find_run_of_size(Integers shape, int64_t size, uint32_t *start) {
  int64_t product = 1;
  for (uint32_t last = *start; last < shape.count; last++) {
    if (size == DYNAMIC) {
      if (shape.at[last] == DYNAMIC) return last + 1;
    } else if (shape.at[last] == DYNAMIC) {
      product = 1;
      *start = last + 1;
    } else {
      product = static_product(product, shape.at[last]);
      if (product == DYNAMIC) return 0;
      while (product > size && *start < last) product /= shape.at[(*start)++];
      if (product == size) return last + 1;
    }
  }
  return 0;
}

// Groups from the left, each as short as it can be. A dynamic size takes in what the next one skips.
IR_LOCAL bool group_from_left(Integers expanded, Integers collapsed, int64_t *ends) {
  uint32_t end = 0;
  for (uint32_t i = 0; i < collapsed.count; i++) {
    uint32_t start = end;
    if (!(ends[i] = find_run_of_size(expanded, collapsed.at[i], &start))) return false;
    if (start > end) {
      if (!i || collapsed.at[i - 1] != DYNAMIC) return false;
      ends[i - 1] = start;
    }
    end = (uint32_t)ends[i];
  }
  ends[collapsed.count - 1] = expanded.count;
  return collapsed.at[collapsed.count - 1] == DYNAMIC || are_unit_sizes(expanded, end, expanded.count);
}

IR_LOCAL Integers reversed_shape(Arena *scratch, Integers shape) {
  int64_t *sizes = NEW_ARRAY(scratch, int64_t, shape.count);
  for (uint32_t i = 0; i < shape.count; i++) sizes[i] = shape.at[shape.count - 1 - i];
  return integers(sizes, shape.count);
}

IR_FUNCTION bool find_grouping(Arena *scratch, Integers expanded, Integers collapsed, uint32_t base,
                               IntegerList *ends) {
  uint32_t count = collapsed.count;
  if (expanded.count <= count) return false;
  if (!count) return are_unit_sizes(expanded, 0, expanded.count);
  int64_t *forward = NEW_ARRAY(scratch, int64_t, count), *backward = NEW_ARRAY(scratch, int64_t, count);
  if (!group_from_left(expanded, collapsed, forward) ||
      !group_from_left(reversed_shape(scratch, expanded), reversed_shape(scratch, collapsed), backward))
    return false;
  for (uint32_t i = 0; i < count; i++) {
    if (i + 1 < count && !are_unit_sizes(expanded, forward[i], expanded.count - backward[count - 2 - i]))
      return false;
    integers_add(scratch, ends, base + forward[i]);
  }
  return true;
}

IR_LOCAL Term contiguous_type(Pool *pool, Term like, Integers shape) {
  return memref_type(pool, shape, element_type(pool, like), NONE, memory_space_of(pool, like));
}

IR_FUNCTION Term expanded_type(Pool *pool, Arena *scratch, Term source, Integers ends, Integers shape) {
  StridedLayout layout;
  if (has_identity_layout(pool, source)) return contiguous_type(pool, source, shape);
  if (!strided_layout(pool, scratch, source, &layout)) return NONE;
  int64_t *strides = NEW_ARRAY(scratch, int64_t, shape.count);
  for (uint32_t i = 0; i < shape.count; i++) strides[i] = 1;
  for (uint32_t group = 0; group < ends.count; group++) {
    int64_t stride = layout.strides.at[group];
    for (uint32_t i = (uint32_t)ends.at[group]; i-- > group_start(ends, group);) {
      strides[i] = stride;
      stride = static_product(stride, shape.at[i]);
    }
  }
  layout.strides = integers(strides, shape.count);
  return strided_memref_type(pool, scratch, source, shape, layout);
}

// Gives the stride of a collapsed group; false if its dimensions surely do not lie end to end.
IR_LOCAL bool collapse_strides(Integers sizes, Integers strides, int64_t *collapsed) {
  uint32_t last = sizes.count - 1;
  while (last && sizes.at[last] == 1) last--;
  // A dynamic size may turn out to be 1, and then its stride means nothing.
  int64_t expected = *collapsed = last && sizes.at[last] == DYNAMIC ? DYNAMIC : strides.at[last];
  for (uint32_t i = last; i; i--) {
    expected = static_product(expected, sizes.at[i]);
    int64_t stride = strides.at[i - 1];
    if (sizes.at[i - 1] != 1 && expected != DYNAMIC && stride != DYNAMIC && stride != expected) return false;
  }
  return true;
}

IR_FUNCTION Term collapsed_type(Pool *pool, Arena *scratch, Term source, Integers ends) {
  Integers from = shape_of(pool, source);
  int64_t *sizes = NEW_ARRAY(scratch, int64_t, ends.count),
          *strides = NEW_ARRAY(scratch, int64_t, ends.count);
  for (uint32_t i = 0; i < ends.count; i++) sizes[i] = collapsed_size(group_part(from, ends, i));
  Integers shape = integers(sizes, ends.count);
  StridedLayout layout;
  if (!grouping_fits(ends, from, shape)) return NONE;
  if (has_identity_layout(pool, source)) return contiguous_type(pool, source, shape);
  if (!strided_layout(pool, scratch, source, &layout)) return NONE;
  for (uint32_t i = 0; i < ends.count; i++)
    if (!collapse_strides(group_part(from, ends, i), group_part(layout.strides, ends, i), &strides[i]))
      return NONE;
  layout.strides = integers(strides, ends.count);
  return strided_memref_type(pool, scratch, source, shape, layout);
}
