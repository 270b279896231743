#include "ir/dialects/tensor/sizes.h"

#include "ir/graph/constants.h"
#include "ir/terms/affine_map.h"

IR_FUNCTION MixedEntry tensor_size(Unit *u, Value tensor, uint32_t dimension) {
  MixedEntry size = {shape_of(u->pool, type_of(u, tensor)).at[dimension], NONE};
  Term index = u->pool->index_type;
  if (size.number == DYNAMIC)
    size.value =
        create_value(u, OP_TENSOR_DIM, index, NONE, tensor, create_integer(u, index, dimension), NONE);
  return size;
}

IR_FUNCTION MixedEntry *tensor_sizes(Unit *u, Value tensor) {
  uint32_t rank = rank_of(u->pool, type_of(u, tensor));
  MixedEntry *sizes = NEW_ARRAY(&u->scratch, MixedEntry, rank);
  for (uint32_t i = 0; i < rank; i++) sizes[i] = tensor_size(u, tensor, i);
  return sizes;
}

IR_FUNCTION MixedEntry sum_of_entries(Unit *u, const MixedEntry *entries, uint32_t count, bool as_symbols) {
  Draft draft = new_draft(OP_AFFINE_APPLY);
  Expression sum = affine_constant(&u->scratch, 0);
  for (uint32_t i = 0; i < count; i++) {
    bool is_number = entries[i].number != DYNAMIC;
    AffineKind kind = is_number ? AFFINE_CONSTANT : as_symbols ? AFFINE_SYMBOL : AFFINE_DIMENSION;
    sum = affine_add(&u->scratch, sum,
                     affine_leaf(&u->scratch, kind, is_number ? entries[i].number : draft.operands.count));
    if (!is_number) add_operand(u, &draft, entries[i].value);
  }
  MixedEntry total = {sum->value, NONE};
  if (is_affine_constant(sum) && sum->value != DYNAMIC) return total;
  uint32_t inputs = draft.operands.count;
  AffineMap map = new_map(as_symbols ? 0 : inputs, as_symbols ? inputs : 0, &sum, 1);
  draft.parts.attributes[0] = intern_map(u->pool, &u->scratch, &map);
  add_result(u, &draft, u->pool->index_type);
  total.number = DYNAMIC;
  total.value = result(u, create_op(u, &draft), 0);
  return total;
}

IR_FUNCTION Value create_empty_tensor(Unit *u, Term like, MixedList sizes) {
  Draft draft = new_draft(OP_TENSOR_EMPTY);
  add_operands(u, &draft, sizes.values);
  add_result(u, &draft, with_tensor_shape(u->pool, like, sizes.numbers));
  return result(u, create_op(u, &draft), 0);
}
