// Ops that show the same memory with other offsets, sizes or strides.
#include "ir/dialects/memref/casts.h"
#include "ir/dialects/memref/windows.h"
#include "ir/terms/affine_map.h"

IR_INLINE MixedList window_list(const Unit *u, Node op, uint32_t part) {
  return mixed_group(u, op, part, part);
}

IR_INLINE bool keeps_memref_type(const Unit *u, Node op) {
  return operand_type(u, op, 0) == result_type(u, op, 0);
}

IR_LOCAL bool starts_with_unit_steps(Unit *u, Node subview) {
  return mixed_entries_are(u, window_list(u, subview, WINDOW_OFFSETS), 0) &&
         mixed_entries_are(u, window_list(u, subview, WINDOW_STRIDES), 1);
}

// subview(subview(x)[o][n][s])[0][n][1] -> subview(x)[o][n][s]
NATIVE(fold_whole_of_subview) {
  Node inner = keeps_memref_type(u, op) ? defined_by(u, operand(u, op, 0), OP_MEMREF_SUBVIEW) : NONE;
  if (!inner || attribute(u, op, WINDOW_SIZES) != attribute(u, inner, WINDOW_SIZES) ||
      !same_span(operand_group(u, op, WINDOW_SIZES), operand_group(u, inner, WINDOW_SIZES)) ||
      !starts_with_unit_steps(u, op))
    return no_match();
  return to_value(operand(u, op, 0));
}

IR_LOCAL int64_t count_equal(Integers all, int64_t number) {
  int64_t count = 0;
  for (uint32_t i = 0; i < all.count; i++) count += all.at[i] == number;
  return count;
}

IR_LOCAL Integers without_dropped(Arena *scratch, Integers all, const bool *dropped) {
  IntegerList kept = ZEROED;
  for (uint32_t i = 0; i < all.count; i++)
    if (!dropped[i]) integers_add(scratch, &kept, all.at[i]);
  return integers_of(kept);
}

// Which dimensions of size 1 a subview drops, as mlir-opt guesses it: if only some go, the first whose
// strides are missing from the result. NULL if that guess does not leave the result's shape.
IR_LOCAL const bool *dropped_dimensions(Arena *scratch, Integers sizes, Integers strides, Integers kept_sizes,
                                        Integers kept_strides) {
  bool *dropped = NEW_ZEROED(scratch, bool, sizes.count + 1);
  if (sizes.count == kept_sizes.count) return dropped;
  bool drops_all = !count_equal(kept_sizes, 1);
  IntegerList gone = ZEROED;
  for (uint32_t i = 0; i < sizes.count; i++) {
    if (sizes.at[i] != 1) continue;
    int64_t stride = strides.at[i],
            left = count_equal(strides, stride) - count_equal(integers_of(gone), stride);
    dropped[i] = drops_all || left > count_equal(kept_strides, stride);
    if (dropped[i]) integers_add(scratch, &gone, stride);
  }
  return same_integers(without_dropped(scratch, sizes, dropped), kept_sizes) ? dropped : NULL;
}

IR_LOCAL const bool *dimensions_dropped_by(Unit *u, Node op) {
  Term type = result_type(u, op, 0);
  StridedLayout from, to;
  if (!strided_layout(u->pool, &u->scratch, operand_type(u, op, 0), &from) ||
      !strided_layout(u->pool, &u->scratch, type, &to))
    return NULL;
  return dropped_dimensions(&u->scratch, integers_slot(u, op, WINDOW_SIZES), from.strides,
                            shape_of(u->pool, type), to.strides);
}

IR_FUNCTION bool window_may_fit(Window window, Integers shape) {
  for (uint32_t i = 0; i < shape.count; i++) {
    int64_t offset = window.offsets.at[i], size = window.sizes.at[i], stride = window.strides.at[i];
    if (shape.at[i] == DYNAMIC || offset == DYNAMIC) continue;
    if (offset >= shape.at[i]) return false;
    if (size == DYNAMIC || stride == DYNAMIC) continue;
    int64_t last = static_sum(offset, static_product(size - 1, stride));
    if (last == DYNAMIC || last >= shape.at[i]) return false;
  }
  return true;
}

// NONE if mlir-opt would not accept the subview, or could not lower it.
IR_LOCAL Term subview_type(Unit *u, Term source, Window window, const bool *dropped) {
  Arena *scratch = &u->scratch;
  StridedLayout layout;
  if (!strided_layout(u->pool, scratch, source, &layout) ||
      !window_may_fit(window, shape_of(u->pool, source)))
    return NONE;
  IntegerList strides = ZEROED;
  for (uint32_t i = 0; i < layout.strides.count; i++) {
    layout.offset = static_sum(layout.offset, static_product(window.offsets.at[i], layout.strides.at[i]));
    integers_add(scratch, &strides, static_product(window.strides.at[i], layout.strides.at[i]));
  }
  Integers shape = without_dropped(scratch, window.sizes, dropped);
  Integers source_strides = layout.strides;
  layout.strides = without_dropped(scratch, integers_of(strides), dropped);
  // The verifier guesses from the strides of the window, and the lowering from those of the source.
  if (!dropped_dimensions(scratch, window.sizes, source_strides, shape, layout.strides)) return NONE;
  const bool *guess = dropped_dimensions(scratch, window.sizes, integers_of(strides), shape, layout.strides);
  if (!guess || !same_integers(without_dropped(scratch, integers_of(strides), guess), layout.strides))
    return NONE;
  return strided_memref_type(u->pool, scratch, source, shape, layout);
}

// Replaces a subview with a cast of a draft that has another source or window, and drops the same dimensions.
IR_LOCAL Outcome to_retyped_subview(Unit *u, Node op, Draft *draft) {
  const bool *dropped = dimensions_dropped_by(u, op);
  if (!dropped) return no_match();
  Term source = type_of(u, draft->operands.at[0]);
  return to_retyped_op(u, op, draft, subview_type(u, source, window_of_draft(u->pool, draft), dropped));
}

// subview(x)[c][n][s] -> cast(subview(x)[4][n][s]), for the first of the three lists that has constants
NATIVE(absorb_subview_constants) {
  if (!has_constant(u, operands_of(u, op))) return no_match();
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++) {
    MixedList list = window_list(u, op, part);
    if (!absorb_constants(u, &list, least_in_window(part))) continue;
    Draft draft = draft_of(u, op);
    set_mixed_group(u, &draft, part, part, list);
    if (count_equal(window_of_draft(u->pool, &draft).strides, 0)) return no_match();
    return to_retyped_subview(u, op, &draft);
  }
  return no_match();
}

// subview(cast(x)) -> cast(subview(x))
NATIVE(move_cast_past_subview) {
  Value source = forgetful_cast_source(u, operand(u, op, 0));
  if (!source || has_constant(u, operands_of(u, op))) return no_match();
  Draft draft = draft_of(u, op);
  draft.operands.at[0] = source;
  return to_retyped_subview(u, op, &draft);
}

// subview(x : memref<4>)[0][4][1] -> cast(x)
NATIVE(drop_whole_subview) {
  Integers shape = shape_of(u->pool, operand_type(u, op, 0));
  if (rank_of(u->pool, result_type(u, op, 0)) != shape.count) return no_match_for_form();
  if (!starts_with_unit_steps(u, op)) return no_match();
  MixedList sizes = window_list(u, op, WINDOW_SIZES);
  absorb_constants(u, &sizes, 0);
  if (sizes.values.count || !same_integers(sizes.numbers, shape)) return no_match();
  return to_memref_cast(u, op, operand(u, op, 0));
}

// reinterpret_cast(view(x)) -> reinterpret_cast(x), where the view keeps the base of x
NATIVE(fold_reinterpreted_view) {
  Node inner = defining_op(u, operand(u, op, 0));
  Opcode opcode = opcode_of(u, inner);
  bool keeps_base =
      opcode == OP_MEMREF_REINTERPRET_CAST || opcode == OP_MEMREF_CAST ||
      (opcode == OP_MEMREF_SUBVIEW && mixed_entries_are(u, window_list(u, inner, WINDOW_OFFSETS), 0));
  return with_operand(u, op, 0, keeps_base ? operand(u, inner, 0) : NONE);
}

// Whether the lists of a reinterpret_cast are the results of `metadata`, or what its type says that they are.
IR_LOCAL bool rebuilds_metadata(Unit *u, Node op, Node metadata) {
  Integers known = metadata_numbers(u->pool, &u->scratch, operand_type(u, metadata, 0));
  if (known.count != 1 + 2 * integers_slot(u, op, WINDOW_SIZES).count) return false;
  uint32_t place = 0;
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++) {
    MixedList list = window_list(u, op, part);
    absorb_constants(u, &list, ANY_NUMBER);
    for (uint32_t i = 0, next = 0; i < list.numbers.count; i++, place++) {
      bool is_same = list.numbers.at[i] == DYNAMIC
                         ? list.values.at[next++] == result(u, metadata, METADATA_OFFSET + place)
                         : list.numbers.at[i] == known.at[place];
      if (!is_same) return false;
    }
  }
  return true;
}

// reinterpret_cast(base(x)) -> cast(x) with the offset, sizes and strides of x; reinterpret_cast(x) otherwise
NATIVE(skip_extracted_base) {
  Node metadata = defined_by(u, operand(u, op, 0), OP_MEMREF_EXTRACT_STRIDED_METADATA);
  if (!metadata) return no_match();
  Value source = operand(u, metadata, 0);
  Outcome cast = rebuilds_metadata(u, op, metadata) ? to_memref_cast(u, op, source) : no_match();
  return cast.kind == NO_MATCH ? with_operand(u, op, 0, source) : cast;
}

// reinterpret_cast(x)[c][n][s] -> cast(reinterpret_cast(x)[4][n][s])
NATIVE(absorb_reinterpretation_constants) {
  if (!has_constant(u, operands_of(u, op))) return no_match();
  Draft draft = draft_of(u, op);
  for (uint32_t part = WINDOW_OFFSETS; part <= WINDOW_STRIDES; part++) {
    MixedList list = window_list(u, op, part);
    if (absorb_constants(u, &list, least_in_window(part))) set_mixed_group(u, &draft, part, part, list);
  }
  if (draft.operands.count == operand_count(u, op)) return no_match();
  Window window = window_of_draft(u->pool, &draft);
  StridedLayout layout = {window.offsets.at[0], window.strides};
  return to_retyped_op(
      u, op, &draft, strided_memref_type(u->pool, &u->scratch, result_type(u, op, 0), window.sizes, layout));
}

// view(x)[o][4] : memref<?> -> cast(view(x)[o][] : memref<4>)
NATIVE(absorb_view_sizes) {
  Term type = result_type(u, op, 0);
  MixedList sizes = mixed_list(shape_of(u->pool, type), span_from(operands_of(u, op), VIEW_SIZES));
  if (!absorb_constants(u, &sizes, 0)) return no_match();
  Draft draft = draft_of(u, op);
  draft.operands.count = VIEW_SIZES;
  add_operands(u, &draft, sizes.values);
  return to_retyped_op(u, op, &draft, with_memref_shape(u->pool, type, sizes.numbers));
}

// view(cast(x)) -> view(x), if x is a plain row of bytes too
NATIVE(skip_cast_before_view) {
  Value source = ranked_cast_source(u, operand(u, op, 0));
  if (!source || !has_identity_layout(u->pool, type_of(u, source))) return no_match();
  Draft draft = draft_of(u, op);
  draft.operands.at[0] = source;
  return to_retyped_op(u, op, &draft, result_type(u, op, 0));
}

// transpose(transpose(x, p), q) -> transpose(x, q after p)
NATIVE(fold_memref_transposes) {
  Node inner = defined_by(u, operand(u, op, 0), OP_MEMREF_TRANSPOSE);
  if (!inner) return no_match();
  Integers first = map_projection(u->pool, &u->scratch, attribute(u, inner, 0)),
           second = map_projection(u->pool, &u->scratch, attribute(u, op, 0));
  IntegerList both = ZEROED;
  for (uint32_t i = 0; i < second.count; i++) integers_add(&u->scratch, &both, first.at[second.at[i]]);
  Draft draft = draft_of(u, op);
  draft.parts.attributes[0] = projection_map(u->pool, &u->scratch, both.count, integers_of(both));
  draft.operands.at[0] = operand(u, inner, 0);
  return to_draft(u, &draft);
}
