// Ops whose results are still all one value when their sources come from linalg.fill.
#include "ir/dialects/linalg/structured.h"
#include "ir/dialects/tensor/slices.h"

// The value of every element of a tensor that a linalg.fill makes without a conversion; otherwise NONE.
IR_LOCAL Value filling_of(const Unit *u, Value tensor) {
  Node fill = defined_by(u, tensor, OP_LINALG_FILL);
  return fill && operand_count(u, fill) == 2 && result_count(u, fill) == 1 &&
                 operand_type(u, fill, 0) == element_type(u->pool, type_of(u, tensor))
             ? operand(u, fill, 0)
             : NONE;
}

IR_LOCAL Outcome to_fill(Unit *u, Node op, Value value, Value init) {
  if (!value || type_of(u, value) != element_type(u->pool, type_of(u, init))) return no_match();
  Draft draft = structured_draft(u, OP_LINALG_FILL, value, init);
  int64_t groups[] = {1, 1};
  draft.parts.attributes[SEGMENT_SIZES] = integers_attribute(u->pool, u->pool->i32_type, integers(groups, 2));
  return to_new_structured_op(u, op, &draft);
}

// copy(fill(v)) into t -> fill(v) into t
NATIVE(fill_destination) {
  return to_fill(u, op, filling_of(u, operand(u, op, 0)), operand(u, op, TENSOR_DESTINATION));
}

// copy(x) into (fill(v) into t) -> copy(x) into t
NATIVE(copy_past_fill) {
  return with_operand(u, op, TENSOR_DESTINATION, tied_operand(u, operand(u, op, TENSOR_DESTINATION)));
}

// Replaces an op that rearranges its first operands, all filled alike, with a fill of the same op on their
// inits.
IR_LOCAL Outcome fill_after_op(Unit *u, Node op, uint32_t count) {
  Value value = filling_of(u, operand(u, op, 0));
  for (uint32_t i = 0; i < count; i++)
    if (!value || filling_of(u, operand(u, op, i)) != value || !tied_operand(u, operand(u, op, i)))
      return no_match();
  if (type_of(u, value) != element_type(u->pool, result_type(u, op, 0))) return no_match();
  TAKE_TURN(u);
  Draft draft = draft_of(u, op);
  draft.parts.extra = NONE;
  for (uint32_t i = 0; i < count; i++) draft.operands.at[i] = tied_operand(u, operand(u, op, i));
  return to_fill(u, op, value, result(u, create_op(u, &draft), 0));
}

NATIVE(fill_reshaped_tensor) { return fill_after_op(u, op, 1); }
NATIVE(fill_concatenation) { return fill_after_op(u, op, operand_count(u, op)); }

// pack(fill(v)) into t -> fill(v) into t, unless it pads with another value
NATIVE(fill_packed_tensor) {
  Value value = filling_of(u, operand(u, op, 0)), init = operand(u, op, TENSOR_DESTINATION);
  Span padding = operand_group(u, op, PACK_PADDING);
  if ((padding.count && padding.at[0] != value) || !has_one_use(u, init)) return no_match();
  return to_fill(u, op, value, init);
}

// pad(fill(v)) with v -> fill(v) into an empty tensor
NATIVE(fill_padded_tensor) {
  Value value = filling_of(u, operand(u, op, 0));
  Term type = result_type(u, op, 0);
  if (!value || value != uniform_padding(u, op) || type_of(u, value) != element_type(u->pool, type))
    return no_match();
  TAKE_TURN(u);
  Integers shape = shape_of(u->pool, type);
  const MixedEntry *low = mixed_entries(u, mixed_group(u, op, PAD_LOW, PAD_LOW));
  const MixedEntry *high = mixed_entries(u, mixed_group(u, op, PAD_HIGH, PAD_HIGH));
  MixedEntry *sizes = NEW_ZEROED(&u->scratch, MixedEntry, shape.count);
  for (uint32_t i = 0; i < shape.count; i++) {
    if ((sizes[i].number = shape.at[i]) != DYNAMIC) continue;
    MixedEntry parts[] = {tensor_size(u, operand(u, op, 0), i), low[i], high[i]};
    sizes[i] = sum_of_entries(u, parts, 3, false);
  }
  return to_fill(u, op, value, create_empty_tensor(u, type, list_of_entries(u, sizes, shape.count)));
}

// Whether the static parts of two windows show that they have no element in common.
IR_LOCAL bool are_disjoint_slices(const Unit *u, Node a, Node b) {
  Node slices[] = {a, b};
  for (uint32_t i = 0; i < integers_slot(u, a, WINDOW_OFFSETS).count; i++) {
    int64_t first[2], last[2];
    for (uint32_t side = 0; side < 2; side++) {
      int64_t size = integers_slot(u, slices[side], WINDOW_SIZES).at[i];
      int64_t stride = integers_slot(u, slices[side], WINDOW_STRIDES).at[i];
      first[side] = integers_slot(u, slices[side], WINDOW_OFFSETS).at[i];
      last[side] =
          size == DYNAMIC || stride < 0 ? DYNAMIC : static_sum(first[side], static_product(size - 1, stride));
    }
    if (last[0] != DYNAMIC && last[1] != DYNAMIC && (last[0] < first[1] || last[1] < first[0])) return true;
  }
  return false;
}

// insert_slice(pad(x) with v, fill(v)) -> insert_slice(x, fill(v)), past the insertions that it misses
NATIVE(insert_unpadded_into_fill) {
  Node pad = owner_of(u, operand(u, op, 0));
  uint32_t rank = rank_of(u->pool, result_type(u, op, 0));
  Value destination = operand(u, op, TENSOR_DESTINATION), source = operand(u, pad, 0);
  for (Node earlier = NONE;
       (earlier = defined_by(u, destination, OP_TENSOR_INSERT_SLICE)) && are_disjoint_slices(u, op, earlier);)
    destination = operand(u, earlier, TENSOR_DESTINATION);
  Value value = filling_of(u, destination);
  if (!value || value != uniform_padding(u, pad) || rank_of(u->pool, type_of(u, source)) != rank ||
      !has_unit_strides(u, op) || !may_only_add(u, pad) || has_empty_dimension(u->pool, type_of(u, source)))
    return no_match();
  TAKE_TURN(u);
  MixedEntry *offsets = mixed_entries(u, slice_list(u, op, WINDOW_OFFSETS));
  const MixedEntry *low = mixed_entries(u, mixed_group(u, pad, PAD_LOW, PAD_LOW));
  for (uint32_t i = 0; i < rank; i++) {
    MixedEntry pair[] = {low[i], offsets[i]};
    offsets[i] = sum_of_entries(u, pair, 2, true);
  }
  MixedList sizes = list_of_entries(u, tensor_sizes(u, source), rank);
  Draft draft = slice_draft(u, op, source, operand(u, op, TENSOR_DESTINATION), result_type(u, op, 0));
  set_slice_list(u, &draft, WINDOW_OFFSETS, list_of_entries(u, offsets, rank));
  set_slice_list(u, &draft, WINDOW_SIZES, sizes);
  update_op(u, op, &draft);
  return rewritten();
}
