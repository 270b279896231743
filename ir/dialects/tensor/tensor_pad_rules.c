#include "ir/dialects/tensor/slices.h"

IR_INLINE MixedList padding_list(const Unit *u, Node pad, uint32_t side) {
  return mixed_group(u, pad, side, side);
}

IR_FUNCTION Value uniform_padding(Unit *u, Node pad) {
  Node body = entry_block(u, pad, 0), first = first_child_of(u, body);
  if (opcode_of(u, first) != OP_TENSOR_YIELD) return NONE;
  return owner_of(u, operand(u, first, 0)) == body ? NONE : operand(u, first, 0);
}

IR_FUNCTION bool may_only_add(Unit *u, Node pad) {
  for (uint32_t side = PAD_LOW; side <= PAD_HIGH; side++) {
    MixedList list = padding_list(u, pad, side);
    absorb_constants(u, &list, ANY_NUMBER);
    for (uint32_t i = 0; i < list.numbers.count; i++)
      if (list.numbers.at[i] < 0 && list.numbers.at[i] != DYNAMIC) return false;
  }
  return true;
}

// pad(x : T) : T -> x
NATIVE(drop_empty_padding) { return to_value(may_only_add(u, op) ? operand(u, op, 0) : NONE); }

// pad(x) low[0] high[0] -> cast(x)
NATIVE(drop_zero_padding) {
  bool is_zero = mixed_entries_are(u, padding_list(u, op, PAD_LOW), 0) &&
                 mixed_entries_are(u, padding_list(u, op, PAD_HIGH), 0);
  return is_zero ? to_tensor_cast(u, op, operand(u, op, 0)) : no_match();
}

// Gives a draft the sizes that follow from its source and its static padding. False if they cannot be.
IR_LOCAL bool infer_padded_type(Unit *u, Draft *draft) {
  Term *type = draft->result_types.at;
  Integers source = shape_of(u->pool, type_of(u, draft->operands.at[0]));
  int64_t *sizes = copy_sizes(&u->scratch, shape_of(u->pool, *type));
  for (uint32_t i = 0; i < source.count; i++) {
    int64_t parts[] = {source.at[i], term_integers(u->pool, draft->parts.attributes[PAD_LOW]).at[i],
                       term_integers(u->pool, draft->parts.attributes[PAD_HIGH]).at[i]};
    if (dynamic_count(integers(parts, COUNT_OF(parts)))) continue;
    int64_t size = static_sum(static_sum(parts[0], parts[1]), parts[2]);
    if (size < 0 || !sizes_may_match(size, sizes[i])) return false;
    sizes[i] = size;
  }
  *type = with_tensor_shape(u->pool, *type, integers(sizes, source.count));
  return true;
}

// pad(cast(x)) -> cast(pad(x))
NATIVE(move_cast_past_pad) {
  Draft draft;
  if (!draft_without_casts(u, op, &draft) || !infer_padded_type(u, &draft)) return no_match();
  return to_redrafted_op(u, op, &draft, NULL);
}

// cast(pad(x)) : T -> pad(x) : T, if the cast runs whenever the pad does
NATIVE(move_cast_into_pad) {
  Value padded = result(u, op, 0);
  if (has_static_shape(u->pool, type_of(u, padded)) || !has_one_use(u, padded)) return no_match();
  Node cast = user_of(u, first_use_of(u, padded));
  if (opcode_of(u, cast) != OP_TENSOR_CAST || parent_of(u, cast) != parent_of(u, op) ||
      result_type(u, cast, 0) == type_of(u, padded) ||
      !is_as_static_as(u->pool, result_type(u, cast, 0), type_of(u, padded)))
    return no_match();
  Draft draft = draft_of(u, op);
  draft.result_types.at[0] = result_type(u, cast, 0);
  if (!infer_padded_type(u, &draft)) return no_match();
  TAKE_TURN(u);
  replace_op_with_op(u, cast, redraft_op(u, op, &draft, NULL));
  return rewritten();
}

// pad(x : tensor<4>) low[c] high[0] : tensor<?> -> cast(pad(x) low[2] high[0] : tensor<6>)
NATIVE(absorb_constant_padding) {
  Draft draft = draft_of(u, op);
  for (uint32_t side = PAD_LOW; side <= PAD_HIGH; side++) {
    MixedList list = padding_list(u, op, side);
    if (absorb_constants(u, &list, ANY_NUMBER)) set_mixed_group(u, &draft, side, side, list);
  }
  if (!infer_padded_type(u, &draft) || draft.result_types.at[0] == result_type(u, op, 0)) return no_match();
  return to_redrafted_op(u, op, &draft, NULL);
}

// pad(pad(x) low[a] high[b]) low[c] high[d] -> pad(x) low[a + c] high[b + d], if both pad with one value
NATIVE(merge_consecutive_pads) {
  Node inner = owner_of(u, operand(u, op, 0));
  Value padding = uniform_padding(u, op);
  if (!padding || padding != uniform_padding(u, inner) || !may_only_add(u, inner) || !may_only_add(u, op))
    return no_match();
  TAKE_TURN(u);
  uint32_t rank = rank_of(u->pool, result_type(u, op, 0));
  Draft draft = draft_of(u, op);
  draft.operands.at[0] = operand(u, inner, 0);
  for (uint32_t side = PAD_HIGH; side >= PAD_LOW; side--) {
    MixedEntry *sums = mixed_entries(u, padding_list(u, op, side));
    const MixedEntry *earlier = mixed_entries(u, padding_list(u, inner, side));
    for (uint32_t i = 0; i < rank; i++) {
      MixedEntry pair[] = {sums[i], earlier[i]};
      sums[i] = sum_of_entries(u, pair, 2, false);
    }
    set_mixed_group(u, &draft, side, side, list_of_entries(u, sums, rank));
  }
  infer_padded_type(u, &draft);
  redraft_op(u, op, &draft, NULL);
  return rewritten();
}

// pad(slice(pad(slice(x)))) -> pad(slice(x)), if the pads add one constant at the ends of different
// dimensions
NATIVE(merge_orthogonal_pads) {
  Node slice = owner_of(u, operand(u, op, 0)), first_pad = owner_of(u, operand(u, slice, 0));
  Node first_slice = owner_of(u, operand(u, first_pad, 0));
  uint32_t rank = rank_of(u->pool, result_type(u, op, 0));
  Value padding = uniform_padding(u, op);
  if (rank_of(u->pool, operand_type(u, first_slice, 0)) != rank || !has_unit_strides(u, slice) ||
      !has_unit_strides(u, first_slice) || !mixed_entries_are(u, padding_list(u, op, PAD_LOW), 0) ||
      !mixed_entries_are(u, padding_list(u, first_pad, PAD_LOW), 0) || !padding || !constant_of(u, padding) ||
      padding != uniform_padding(u, first_pad))
    return no_match();
  MixedEntry *offsets = mixed_entries(u, slice_list(u, slice, WINDOW_OFFSETS));
  MixedEntry *sizes = mixed_entries(u, slice_list(u, slice, WINDOW_SIZES));
  MixedEntry *high = mixed_entries(u, padding_list(u, op, PAD_HIGH));
  const MixedEntry *first_offsets = mixed_entries(u, slice_list(u, first_slice, WINDOW_OFFSETS));
  const MixedEntry *first_sizes = mixed_entries(u, slice_list(u, first_slice, WINDOW_SIZES));
  const MixedEntry *first_high = mixed_entries(u, padding_list(u, first_pad, PAD_HIGH));
  for (uint32_t i = 0; i < rank; i++) {
    if (!high[i].number && !offsets[i].number)
      offsets[i] = first_offsets[i];
    else if (first_high[i].number || first_offsets[i].number)
      return no_match();
    if (!first_high[i].number) continue;
    if (sizes[i].number == DYNAMIC || sizes[i].number != shape_of(u->pool, operand_type(u, slice, 0)).at[i])
      return no_match();
    sizes[i] = first_sizes[i];
    high[i] = first_high[i];
  }
  MixedList shape = list_of_entries(u, sizes, rank);
  Value source = operand(u, first_slice, 0);
  Draft part =
      slice_draft(u, slice, source, NONE, with_tensor_shape(u->pool, type_of(u, source), shape.numbers));
  set_slice_list(u, &part, WINDOW_OFFSETS, list_of_entries(u, offsets, rank));
  set_slice_list(u, &part, WINDOW_SIZES, shape);
  if (!window_may_fit(window_of_draft(u->pool, &part), shape_of(u->pool, type_of(u, source))))
    return no_match();
  TAKE_TURN(u);
  Draft draft = draft_of(u, op);
  draft.operands.at[0] = result(u, create_op(u, &part), 0);
  set_mixed_group(u, &draft, PAD_HIGH, PAD_HIGH, list_of_entries(u, high, rank));
  infer_padded_type(u, &draft);
  redraft_op(u, op, &draft, NULL);
  return rewritten();
}
