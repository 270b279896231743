#include "ir/dialects/tensor/slices.h"
#include "ir/graph/slots/vector.h"

IR_FUNCTION Draft slice_draft(Unit *u, Node like, Value source, Value destination, Term type) {
  Draft draft = new_draft(destination ? OP_TENSOR_INSERT_SLICE : OP_TENSOR_EXTRACT_SLICE);
  int64_t groups[] = {1, 1, 0, 0, 0};
  draft.parts.attributes[SEGMENT_SIZES] = integers_attribute(
      u->pool, u->pool->i32_type, destination ? integers(groups, 5) : integers(groups + 1, 4));
  add_operand(u, &draft, source);
  if (destination) add_operand(u, &draft, destination);
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++)
    set_slice_list(u, &draft, part, slice_list(u, like, part));
  add_result(u, &draft, type);
  return draft;
}

IR_LOCAL bool have_same_window(Unit *u, Node a, Node b) {
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++)
    if (attribute(u, a, part) != attribute(u, b, part) ||
        !same_span(slice_list(u, a, part).values, slice_list(u, b, part).values))
      return false;
  return true;
}

// extract_slice(x : tensor<4>)[0][4][1] -> x;  insert_slice(x : tensor<4>, t : tensor<4>)[0][4][1] -> x
NATIVE(fold_whole_slice) {
  return to_value(
      has_static_shape(u->pool, result_type(u, op, 0)) && is_leading_slice(u, op) ? operand(u, op, 0) : NONE);
}

// extract_slice(insert_slice(x, t)[w])[w] -> x
NATIVE(fold_slice_of_insertion) {
  Node insertion = owner_of(u, operand(u, op, 0));
  return to_value(have_same_window(u, op, insertion) ? operand(u, insertion, 0) : NONE);
}

// insert_slice(y, insert_slice(x, t)[w])[w] -> insert_slice(y, t)[w]
NATIVE(skip_overwritten_slice) {
  Node earlier = owner_of(u, operand(u, op, TENSOR_DESTINATION));
  return with_operand(u, op, TENSOR_DESTINATION,
                      have_same_window(u, op, earlier) ? operand(u, earlier, TENSOR_DESTINATION) : NONE);
}

// insert_slice(extract_slice(t)[w], t)[w] -> t
NATIVE(fold_reinserted_slice) {
  return to_value(have_same_window(u, op, owner_of(u, operand(u, op, 0))) ? operand(u, op, TENSOR_DESTINATION)
                                                                          : NONE);
}

// insert_slice(x, t)[o][0][s] -> t
NATIVE(fold_empty_insertion) {
  MixedList sizes = slice_list(u, op, WINDOW_SIZES);
  absorb_constants(u, &sizes, 0);
  for (uint32_t i = 0; i < sizes.numbers.count; i++)
    if (!sizes.numbers.at[i]) return to_value(operand(u, op, TENSOR_DESTINATION));
  return no_match();
}

// Whether the window of a draft passes the verifier.
IR_LOCAL bool slice_may_fit(Unit *u, const Draft *draft) {
  Window window = window_of_draft(u->pool, draft);
  for (uint32_t i = 0; i < window.strides.count; i++)
    if (!window.strides.at[i]) return false;
  Value whole = draft->operands.at[draft->parts.opcode != OP_TENSOR_EXTRACT_SLICE];
  return window_may_fit(window, shape_of(u->pool, type_of(u, whole)));
}

// slice[c][n][s] -> slice[4][n][s], with a cast where the slice's type changes
NATIVE(absorb_slice_constants) {
  bool extracts = opcode_of(u, op) == OP_TENSOR_EXTRACT_SLICE;
  Term type = extracts ? result_type(u, op, 0) : operand_type(u, op, 0);
  Draft draft = draft_of(u, op);
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++) {
    MixedList list = slice_list(u, op, part);
    if (!absorb_constants(u, &list, least_in_window(part))) continue;
    Draft next = draft;
    set_slice_list(u, &next, part, list);
    if (!slice_may_fit(u, &next)) break;
    draft = next;
    if (part != WINDOW_SIZES) continue;
    // The dynamic sizes of the window are those of the type, whichever dimensions of size 1 it drops.
    MixedList shape = mixed_list(shape_of(u->pool, type), slice_list(u, op, part).values);
    absorb_constants(u, &shape, 0);
    type = with_tensor_shape(u->pool, type, shape.numbers);
  }
  if (draft.operands.count == operand_count(u, op)) return no_match();
  draft.parts.extra = NONE;
  Term *types = extracts || type == operand_type(u, op, 0) ? NULL : operand_types_of_draft(u, &draft);
  if (extracts) draft.result_types.at[0] = type;
  if (types) types[0] = type;
  if (!types || opcode_of(u, enclosing_op(u, op)) != OP_SCF_IN_PARALLEL)
    return to_redrafted_op(u, op, &draft, types);
  TAKE_TURN(u);
  insert_before(u, enclosing_op(u, op));
  draft.operands.at[0] = cast_tensor(u, draft.operands.at[0], type);
  update_op(u, op, &draft);
  return rewritten();
}

IR_LOCAL bool has_constant_window(const Unit *u, Node op) {
  return has_constant(u, span_from(operands_of(u, op), slice_group(opcode_of(u, op), WINDOW_OFFSETS)));
}

// extract_slice(cast(x)) -> extract_slice(x)
NATIVE(skip_cast_before_slice) {
  Draft draft;
  if (has_constant_window(u, op) || !draft_without_casts(u, op, &draft) || !slice_may_fit(u, &draft))
    return no_match();
  draft.parts.extra = NONE;
  return to_redrafted_op(u, op, &draft, NULL);
}

// As in mlir-opt, a source may add only sizes that come before all its dynamic ones.
IR_LOCAL bool adds_leading_sizes(Integers known, Integers stated) {
  for (uint32_t i = 0; i < known.count; i++)
    if (known.at[i] != stated.at[i] && dynamic_count(integers(known.at, i))) return false;
  return true;
}

// insert_slice(cast(x : tensor<4>), cast(t))[o][n][s] -> cast(insert_slice(x, t)[o][4][s])
NATIVE(absorb_insertion_casts) {
  Draft draft;
  if (!draft_without_casts(u, op, &draft) || has_constant_window(u, op)) return no_match();
  Term stated = operand_type(u, op, 0), known = type_of(u, draft.operands.at[0]);
  if (!adds_leading_sizes(shape_of(u->pool, known), shape_of(u->pool, stated))) return no_match();
  set_slice_list(u, &draft, WINDOW_SIZES, refined_sizes(u, slice_list(u, op, WINDOW_SIZES), stated, known));
  draft.parts.extra = NONE;
  return slice_may_fit(u, &draft) ? to_redrafted_op(u, op, &draft, NULL) : no_match();
}

// Whether a vector.transfer_write without a mask replaces every element of its tensor.
IR_LOCAL bool overwrites_whole_tensor(Unit *u, Node write) {
  Integers lanes = shape_of(u->pool, operand_type(u, write, 0)),
           shape = shape_of(u->pool, result_type(u, write, 0));
  Integers dimensions = map_projection(u->pool, &u->scratch, attribute(u, write, TRANSFER_MAP));
  if (operand_group(u, write, TRANSFER_MASK_GROUP).count || lanes.count != shape.count ||
      dimensions.count != shape.count || scalable_dimensions(u->pool, operand_type(u, write, 0)))
    return false;
  for (uint32_t i = 0; i < shape.count; i++) {
    int64_t index = 0;
    if (!constant_integer(u, operand(u, write, 2 + i), &index) || index || dimensions.at[i] < 0 ||
        lanes.at[i] != shape.at[dimensions.at[i]])
      return false;
  }
  return true;
}

// insert_slice(extract_slice(write v, _)[0][n], t)[o][n] -> insert_slice(write v, extract_slice(t)[o][n],
// t)[o][n]
NATIVE(write_into_destination_slice) {
  Node slice = owner_of(u, operand(u, op, 0)), write = owner_of(u, operand(u, slice, 0));
  Term type = operand_type(u, op, 0);
  if (!has_unit_strides(u, op) || !is_leading_slice(u, slice) || !overwrites_whole_tensor(u, write) ||
      rank_of(u->pool, type) != rank_of(u->pool, result_type(u, write, 0)) ||
      !same_entries(u, slice_list(u, op, WINDOW_SIZES), slice_list(u, slice, WINDOW_SIZES)) ||
      !has_one_use(u, operand(u, op, 0)) || !has_one_use(u, operand(u, slice, 0)))
    return no_match();
  TAKE_TURN(u);
  Draft part = slice_draft(u, op, operand(u, op, TENSOR_DESTINATION), NONE, type), draft = draft_of(u, write);
  draft.operands.at[TENSOR_DESTINATION] = result(u, create_op(u, &part), 0);
  draft.result_types.at[0] = type;
  draft.parts.extra = NONE;
  List in_bounds = ZEROED;
  while (in_bounds.count < rank_of(u->pool, type))
    list_add(&u->scratch, &in_bounds, bool_attribute(u->pool, false));
  draft.parts.attributes[TRANSFER_IN_BOUNDS] = array_attribute(u->pool, list_span(in_bounds));
  set_operand(u, op, 0, result(u, create_op(u, &draft), 0));
  return rewritten();
}
