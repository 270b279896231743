// The memref ops that show memory under another type.
#include "ir/dialects/memref/view_checks.h"
#include "ir/graph/slots/memref.h"
#include "ir/terms/affine_map.h"
#include "ir/terms/form_checks.h"
#include "ir/terms/reassociation.h"

IR_FUNCTION const char *check_memref_same_memory(const Pool *pool, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (!are_memrefs_of_same_element(pool, from, to))
    return "needs a source and a result with the same element type";
  return may_be_same_attribute(pool, memory_space_of(pool, from), memory_space_of(pool, to))
             ? NULL
             : "needs a source and a result in the same memory space";
}

// What passes for a dialect's memory space may be its layout, unless a layout comes before it.
IR_LOCAL bool read_sure_layout(const Pool *pool, Arena *scratch, Term type, StridedLayout *layout) {
  Text space = term_text(pool, memory_space_of(pool, type));
  bool is_sure = layout_of(pool, type) || !has_opaque_part(pool, memory_space_of(pool, type)) ||
                 text_is(text_span(space.at, MINIMUM(space.length, 5)), "#gpu.");
  return is_sure && strided_layout(pool, scratch, type, layout);
}

IR_LOCAL const char *check_memref_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  bool has_foreign_layout =
      has_opaque_part(pool, layout_of(pool, from)) || has_opaque_part(pool, layout_of(pool, to));
  if (has_foreign_layout ? !shapes_may_match(pool, from, to) : !can_cast_memref(pool, scratch, from, to))
    return "has types that are cast incompatible";
  return check_memref_same_memory(pool, form);
}

IR_LOCAL const char *check_memref_loose_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (from == to) return NULL;
  StridedLayout a, b;
  bool fits = shapes_may_match(pool, from, to) && strided_layout(pool, scratch, from, &a) &&
              strided_layout(pool, scratch, to, &b) && sizes_may_match(a.offset, b.offset);
  for (uint32_t i = 0; fits && i < a.strides.count; i++)
    fits = sizes_may_match(a.strides.at[i], b.strides.at[i]) || shape_of(pool, from).at[i] == 1 ||
           shape_of(pool, to).at[i] == 1;
  return fits ? check_memref_same_memory(pool, form) : "has types that are cast incompatible";
}

IR_LOCAL const char *check_memref_space_cast(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  return are_memrefs_of_same_element(pool, from, to) && has_same_sizes(pool, from, to) &&
                 may_be_same_attribute(pool, layout_of(pool, from), layout_of(pool, to))
             ? NULL
             : "has types that differ in more than their memory space";
}

IR_FUNCTION const char *check_window_list(const Pool *pool, const Form *form, uint32_t group, uint32_t part,
                                          uint32_t count) {
  Integers numbers = term_integers(pool, form_attribute(form, part));
  if (numbers.count != count || dynamic_count(numbers) != form_segment(pool, form, group).count)
    return "has the wrong number of offsets, sizes or strides";
  for (uint32_t i = 0; i < numbers.count && part != WINDOW_STRIDES; i++)
    if (numbers.at[i] < 0 && numbers.at[i] != DYNAMIC) return "has a negative offset or size";
  return NULL;
}

IR_LOCAL const char *check_memref_window(const Pool *pool, const Form *form, uint32_t offsets,
                                         uint32_t rank) {
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++) {
    const char *problem = check_window_list(pool, form, part, part, part == WINDOW_OFFSETS ? offsets : rank);
    if (problem) return problem;
  }
  return check_memref_same_memory(pool, form);
}

IR_FUNCTION bool shows_window(Integers shape, Integers sizes, const int64_t *stated, const int64_t *strides) {
  uint32_t kept = 0;
  for (uint32_t i = 0; i < sizes.count; i++)
    if (kept < shape.count && shape.at[kept] == sizes.at[i] && (!strides || stated[kept] == strides[i]))
      kept++;
    else if (sizes.at[i] != 1)
      return false;
  return kept == shape.count;
}

IR_LOCAL const char *check_memref_subview(Pool *pool, Arena *scratch, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  uint32_t rank = rank_of(pool, from);
  const char *problem = check_memref_window(pool, form, rank, rank);
  if (problem) return problem;
  Integers sizes = term_integers(pool, form_attribute(form, WINDOW_SIZES));
  if (!shows_window(shape_of(pool, to), sizes, NULL, NULL))
    return "needs a result with its sizes, except for some that are 1";
  StridedLayout source, stated;
  if (!read_sure_layout(pool, scratch, from, &source) || !read_sure_layout(pool, scratch, to, &stated))
    return NULL;
  int64_t *strides = NEW_ARRAY(scratch, int64_t, rank);
  for (uint32_t i = 0; i < rank; i++) {
    int64_t stride = source.strides.at[i];
    source.offset =
        static_sum(source.offset,
                   static_product(term_integers(pool, form_attribute(form, WINDOW_OFFSETS)).at[i], stride));
    strides[i] = static_product(term_integers(pool, form_attribute(form, WINDOW_STRIDES)).at[i], stride);
  }
  if (stated.offset != source.offset) return "has a result type whose offset is not that of its window";
  return shows_window(shape_of(pool, to), sizes, stated.strides.at, strides)
             ? NULL
             : "has a result type whose strides are not those of its window";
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
  if (element_type(pool, source) != integer_type(pool, 8)) return "needs a source of i8";
  if (!may_be_same_attribute(pool, memory_space_of(pool, source),
                             memory_space_of(pool, first_result_type(form))))
    return "needs a source and a result in the same memory space";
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
  if (rank_of(pool, shape) != 1 || !has_integers) return "needs a shape that is a row of integers";
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (!are_memrefs_of_same_element(pool, from, to))
    return "needs a source and a result with the same element type";
  if (!has_identity_layout(pool, from) || !has_identity_layout(pool, to)) return "needs identity layouts";
  return !is_ranked(pool, to) || shape_of(pool, shape).at[0] == rank_of(pool, to)
             ? NULL
             : "needs a shape with one entry for each dimension of its result";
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
  StridedLayout source, stated;
  if (read_sure_layout(pool, scratch, operand_type_at(form, 0), &source) &&
      read_sure_layout(pool, scratch, first_result_type(form), &stated)) {
    bool fits = stated.offset == source.offset;
    for (uint32_t i = 0; i < order.count; i++) fits &= stated.strides.at[i] == source.strides.at[order.at[i]];
    if (!fits) return "needs a result with its source's offset and permuted strides";
  }
  return check_memref_same_memory(pool, form);
}

// Releases differ on the strides of dimensions that may have size 1, and on which strides are dynamic.
IR_LOCAL bool layouts_agree(const Pool *pool, Arena *scratch, Term expected, Term stated) {
  StridedLayout a, b;
  if (!strided_layout(pool, scratch, expected, &a) || !strided_layout(pool, scratch, stated, &b)) return true;
  for (uint32_t i = 0; i < a.strides.count; i++)
    if (shape_of(pool, stated).at[i] > 1 && a.strides.at[i] != DYNAMIC && a.strides.at[i] != b.strides.at[i])
      return false;
  return a.offset == b.offset;
}

IR_FUNCTION const char *check_grouping(const Pool *pool, Arena *scratch, const Form *form, Term expanded,
                                       Term collapsed, Integers *ends) {
  if (!read_grouping(pool, scratch, form_attribute(form, RESHAPE_GROUPS), ends))
    return "needs groups of consecutive dimensions, in order";
  if (ends->count > rank_of(pool, expanded) ||
      !grouping_fits(*ends, shape_of(pool, expanded), shape_of(pool, collapsed)))
    return "has groups that do not take one of its shapes to the other";
  return NULL;
}

IR_LOCAL const char *check_memref_grouping(Pool *pool, Arena *scratch, const Form *form, Term expanded,
                                           Term collapsed) {
  Integers ends;
  const char *problem = check_grouping(pool, scratch, form, expanded, collapsed, &ends);
  if (problem) return problem;
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  StridedLayout layout;
  if (read_sure_layout(pool, scratch, from, &layout) && read_sure_layout(pool, scratch, to, &layout)) {
    Term expected = form->opcode == OP_MEMREF_EXPAND_SHAPE
                        ? expanded_type(pool, scratch, from, ends, shape_of(pool, to))
                        : collapsed_type(pool, scratch, from, ends);
    if (!expected) return "collapses dimensions that do not lie end to end";
    if (!layouts_agree(pool, scratch, expected, to))
      return "has a result type whose layout does not follow from its source's";
  }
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

IR_FUNCTION const char *check_memref_view_form(Pool *pool, Arena *scratch, const Form *form) {
  switch (form->opcode) {
  case OP_MEMREF_EXTRACT_STRIDED_METADATA: return check_memref_metadata(pool, scratch, form);
  case OP_MEMREF_CAST: return check_memref_cast(pool, scratch, form);
  case OP_MEMREF_LOOSE_CAST: return check_memref_loose_cast(pool, scratch, form);
  case OP_MEMREF_MEMORY_SPACE_CAST: return check_memref_space_cast(pool, scratch, form);
  case OP_MEMREF_SUBVIEW: return check_memref_subview(pool, scratch, form);
  case OP_MEMREF_REINTERPRET_CAST: return check_memref_reinterpretation(pool, scratch, form);
  case OP_MEMREF_VIEW: return check_memref_view(pool, scratch, form);
  case OP_MEMREF_RESHAPE: return check_memref_reshape(pool, scratch, form);
  case OP_MEMREF_TRANSPOSE: return check_memref_transpose(pool, scratch, form);
  case OP_MEMREF_EXPAND_SHAPE: return check_memref_expand(pool, scratch, form);
  case OP_MEMREF_COLLAPSE_SHAPE: return check_memref_collapse(pool, scratch, form);
  default: return NULL;
  }
}
