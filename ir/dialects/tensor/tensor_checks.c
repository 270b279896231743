// The tensor ops. Slices that lie outside their tensors are let in, since older releases allow them.
#include "ir/dialects/memref/view_checks.h"
#include "ir/graph/slots/tensor.h"
#include "ir/terms/form_checks.h"

IR_LOCAL const char *check_tensor_elements(const Pool *pool, Term a, Term b) {
  return may_be_same_type(pool, element_type(pool, a), element_type(pool, b))
             ? NULL
             : "needs tensors with the same element type";
}

IR_LOCAL const char *check_tensor_sizes(const Pool *pool, const Form *form, uint32_t others) {
  return dynamic_count(shape_of(pool, first_result_type(form))) == form->operand_count - others
             ? NULL
             : "needs an operand for each dynamic size";
}

IR_LOCAL const char *check_tensor_indices(const Pool *pool, const Form *form, uint32_t tensor) {
  return rank_of(pool, operand_type_at(form, tensor)) == form->operand_count - 1 - tensor
             ? NULL
             : "needs an index for each dimension of its tensor";
}

IR_LOCAL const char *check_tensor_slice(const Pool *pool, const Form *form, Term whole, Term slice) {
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++) {
    const char *problem =
        check_window_list(pool, form, slice_group(form->opcode, part), part, rank_of(pool, whole));
    if (problem) return problem;
  }
  if (!shows_window(shape_of(pool, slice), term_integers(pool, form_attribute(form, WINDOW_SIZES)), NULL,
                    NULL))
    return "needs a slice with its sizes, except for some that are 1";
  return check_tensor_elements(pool, whole, slice);
}

IR_LOCAL const char *check_tensor_grouping(const Pool *pool, Arena *scratch, const Form *form, Term expanded,
                                           Term collapsed) {
  // A tensor of rank 0 has no groups, and may have any dynamic sizes on the other side.
  bool is_single =
      !rank_of(pool, collapsed) && !term_children(pool, form_attribute(form, RESHAPE_GROUPS)).count;
  Integers ends;
  const char *problem = is_single && !has_static_shape(pool, expanded)
                            ? NULL
                            : check_grouping(pool, scratch, form, expanded, collapsed, &ends);
  return problem ? problem : check_tensor_elements(pool, expanded, collapsed);
}

IR_LOCAL const char *check_tensor_reshape(const Pool *pool, const Form *form) {
  Term from = operand_type_at(form, 0), to = first_result_type(form);
  if (is_ranked(pool, to) && shape_of(pool, operand_type_at(form, 1)).at[0] != rank_of(pool, to))
    return "needs a shape with one entry for each dimension of its result";
  if (!sizes_may_match(element_count(pool, from), element_count(pool, to)))
    return "needs a source and a result with the same number of elements";
  return check_tensor_elements(pool, from, to);
}

IR_LOCAL const char *check_tensor_pad(const Pool *pool, const Form *form) {
  Integers from = shape_of(pool, operand_type_at(form, 0)), to = shape_of(pool, first_result_type(form));
  Integers low = term_integers(pool, form_attribute(form, PAD_LOW)),
           high = term_integers(pool, form_attribute(form, PAD_HIGH));
  if (low.count != from.count || high.count != from.count || to.count != from.count)
    return "needs a low and a high padding for each dimension";
  for (uint32_t i = 0; i < from.count; i++)
    if (!sizes_may_match(static_sum(from.at[i], static_sum(low.at[i], high.at[i])), to.at[i]))
      return "has a result whose size is not that of its source and padding";
  return NULL;
}

IR_LOCAL const char *check_tensor_concat(const Pool *pool, Arena *scratch, const Form *form) {
  Term type = first_result_type(form);
  int64_t axis = integer_value(pool, form_attribute(form, 0));
  if (!form->operand_count) return "needs at least one input";
  if (axis < 0 || axis >= rank_of(pool, type)) return "needs a dimension that its result has";
  for (uint32_t i = 0; i < form->operand_count; i++)
    if (rank_of(pool, operand_type_at(form, i)) != rank_of(pool, type) ||
        check_tensor_elements(pool, operand_type_at(form, i), type))
      return "needs inputs with the rank and the element type of its result";
  Integers shape = concatenated_shape(pool, scratch, form_operand_types(form), axis);
  bool fits = shape.count;
  for (uint32_t i = 0; i < shape.count; i++) fits &= sizes_may_match(shape.at[i], shape_of(pool, type).at[i]);
  return fits ? NULL : "has inputs whose sizes do not make those of its result";
}

// Of tensor.gather and scatter, whose last operand has the coordinates.
IR_LOCAL const char *check_tensor_coordinates(const Pool *pool, const Form *form, Term whole) {
  Integers listed = term_integers(pool, form_attribute(form, 0));
  Integers coordinates = shape_of(pool, operand_type_at(form, form->operand_count - 1));
  for (uint32_t i = 0; i < listed.count; i++)
    if (listed.at[i] < (i ? listed.at[i - 1] + 1 : 0) || listed.at[i] >= rank_of(pool, whole))
      return "needs dimensions of its tensor, in increasing order";
  if (!listed.count || !coordinates.count || coordinates.at[coordinates.count - 1] != listed.count)
    return "needs a coordinate for each of its dimensions";
  return form->opcode == OP_TENSOR_SCATTER && !form_attribute(form, 1) ? "needs 'unique'" : NULL;
}

IR_FUNCTION const char *check_tensor_form(Pool *pool, Arena *scratch, const Form *form) {
  if (form->opcode < OP_TENSOR_BITCAST || form->opcode > OP_TENSOR_COLLAPSE_SHAPE) return NULL;
  Term source = form->operand_count ? operand_type_at(form, 0) : NONE, type = first_result_type(form);
  switch (form->opcode) {
  case OP_TENSOR_BITCAST:
    return shapes_may_match(pool, source, type) &&
                   bit_width(pool, element_type(pool, source)) == bit_width(pool, element_type(pool, type))
               ? NULL
               : "needs tensors with the same shape and width of elements";
  case OP_TENSOR_CAST:
    return shapes_may_match(pool, source, type) ? check_tensor_elements(pool, source, type)
                                                : "has types that are cast incompatible";
  case OP_TENSOR_EMPTY:
  case OP_TENSOR_GENERATE: return check_tensor_sizes(pool, form, 0);
  case OP_TENSOR_SPLAT: return check_tensor_sizes(pool, form, 1);
  case OP_TENSOR_FROM_ELEMENTS:
    return element_count(pool, type) == form->operand_count ? NULL : "needs an operand for each element";
  case OP_TENSOR_PAD: return check_tensor_pad(pool, form);
  case OP_TENSOR_CONCAT: return check_tensor_concat(pool, scratch, form);
  case OP_TENSOR_EXTRACT: return check_tensor_indices(pool, form, 0);
  case OP_TENSOR_INSERT: return check_tensor_indices(pool, form, TENSOR_DESTINATION);
  case OP_TENSOR_GATHER: return check_tensor_coordinates(pool, form, source);
  case OP_TENSOR_SCATTER:
    return check_tensor_coordinates(pool, form, operand_type_at(form, TENSOR_DESTINATION));
  case OP_TENSOR_EXTRACT_SLICE: return check_tensor_slice(pool, form, source, type);
  case OP_TENSOR_INSERT_SLICE:
  case OP_TENSOR_PARALLEL_INSERT_SLICE:
    return check_tensor_slice(pool, form, operand_type_at(form, TENSOR_DESTINATION), source);
  case OP_TENSOR_RESHAPE: return check_tensor_reshape(pool, form);
  case OP_TENSOR_EXPAND_SHAPE:
    // mlir-opt lets the numbers in the output shape contradict the result's type.
    if (term_integers(pool, form_attribute(form, RESHAPE_SIZES)).count != rank_of(pool, type))
      return "needs an output shape with the rank of its result";
    return check_tensor_grouping(pool, scratch, form, type, source);
  case OP_TENSOR_COLLAPSE_SHAPE: return check_tensor_grouping(pool, scratch, form, source, type);
  default: return NULL;
  }
}
