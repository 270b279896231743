// The sizes of tensors: questions about them, and ops that come to know more of them.
#include "ir/dialects/memref/windows.h"
#include "ir/dialects/tensor/casts.h"

// The number of dynamic sizes before the one that tensor.dim asks for; DYNAMIC if its source lacks that one.
IR_LOCAL int64_t asked_size(const Unit *u, Node dim, int64_t *size) {
  Integers shape = shape_of(u->pool, operand_type(u, dim, 0));
  int64_t index = 0;
  if (!constant_integer(u, operand(u, dim, 1), &index) || index < 0 || index >= shape.count) return DYNAMIC;
  *size = shape.at[index];
  return dynamic_count(integers(shape.at, (uint32_t)index));
}

// dim(x : tensor<4 x ?>, 0) -> 4;  dim(extract_slice(x)[o][n][s], 0) -> n;  dim(cast(x), i) -> dim(x, i)
NATIVE(fold_tensor_dim) {
  int64_t size = 0, place = asked_size(u, op, &size);
  if (place == DYNAMIC) return no_match();
  if (size != DYNAMIC) return to_integer(u, op, size);
  Node maker = defining_op(u, operand(u, op, 0));
  if (opcode_of(u, maker) == OP_TENSOR_GENERATE) return to_value(operand(u, maker, (uint32_t)place));
  if (opcode_of(u, maker) == OP_TENSOR_EXTRACT_SLICE &&
      rank_of(u->pool, operand_type(u, maker, 0)) == rank_of(u->pool, result_type(u, maker, 0)))
    return to_value(operand_group(u, maker, WINDOW_SIZES).at[place]);
  return with_operand(u, op, 0, forgetful_tensor_source(u, operand(u, op, 0)));
}

// dim(empty(n) : tensor<4 x ?>, 1) -> n;  dim(alloc_tensor copy(x), i) -> dim(x, i)
NATIVE(read_allocated_size) {
  int64_t size = 0, place = asked_size(u, op, &size);
  if (place == DYNAMIC || size != DYNAMIC) return no_match();
  Node maker = owner_of(u, operand(u, op, 0));
  bool copies = opcode_of(u, maker) != OP_TENSOR_EMPTY && operand_group(u, maker, ALLOC_TENSOR_COPY).count;
  return copies ? with_operand(u, op, 0, operand(u, maker, 0)) : to_value(operand(u, maker, (uint32_t)place));
}

// dim(op(...) into x, i) -> dim(x, i)
NATIVE(ask_tied_operand) {
  Value first = NONE;
  for (Value tied = tied_operand(u, operand(u, op, 0)); tied; tied = tied_operand(u, tied)) first = tied;
  return with_operand(u, op, 0, first);
}

// empty(4) : tensor<?> -> cast(empty() : tensor<4>), and likewise tensor.generate and alloc_tensor
NATIVE(absorb_tensor_sizes) {
  Term type = result_type(u, op, 0);
  bool has_groups = opcode_of(u, op) == OP_BUFFERIZATION_ALLOC_TENSOR;
  MixedList sizes = mixed_list(shape_of(u->pool, type),
                               has_groups ? operand_group(u, op, ALLOC_TENSOR_SIZES) : operands_of(u, op));
  if (!absorb_constants(u, &sizes, 0)) return no_match();
  Draft draft = draft_of(u, op);
  draft.parts.extra = NONE;
  if (has_groups)
    set_draft_group(u, &draft, ALLOC_TENSOR_SIZES, sizes.values);
  else
    draft.operands = list_copy(&u->scratch, sizes.values);
  draft.result_types.at[0] = with_tensor_shape(u->pool, type, sizes.numbers);
  return to_redrafted_op(u, op, &draft, NULL);
}

// cast(empty(n)) : tensor<4> -> empty();  cast(extract_slice(x)[o][n][s]) : tensor<4> ->
// extract_slice(x)[o][4][s]
NATIVE(move_cast_into_sizes) {
  Node maker = owner_of(u, operand(u, op, 0));
  Term from = operand_type(u, op, 0), to = result_type(u, op, 0);
  Draft draft = draft_of(u, maker);
  draft.parts.extra = NONE;
  draft.result_types.at[0] = to;
  if (opcode_of(u, maker) == OP_TENSOR_EMPTY) {
    MixedList sizes = mixed_list(shape_of(u->pool, from), operands_of(u, maker));
    draft.operands = list_copy(&u->scratch, refined_sizes(u, sizes, from, to).values);
  } else {
    MixedList sizes = refined_sizes(u, mixed_group(u, maker, WINDOW_SIZES, WINDOW_SIZES), from, to);
    set_mixed_group(u, &draft, WINDOW_SIZES, WINDOW_SIZES, sizes);
    if (!window_may_fit(window_of_draft(u->pool, &draft), shape_of(u->pool, operand_type(u, maker, 0))))
      return no_match();
  }
  return to_redrafted_op(u, op, &draft, NULL);
}

// concat(a : <? x 4>, b : <? x ?>) : <? x ?> -> cast(concat(a, cast(b) : <? x 4>) : <? x 4>)
NATIVE(infer_concatenated_shapes) {
  Pool *pool = u->pool;
  Span inputs = form_operand_types(form_of(u, op));
  int64_t axis = integer_slot(u, op, 0);
  Integers whole = concatenated_shape(pool, &u->scratch, inputs, axis);
  int64_t *part = copy_sizes(&u->scratch, whole);
  Term *types = NEW_ARRAY(&u->scratch, Term, inputs.count), old = result_type(u, op, 0);
  for (uint32_t i = 0; i < inputs.count; i++) {
    part[axis] = shape_of(pool, inputs.at[i]).at[axis];
    types[i] = with_tensor_shape(pool, inputs.at[i], integers(part, whole.count));
  }
  // The result keeps the sizes that only it knows.
  for (uint32_t i = 0; i < whole.count; i++) part[i] = MAXIMUM(whole.at[i], shape_of(pool, old).at[i]);
  Term type = with_tensor_shape(pool, old, integers(part, whole.count));
  if ((type == old && same_span(span(types, inputs.count), inputs)) || !shapes_may_match(pool, type, old))
    return no_match();
  Draft draft = draft_of(u, op);
  draft.result_types.at[0] = type;
  if (type != old) draft.parts.extra = NONE;
  return to_redrafted_op(u, op, &draft, types);
}

// reshape(x : T, [dim(x, 0), 4]) : T -> x
NATIVE(fold_reshape_to_own_shape) {
  Value source = operand(u, op, 0);
  Integers shape = shape_of(u->pool, type_of(u, source));
  if (!is_ranked(u->pool, type_of(u, source))) return no_match();
  if (shape.count <= 1) return to_value(source);
  Node sizes = defined_by(u, operand(u, op, 1), OP_TENSOR_FROM_ELEMENTS);
  for (uint32_t i = 0; sizes && i < shape.count; i++) {
    int64_t number = 0;
    Node dim = defined_by(u, operand(u, sizes, i), OP_TENSOR_DIM);
    if (dim ? operand(u, dim, 0) != source || !constant_integer(u, operand(u, dim, 1), &number) || number != i
            : !constant_integer(u, operand(u, sizes, i), &number) || number != shape.at[i] || number < 0)
      return no_match();
  }
  return to_value(sizes ? source : NONE);
}

NATIVE(fold_reshaped_constant) {
  Term dense = constant_of(u, operand(u, op, 0)), type = result_type(u, op, 0);
  int64_t count = element_count(u->pool, type);
  if (kind_of(u->pool, dense) != ATTRIBUTE_DENSE || count == DYNAMIC) return no_match();
  return to_constant(u, op,
                     dense_from_bytes(u->pool, type, term_data(u->pool, dense),
                                      is_splat(u->pool, dense) ? 1 : (size_t)count));
}
