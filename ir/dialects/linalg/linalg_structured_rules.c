// The rules for all structured ops, and those for the ones that only move elements.
#include "ir/dialects/linalg/structured.h"
#include "ir/dialects/memref/casts.h"

// op(memref.cast(x)) -> op(x), but not for the ops that demand equal shapes of their operands
NATIVE(fold_structured_memref_casts) {
  if (opcode_of(u, op) >= OP_LINALG_MAP && opcode_of(u, op) <= OP_LINALG_BROADCAST) return no_match();
  for (uint32_t i = 0; !result_count(u, op) && i < operand_count(u, op); i++) {
    if (!ranked_cast_source(u, operand(u, op, i))) continue;
    Draft draft = draft_of(u, op);
    draft.operands.at[i] = ranked_cast_source(u, operand(u, op, i));
    if (passes_checks(u, &draft, NULL)) return fold_memref_cast(u, op, i);
  }
  return no_match();
}

NATIVE(erase_empty_structured_op) {
  if (result_count(u, op)) return no_match();
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    Term type = operand_type(u, op, i);
    if (!is_memref(u->pool, type) || !has_empty_dimension(u->pool, type)) continue;
    Description d = ZEROED;
    return to_values(u, &d, span(NULL, 0));
  }
  return no_match();
}

// Whether each dimension of each operand has a loop to itself.
IR_LOCAL bool has_only_plain_loops(StructuredLoops loops, uint32_t operands) {
  for (uint32_t i = 0; loops.of_operand && i < operands; i++)
    if (!are_distinct_dimensions(loops.of_operand[i], loops.count)) return false;
  return loops.of_operand;
}

// op(a : tensor<4>) into b : tensor<?> -> cast(op(a) into cast(b) : tensor<4>)
NATIVE(infer_static_operands) {
  Pool *pool = u->pool;
  Span old = form_operand_types(form_of(u, op));
  bool is_dynamic = false;
  for (uint32_t i = 0; i < old.count; i++) {
    if (is_memref(pool, old.at[i])) return no_match();
    is_dynamic |= dynamic_count(shape_of(pool, old.at[i])) > 0;
  }
  if (!is_dynamic) return no_match();
  StructuredLoops loops = structured_loops(pool, &u->scratch, form_of(u, op));
  if (!has_only_plain_loops(loops, old.count)) return no_match();
  int64_t *known = NEW_ARRAY(&u->scratch, int64_t, loops.count);
  for (uint32_t loop = 0; loop < loops.count; loop++) known[loop] = DYNAMIC;
  for (uint32_t i = 0; i < old.count; i++)
    for (uint32_t j = 0; j < loops.of_operand[i].count; j++) {
      int64_t *size = &known[loops.of_operand[i].at[j]], own = shape_of(pool, old.at[i]).at[j];
      if (!sizes_may_match(*size, own)) return no_match();
      *size = MAXIMUM(*size, own);
    }
  List types = list_copy(&u->scratch, old);
  for (uint32_t i = 0; i < old.count; i++) {
    Integers shape = looped_shape(pool, old.at[i]);
    int64_t *sizes = NEW_ARRAY(&u->scratch, int64_t, shape.count);
    for (uint32_t j = 0; j < shape.count; j++) sizes[j] = known[loops.of_operand[i].at[j]];
    if (!same_integers(shape, integers(sizes, shape.count)))
      types.at[i] = with_tensor_shape(pool, old.at[i], integers(sizes, shape.count));
  }
  if (same_span(list_span(types), old)) return no_match();
  Draft draft = draft_of(u, op);
  draft.result_types = list_copy(&u->scratch, span_from(list_span(types), old.count - result_count(u, op)));
  return to_redrafted_op(u, op, &draft, types.at);
}

// cast(op(...) into x) : T -> op(...) into cast(x) : T, if the cast runs whenever the op does
NATIVE(move_cast_into_structured_op) {
  Value value = operand(u, op, 0);
  Node maker = defining_op(u, value);
  Term type = result_type(u, op, 0);
  if (!is_structured_op(opcode_of(u, maker)) || parent_of(u, maker) != parent_of(u, op) ||
      type == type_of(u, value))
    return no_match();
  Draft draft = draft_of(u, maker);
  Term *types = operand_types_of_draft(u, &draft);
  uint32_t index = result_index(u, value);
  types[draft.operands.count - draft.result_types.count + index] = draft.result_types.at[index] = type;
  if (!passes_checks(u, &draft, types)) return no_match();
  TAKE_TURN(u);
  Value made = result(u, redraft_op(u, maker, &draft, types), index);
  replace_op(u, op, span(&made, 1));
  return rewritten();
}

IR_LOCAL bool can_stand_for_result(const Pool *pool, Term type, Term wanted) {
  return is_ranked_tensor(pool, type) && same_span(term_children(pool, type), term_children(pool, wanted)) &&
         shapes_may_match(pool, type, wanted);
}

// generic(x) into y {yield x} -> x, if all operands have one map, and that reaches every element
NATIVE(forward_identity_operands) {
  Span maps = term_children(u->pool, attribute(u, op, INDEXING_MAPS));
  for (uint32_t i = 1; i < maps.count; i++)
    if (maps.at[i] != maps.at[0]) return no_match();
  Node body = entry_block(u, op, 0), yield = first_child_of(u, body);
  if (opcode_of(u, yield) != OP_LINALG_YIELD || !operand_count(u, yield) ||
      !has_only_plain_loops(structured_loops(u->pool, &u->scratch, form_of(u, op)), 1))
    return no_match();
  Description d = ZEROED;
  List values = ZEROED;
  for (uint32_t i = 0; i < operand_count(u, yield); i++) {
    if (owner_of(u, operand(u, yield, i)) != body) return no_match();
    Value source = operand(u, op, result_index(u, operand(u, yield, i)));
    if (!result_count(u, op)) {
      if (maps.count != 2 || source != operand(u, op, 0) || source != operand(u, op, 1)) return no_match();
      continue;
    }
    if (!can_stand_for_result(u->pool, type_of(u, source), result_type(u, op, i))) return no_match();
    list_add(&u->scratch, &values, describe_tensor_cast(u, &d, source, result_type(u, op, i)));
  }
  return to_values(u, &d, list_span(values));
}

NATIVE(fold_single_trip_index) {
  const Form *owner = form_of(u, enclosing_op(u, op));
  if (!is_structured_op(owner->opcode)) return no_match();
  uses_context(u);
  StructuredLoops loops = structured_loops(u->pool, &u->scratch, owner);
  int64_t loop = integer_slot(u, op, 0);
  return loop >= 0 && first_size_of_loop(u->pool, owner, loops, loop) == 1 ? to_integer(u, op, 0)
                                                                           : no_match();
}

// For an op that copies each element to the same place.
NATIVE(drop_self_copy) {
  if (result_count(u, op) == 1) return to_tensor_cast(u, op, operand(u, op, 0));
  Description d = ZEROED;
  return !result_count(u, op) && operand(u, op, 0) == operand(u, op, 1) ? to_values(u, &d, span(NULL, 0))
                                                                        : no_match();
}

NATIVE(fold_identity_transpose) {
  Integers order = integers_slot(u, op, STRUCTURED_DIMENSIONS);
  for (uint32_t i = 0; i < order.count; i++)
    if (order.at[i] != i) return no_match();
  return result_count(u, op) && operand_type(u, op, 0) == result_type(u, op, 0) ? to_value(operand(u, op, 0))
                                                                                : no_match();
}

// A linalg.transpose or broadcast.
IR_LOCAL Draft relayout_draft(Unit *u, Opcode opcode, Value input, Value init, IntegerList dimensions) {
  Draft draft = structured_draft(u, opcode, input, init);
  draft.parts.attributes[STRUCTURED_DIMENSIONS] =
      integers_attribute(u->pool, u->pool->i64_type, integers_of(dimensions));
  return draft;
}

// transpose(transpose(x, p), q) -> transpose(x, p after q)
NATIVE(compose_transposes) {
  Node inner = owner_of(u, operand(u, op, 0));
  Integers first = integers_slot(u, inner, STRUCTURED_DIMENSIONS),
           second = integers_slot(u, op, STRUCTURED_DIMENSIONS);
  IntegerList both = ZEROED;
  for (uint32_t i = 0; i < second.count; i++) integers_add(&u->scratch, &both, first.at[second.at[i]]);
  Draft draft = relayout_draft(u, OP_LINALG_TRANSPOSE, operand(u, inner, 0), operand(u, op, 1), both);
  return to_new_structured_op(u, op, &draft);
}

// The dimension of a broadcast's input that becomes this one of its result.
IR_LOCAL int64_t unbroadcast_dimension(Integers added, int64_t dimension) {
  int64_t before = 0;
  for (uint32_t i = 0; i < added.count; i++) before += added.at[i] < dimension;
  return dimension - before;
}

// broadcast(broadcast(x)) -> broadcast(x)
NATIVE(compose_broadcasts) {
  Node inner = owner_of(u, operand(u, op, 0));
  Integers first = integers_slot(u, inner, STRUCTURED_DIMENSIONS),
           second = integers_slot(u, op, STRUCTURED_DIMENSIONS);
  IntegerList both = ZEROED;
  for (uint32_t i = 0; i < rank_of(u->pool, operand_type(u, op, 1)); i++)
    if (place_of_number(second, i) < second.count ||
        place_of_number(first, unbroadcast_dimension(second, i)) < first.count)
      integers_add(&u->scratch, &both, i);
  Draft draft = relayout_draft(u, OP_LINALG_BROADCAST, operand(u, inner, 0), operand(u, op, 1), both);
  return to_new_structured_op(u, op, &draft);
}

// transpose(broadcast(x)) -> broadcast(transpose(x)), which moves fewer elements
NATIVE(transpose_before_broadcast) {
  if (!result_count(u, op) || !has_one_use(u, operand(u, op, 0))) return no_match();
  TAKE_TURN(u);
  Node broadcast = owner_of(u, operand(u, op, 0));
  Value input = operand(u, broadcast, 0);
  Integers added = integers_slot(u, broadcast, STRUCTURED_DIMENSIONS),
           order = integers_slot(u, op, STRUCTURED_DIMENSIONS);
  IntegerList new_added = ZEROED, new_order = ZEROED;
  for (uint32_t i = 0; i < added.count; i++)
    integers_add(&u->scratch, &new_added, place_of_number(order, added.at[i]));
  const MixedEntry *sizes = tensor_sizes(u, input);
  MixedEntry *permuted = NEW_ARRAY(&u->scratch, MixedEntry, order.count);
  for (uint32_t i = 0; i < order.count; i++) {
    if (place_of_number(added, order.at[i]) < added.count) continue;
    permuted[new_order.count] = sizes[unbroadcast_dimension(added, order.at[i])];
    integers_add(&u->scratch, &new_order, unbroadcast_dimension(added, order.at[i]));
  }
  Value init = create_empty_tensor(u, type_of(u, input), list_of_entries(u, permuted, new_order.count));
  Draft draft = relayout_draft(u, OP_LINALG_TRANSPOSE, input, init, new_order);
  draft = relayout_draft(u, OP_LINALG_BROADCAST, result(u, create_op(u, &draft), 0), operand(u, op, 1),
                         new_added);
  return to_new_structured_op(u, op, &draft);
}
