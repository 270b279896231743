// linalg.pack and linalg.unpack.
#include "ir/dialects/tensor/slices.h"
#include "ir/graph/slots/linalg.h"

IR_INLINE MixedList tiles_of(const Unit *u, Node op, const Packing *packing) {
  Span operands = operands_of(u, op);
  return mixed_list(packing->tiles, span_from(operands, operands.count - dynamic_count(packing->tiles)));
}

// pack(splat) -> splat, unless it pads with another value
NATIVE(fold_packed_splat) {
  Term splat = constant_of(u, operand(u, op, 0));
  Span padding = operand_group(u, op, PACK_PADDING);
  if (padding.count && (!constant_of(u, padding.at[0]) ||
                        constant_of(u, padding.at[0]) != scalar_or_splat(u->pool, &u->scratch, splat)))
    return no_match();
  return to_constant(u, op, resized_splat(u, splat, result_type(u, op, 0)));
}

// pack(cast(x)) into cast(t) -> cast(pack(x) into t), with the tile sizes that t knows
NATIVE(absorb_packing_casts) {
  Draft draft;
  if (!draft_without_casts(u, op, &draft)) return no_match();
  Packing packing = packing_of(u->pool, form_of(u, op));
  MixedList tiles = tiles_of(u, op, &packing);
  MixedEntry *entries = mixed_entries(u, tiles);
  Integers packed = shape_of(u->pool, type_of(u, draft.operands.at[packing.packed]));
  for (uint32_t i = 0; i < packing.tiles.count; i++) {
    int64_t size = packed.at[packed.count - packing.tiles.count + i];
    if (!size || !sizes_may_match(size, entries[i].number)) return no_match();
    if (entries[i].value) entries[i].number = size;
    // Without padding, the verifier refuses a size that it can see leaves a partial tile.
    int64_t plain = shape_of(u->pool, type_of(u, draft.operands.at[packing.plain])).at[packing.tiled.at[i]];
    if (opcode_of(u, op) == OP_LINALG_PACK && !operand_group(u, op, PACK_PADDING).count && plain != DYNAMIC &&
        size != DYNAMIC && plain % size)
      return no_match();
  }
  MixedList known = list_of_entries(u, entries, packing.tiles.count);
  if (opcode_of(u, op) == OP_LINALG_PACK) {
    set_draft_group(u, &draft, PACK_TILES, known.values);
  } else {
    draft.operands.count -= tiles.values.count;
    add_operands(u, &draft, known.values);
  }
  draft.parts.attributes[packing.tiles_slot] = integers_attribute(u->pool, u->pool->i64_type, known.numbers);
  return to_redrafted_op(u, op, &draft, NULL);
}

// pack(unpack(x)) -> x;  unpack(pack(x)) -> x, if nothing is padded or cut off
NATIVE(cancel_packing) {
  Node inner = owner_of(u, operand(u, op, 0)), pack = opcode_of(u, op) == OP_LINALG_PACK ? op : inner;
  Packing a = packing_of(u->pool, form_of(u, op)), b = packing_of(u->pool, form_of(u, inner));
  if (operand_group(u, pack, PACK_PADDING).count || !same_integers(a.tiled, b.tiled) ||
      !same_entries(u, tiles_of(u, op, &a), tiles_of(u, inner, &b)))
    return no_match();
  Integers plain = shape_of(u->pool, operand_type(u, pack, 0));
  for (uint32_t i = 0; i < plain.count; i++)
    if (outer_dimension(&a, i) != outer_dimension(&b, i)) return no_match();
  // A destination of unknown size may take only a part of the last tile.
  bool may_be_smaller = pack == inner && operand(u, op, TENSOR_DESTINATION) != operand(u, pack, 0);
  for (uint32_t i = 0; may_be_smaller && i < a.tiled.count; i++)
    if (plain.at[a.tiled.at[i]] == DYNAMIC && a.tiles.at[i] != 1) return no_match();
  return to_value(operand(u, inner, 0));
}

// pack(x) with padding -> pack(x), if the tiles divide the sizes
NATIVE(drop_idle_padding) {
  Packing packing = packing_of(u->pool, form_of(u, op));
  if (!operand_group(u, op, PACK_PADDING).count) return no_match();
  for (uint32_t i = 0; i < packing.tiled.count; i++) {
    uint32_t dimension = (uint32_t)packing.tiled.at[i];
    int64_t size = shape_of(u->pool, operand_type(u, op, 0)).at[dimension], tile = packing.tiles.at[i];
    int64_t count = shape_of(u->pool, result_type(u, op, 0)).at[outer_dimension(&packing, dimension)];
    if (size == DYNAMIC || tile <= 0 || size % tile || !sizes_may_match(count, size / tile))
      return no_match();
  }
  Draft draft = draft_of(u, op);
  set_draft_group(u, &draft, PACK_PADDING, span(NULL, 0));
  return to_redrafted_op(u, op, &draft, NULL);
}

// unpack(x) into (op(...) into t) -> unpack(x) into t
NATIVE(unpack_into_tied_operand) {
  return with_operand(u, op, TENSOR_DESTINATION, tied_operand(u, operand(u, op, TENSOR_DESTINATION)));
}

// extract_slice(unpack(x) into t) -> unpack(x) into extract_slice(t), if it cuts off only parts of last tiles
NATIVE(unpack_into_slice) {
  if (!has_one_use(u, result(u, op, 0))) return no_match();
  Node slice = user_of(u, first_use_of(u, result(u, op, 0)));
  if (opcode_of(u, slice) != OP_TENSOR_EXTRACT_SLICE || !is_leading_slice(u, slice)) return no_match();
  Packing packing = packing_of(u->pool, form_of(u, op));
  Term type = result_type(u, slice, 0);
  Integers kept = shape_of(u->pool, type), packed = shape_of(u->pool, operand_type(u, op, 0));
  if (kept.count != rank_of(u->pool, result_type(u, op, 0)) || operand_count(u, slice) > 1) return no_match();
  for (uint32_t i = 0; i < kept.count; i++) {
    uint32_t place = place_of_number(packing.tiled, i);
    int64_t tile = place < packing.tiled.count ? packing.tiles.at[place] : 1;
    int64_t whole = static_product(packed.at[outer_dimension(&packing, i)], tile);
    if (whole == DYNAMIC || whole - kept.at[i] >= tile) return no_match();
  }
  TAKE_TURN(u);
  Draft part = slice_draft(u, slice, operand(u, op, TENSOR_DESTINATION), NONE, type), draft = draft_of(u, op);
  draft.operands.at[TENSOR_DESTINATION] = result(u, create_op(u, &part), 0);
  draft.result_types.at[0] = type;
  replace_op_with_op(u, slice, create_op(u, &draft));
  erase_node(u, op);
  return rewritten();
}

// A dimension without tiles has one size in both layouts.
NATIVE(infer_untiled_sizes) {
  Packing packing = packing_of(u->pool, form_of(u, op));
  Term old[] = {operand_type(u, op, packing.plain), operand_type(u, op, packing.packed)};
  Integers plain = shape_of(u->pool, old[0]), packed = shape_of(u->pool, old[1]);
  int64_t *plain_sizes = copy_sizes(&u->scratch, plain), *packed_sizes = copy_sizes(&u->scratch, packed);
  bool has_changed = false;
  for (uint32_t i = 0; i < plain.count; i++) {
    int64_t *outer = &packed_sizes[outer_dimension(&packing, i)];
    if (place_of_number(packing.tiled, i) < packing.tiled.count ||
        (plain.at[i] == DYNAMIC) == (*outer == DYNAMIC))
      continue;
    plain_sizes[i] = *outer = MAXIMUM(plain.at[i], *outer);
    has_changed = true;
  }
  if (!has_changed) return no_match();
  Draft draft = draft_of(u, op);
  Term *types = operand_types_of_draft(u, &draft);
  types[packing.plain] = with_tensor_shape(u->pool, old[0], integers(plain_sizes, plain.count));
  types[packing.packed] = with_tensor_shape(u->pool, old[1], integers(packed_sizes, packed.count));
  draft.result_types.at[0] = types[TENSOR_DESTINATION];
  return to_redrafted_op(u, op, &draft, types);
}
