// Loops that carry tensors.
#include "ir/dialects/tensor/slices.h"
#include "ir/graph/slots/control.h"

// Bounds the proof that a loop keeps the sizes of a tensor.
enum { MOST_TRACED_TENSORS = 512 };

IR_LOCAL void trace_tensor(Unit *u, List *traced, Value value) {
  for (uint32_t i = 0; i < traced->count; i++)
    if (traced->at[i] == value) return;
  list_add(&u->scratch, traced, value);
}

// Adds the values whose sizes a value is sure to have. False if that is not known.
IR_LOCAL bool trace_tensor_sources(Unit *u, List *traced, Value value) {
  Node owner = owner_of(u, value), op = is_op(u, owner) ? owner : parent_of(u, parent_of(u, owner));
  Opcode opcode = opcode_of(u, op);
  Value source = opcode == OP_TENSOR_CAST ? operand(u, op, 0) : tied_operand(u, value);
  if (source) trace_tensor(u, traced, source);
  if (source || (opcode != OP_SCF_FOR && opcode != OP_SCF_IF && opcode != OP_VECTOR_MASK)) return source;
  uint32_t place = result_index(u, value) - (op != owner);
  if (opcode == OP_SCF_FOR) trace_tensor(u, traced, operand(u, op, LOOP_INITS + place));
  FOR_CHILDREN (u, region, op)
    trace_tensor(u, traced, operand(u, last_child_of(u, first_child_of(u, region)), place));
  return true;
}

// Whether what an scf.for yields at one place has the sizes of `type`, provided that what it received had.
IR_LOCAL bool keeps_carried_sizes(Unit *u, Node body, uint32_t place, Term type) {
  List traced = ZEROED;
  trace_tensor(u, &traced, result(u, body, 1 + place));
  trace_tensor(u, &traced, operand(u, last_child_of(u, body), place));
  for (uint32_t i = 1; i < traced.count; i++) {
    Value value = traced.at[i];
    if (is_as_static_as(u->pool, type_of(u, value), type)) continue;
    if (i == MOST_TRACED_TENSORS || owner_of(u, value) == body || !trace_tensor_sources(u, &traced, value))
      return false;
  }
  return true;
}

// Gives a loop the inits of a draft, whose types may know more sizes. Casts lead back to the old types.
IR_LOCAL Outcome retype_carried_tensors(Unit *u, Node op, Draft *draft) {
  TAKE_TURN(u);
  Span types = list_span(draft->result_types);
  Node loop = redraft_op(u, op, draft, NULL), old = entry_block(u, loop, 0), last = last_child_of(u, old);
  uint32_t indices = result_count(u, old) - types.count;
  List argument_types = list_copy(&u->scratch, subspan(result_types(u, old), 0, indices));
  list_extend(&u->scratch, &argument_types, types);
  Node body = create_block(u, parent_of(u, old), old, list_span(argument_types));
  List arguments = list_copy(&u->scratch, results_of(u, body));
  if (opcode_of(u, last) == OP_SCF_IN_PARALLEL)
    FOR_CHILDREN (u, insertion, entry_block(u, last, 0))
      set_operand(u, insertion, TENSOR_DESTINATION,
                  arguments.at[result_index(u, operand(u, insertion, TENSOR_DESTINATION))]);
  insert_at_end(u, body);
  for (uint32_t i = indices; i < arguments.count; i++)
    arguments.at[i] = cast_tensor(u, arguments.at[i], result_type(u, old, i));
  inline_block(u, old, list_span(arguments));
  insert_before(u, last);
  for (uint32_t i = 0; i < operand_count(u, last); i++)
    if (operand_type(u, last, i) != types.at[i])
      set_operand(u, last, i, cast_tensor(u, operand(u, last, i), types.at[i]));
  return rewritten();
}

// for iter_args(cast(x)) -> cast(for iter_args(x)), if no trip changes the sizes
NATIVE(move_cast_past_for) {
  if (!result_count(u, op)) return no_match_for_form();
  for (uint32_t i = 0; i < result_count(u, op); i++) {
    Value source = forgetful_tensor_source(u, operand(u, op, LOOP_INITS + i));
    if (!source || type_of(u, source) == result_type(u, op, i) ||
        !keeps_carried_sizes(u, entry_block(u, op, 0), i, type_of(u, source)))
      continue;
    Draft draft = draft_of(u, op);
    draft.operands.at[LOOP_INITS + i] = source;
    draft.result_types.at[i] = type_of(u, source);
    return retype_carried_tensors(u, op, &draft);
  }
  return no_match();
}

// Whether all that an scf.forall does in its terminator is to insert slices into its shared outputs.
IR_LOCAL bool only_inserts_slices(Unit *u, Node op) {
  Node body = entry_block(u, op, 0);
  FOR_CHILDREN (u, insertion, entry_block(u, last_child_of(u, body), 0))
    if (opcode_of(u, insertion) != OP_TENSOR_PARALLEL_INSERT_SLICE ||
        owner_of(u, operand(u, insertion, TENSOR_DESTINATION)) != body)
      return false;
  return true;
}

// forall shared_outs(cast(x)) -> cast(forall shared_outs(x))
NATIVE(move_cast_past_forall) {
  Draft draft;
  if (!draft_without_casts(u, op, &draft) || !only_inserts_slices(u, op)) return no_match();
  Node body = entry_block(u, op, 0);
  uint32_t indices = result_count(u, body) - result_count(u, op);
  FOR_CHILDREN (u, insertion, entry_block(u, last_child_of(u, body), 0)) {
    Draft slice = draft_of(u, insertion);
    Term whole = draft.result_types.at[result_index(u, operand(u, insertion, TENSOR_DESTINATION)) - indices];
    if (!window_may_fit(window_of_draft(u->pool, &slice), shape_of(u->pool, whole))) return no_match();
  }
  draft.parts.extra = NONE;
  return retype_carried_tensors(u, op, &draft);
}

// forall (i) in (1) shared_outs(o = t) {body; parallel_insert_slice x into o} -> body; insert_slice x into t
NATIVE(inline_sole_tile) {
  Integers lower = integers_slot(u, op, FORALL_LISTS + LOOP_LOWER);
  if (!result_count(u, op) || operand_count(u, op) > result_count(u, op) ||
      term_children(u->pool, attribute(u, op, FORALL_MAPPING)).count)
    return no_match();
  for (uint32_t i = 0; i < lower.count; i++) {
    int64_t upper = integers_slot(u, op, FORALL_LISTS + LOOP_UPPER).at[i];
    int64_t second = static_sum(lower.at[i], integers_slot(u, op, FORALL_LISTS + LOOP_STEP).at[i]);
    if (upper <= lower.at[i] || second == DYNAMIC || second < upper) return no_match();
  }
  if (!only_inserts_slices(u, op)) return no_match();
  TAKE_TURN(u);
  Node body = entry_block(u, op, 0), last = last_child_of(u, body);
  List values = ZEROED, places = ZEROED;
  for (uint32_t i = 0; i < lower.count; i++)
    list_add(&u->scratch, &values, create_integer(u, u->pool->index_type, lower.at[i]));
  list_extend(&u->scratch, &values, operands_of(u, op));
  FOR_CHILDREN (u, insertion, entry_block(u, last, 0))
    list_add(&u->scratch, &places, result_index(u, operand(u, insertion, TENSOR_DESTINATION)));
  inline_block(u, body, list_span(values));
  FOR_CHILDREN (u, insertion, entry_block(u, last, 0)) {
    Value *output = &values.at[*places.at++];
    Draft draft = slice_draft(u, insertion, operand(u, insertion, 0), *output, type_of(u, *output));
    *output = result(u, create_op(u, &draft), 0);
  }
  erase_node(u, last);
  replace_op(u, op, span_from(list_span(values), lower.count));
  return rewritten();
}
