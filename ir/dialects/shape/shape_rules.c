#include "ir/analysis/branches.h"
#include "ir/base/checked.h"
#include "ir/base/duplicates.h"
#include "ir/match/rewrites.h"
#include "ir/terms/index_tensors.h"

// Constants.

// DYNAMIC if the size is not constant.
PRIMITIVE(int64_t, known_size, Value, value) {
  Node size = defined_by(u, value, OP_SHAPE_CONST_SIZE);
  int64_t number = DYNAMIC;
  if (size) return integer_slot(u, size, 0);
  return type_of(u, value) == u->pool->index_type && constant_integer(u, value, &number) ? number : DYNAMIC;
}

IR_LOCAL bool constant_extents(Unit *u, Value value, IntegerList *extents) {
  Node shape = defined_by(u, value, OP_SHAPE_CONST_SHAPE);
  return listed_indices(u->pool, &u->scratch, shape ? attribute(u, shape, 0) : constant_of(u, value),
                        extents);
}

// The same, or those of a ranked type, some of which may be DYNAMIC.
IR_LOCAL bool known_extents(Unit *u, Value value, IntegerList *extents) {
  Node query = defined_by(u, value, OP_SHAPE_SHAPE_OF);
  if (!query) return constant_extents(u, value, extents);
  Term type = operand_type(u, query, 0);
  integers_extend(&u->scratch, extents, shape_of(u->pool, type));
  return is_ranked(u->pool, type) && !scalable_dimensions(u->pool, type);
}

IR_LOCAL Outcome to_known_size(Unit *u, Node op, int64_t size) {
  Term type = result_type(u, op, 0);
  if (size == DYNAMIC) return no_match();
  return type == u->pool->index_type
             ? to_integer(u, op, size)
             : to_constant_form(
                   constant_form_as(u->pool, OP_SHAPE_CONST_SIZE, index_attribute(u->pool, size), type));
}

// NONE if the type cannot hold them.
IR_LOCAL Term form_of_extents(Unit *u, Term type, Integers extents) {
  int64_t length = is_tensor(u->pool, type) ? element_count(u->pool, type) : DYNAMIC;
  if (extents.count > MOST_LISTED_INDICES || (is_tensor(u->pool, type) && rank_of(u->pool, type) != 1) ||
      (length != DYNAMIC && length != extents.count))
    return NONE;
  return constant_form_as(u->pool, OP_SHAPE_CONST_SHAPE, index_tensor(u->pool, extents), type);
}

IR_LOCAL Outcome to_witness(Unit *u, Node op, bool passes) {
  return to_constant_form(constant_form_as(u->pool, OP_SHAPE_CONST_WITNESS, bool_attribute(u->pool, passes),
                                           result_type(u, op, 0)));
}

IR_LOCAL Outcome to_shape_operands(Unit *u, Description *d, Node op, List operands) {
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  return to_form(u, d, form_with_operands(u, d, &parts, list_span(operands)), list_span(operands));
}

// The op becomes a value, which is cast if it has another type.
IR_LOCAL Outcome to_extent_tensor(Unit *u, Description *d, Node op, Value value) {
  if (described_type(u, d, value) != result_type(u, op, 0))
    value = describe_value_op(u, d, OP_TENSOR_CAST, result_type(u, op, 0), NONE, value, NONE, NONE);
  return to_values(u, d, span(&value, 1));
}

// Sizes and shapes.

NATIVE(fold_shape_arithmetic) {
  int64_t a = primitive_known_size(u, operand(u, op, 0));
  int64_t b = primitive_known_size(u, operand(u, op, operand_count(u, op) - 1));
  if (a == DYNAMIC || b == DYNAMIC) return no_match();
  switch (opcode_of(u, op)) {
  case OP_SHAPE_ADD: return checked_add(a, b, &a) ? to_known_size(u, op, a) : no_match();
  case OP_SHAPE_MUL: return checked_multiply(a, b, &a) ? to_known_size(u, op, a) : no_match();
  case OP_SHAPE_DIV: return b ? to_known_size(u, op, a / b - (a % b && (a < 0) != (b < 0))) : no_match();
  default: return to_known_size(u, op, a);
  }
}

NATIVE(fold_shape_query) {
  IntegerList list = ZEROED;
  Opcode opcode = opcode_of(u, op);
  Term type = operand_type(u, op, 0);
  if (opcode == OP_SHAPE_RANK)
    return known_extents(u, operand(u, op, 0), &list) ? to_known_size(u, op, list.count) : no_match();
  if (opcode == OP_SHAPE_DIM ? scalable_dimensions(u->pool, type)
                             : !constant_extents(u, operand(u, op, 0), &list))
    return no_match();
  Integers extents = opcode == OP_SHAPE_DIM ? shape_of(u->pool, type) : integers_of(list);
  if (opcode != OP_SHAPE_NUM_ELEMENTS) {
    int64_t index = primitive_known_size(u, operand(u, op, 1));
    return (uint64_t)index < extents.count ? to_known_size(u, op, extents.at[index]) : no_match();
  }
  int64_t product = 1;
  for (uint32_t i = 0; i < extents.count; i++)
    if (!checked_multiply(product, extents.at[i], &product)) return no_match();
  return to_known_size(u, op, product);
}

// Any constant operand of a shape.any will do, and the others join all of theirs.
NATIVE(fold_shape_list) {
  IntegerList extents = ZEROED;
  bool is_any = opcode_of(u, op) == OP_SHAPE_ANY, is_known = !is_any;
  for (uint32_t i = 0; i < operand_count(u, op) && is_known != is_any; i++) {
    Value value = operand(u, op, is_any ? operand_count(u, op) - 1 - i : i);
    int64_t size = primitive_known_size(u, value);
    if (size != DYNAMIC) integers_add(&u->scratch, &extents, size);
    is_known = size != DYNAMIC || constant_extents(u, value, &extents);
  }
  return to_constant_form(is_known ? form_of_extents(u, result_type(u, op, 0), integers_of(extents)) : NONE);
}

NATIVE(fold_shape_split) {
  IntegerList extents = ZEROED;
  int64_t at = primitive_known_size(u, operand(u, op, 1));
  if (!constant_extents(u, operand(u, op, 0), &extents)) return no_match();
  if (at < 0) at += extents.count;
  if ((uint64_t)at > extents.count || !extents.count) return no_match();
  Term head = form_of_extents(u, result_type(u, op, 0), integers(extents.at, (uint32_t)at));
  Term tail =
      form_of_extents(u, result_type(u, op, 1), integers(extents.at + at, extents.count - (uint32_t)at));
  if (!head || !tail) return no_match();
  Description d = ZEROED;
  Value first = describe_new_op(u, &d, head, span(NULL, 0));
  Value parts[] = {first, describe_new_op(u, &d, tail, span(NULL, 0))};
  return to_values(u, &d, span(parts, 2));
}

// Gives false unless all operands are constant shapes.
IR_LOCAL bool compare_constant_shapes(Unit *u, Node op, bool *are_equal) {
  IntegerList first = ZEROED;
  *are_equal = true;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    IntegerList extents = ZEROED;
    if (!constant_extents(u, operand(u, op, i), &extents)) return false;
    if (!i) first = extents;
    *are_equal &= same_integers(integers_of(first), integers_of(extents));
  }
  return true;
}

NATIVE(fold_shape_equality) {
  bool are_equal = false;
  return compare_constant_shapes(u, op, &are_equal) ? to_integer(u, op, are_equal) : no_match();
}

NATIVE(shape_of_static_type) {
  Term source = operand_type(u, op, 0), type = result_type(u, op, 0);
  Integers extents = shape_of(u->pool, source);
  if (!is_ranked(u->pool, source) || scalable_dimensions(u->pool, source) ||
      !form_of_extents(u, type, extents))
    return no_match();
  if (!is_tensor(u->pool, type)) return to_constant_form(form_of_extents(u, type, extents));
  Description d = ZEROED;
  Term form = form_of_extents(u, index_tensor_type(u->pool, extents.count), extents);
  return to_extent_tensor(u, &d, op, describe_new_op(u, &d, form, span(NULL, 0)));
}

// Whether a tensor of extents may have one for each dimension of a type.
PRIMITIVE(bool, fits_rank_of, TypeTerm, extents, TypeTerm, type) {
  int64_t length = element_count(u->pool, extents);
  return length == DYNAMIC || !is_ranked(u->pool, type) || length == rank_of(u->pool, type);
}

// Broadcasts.

// Gives false, and leaves `all` alone, unless the two surely broadcast. An unknown extent does so only
// with 1.
IR_LOCAL bool broadcast_extents(Unit *u, IntegerList *all, IntegerList other) {
  IntegerList both = ZEROED;
  for (uint32_t back = MAXIMUM(all->count, other.count); back; back--) {
    int64_t a = back <= all->count ? all->at[all->count - back] : 1;
    int64_t b = back <= other.count ? other.at[other.count - back] : 1;
    if (a != 1 && b != 1 && (a != b || a == DYNAMIC)) return false;
    integers_add(&u->scratch, &both, a == 1 ? b : a);
  }
  *all = both;
  return true;
}

// The constant operands become one.
NATIVE(fold_broadcast_shapes) {
  IntegerList all = ZEROED;
  List rest = ZEROED;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    IntegerList extents = ZEROED;
    if (!constant_extents(u, operand(u, op, i), &extents) || !broadcast_extents(u, &all, extents))
      list_add(&u->scratch, &rest, operand(u, op, i));
  }
  if (!rest.count) return to_constant_form(form_of_extents(u, result_type(u, op, 0), integers_of(all)));
  if (rest.count + 2 > operand_count(u, op)) return no_match();
  Description d = ZEROED;
  Term form = form_of_extents(u, index_tensor_type(u->pool, all.count), integers_of(all));
  list_add(&u->scratch, &rest, describe_new_op(u, &d, form, span(NULL, 0)));
  return to_shape_operands(u, &d, op, rest);
}

// An operand that repeats another goes. For a broadcast or its constraint so does an empty shape, unless it
// is the last, and so does a cast that forgets a rank.
NATIVE(drop_idle_shape_operands) {
  bool is_broadcast =
      opcode_of(u, op) == OP_SHAPE_BROADCAST || opcode_of(u, op) == OP_SHAPE_CSTR_BROADCASTABLE;
  Span operands = operands_of(u, op);
  const uint32_t *firsts = first_equal_columns(&u->scratch, &operands, 1);
  List kept = ZEROED;
  for (uint32_t i = 0; i < operands.count; i++) {
    Value value = operands.at[i];
    IntegerList extents = ZEROED;
    bool is_empty = constant_extents(u, value, &extents)
                        ? !extents.count
                        : is_tensor(u->pool, type_of(u, value)) && !element_count(u->pool, type_of(u, value));
    if (firsts[i] != i || (is_broadcast && is_empty)) continue;
    Node cast = is_broadcast ? defined_by(u, value, OP_TENSOR_CAST) : NONE;
    if (cast && rank_of(u->pool, operand_type(u, cast, 0)) == 1 &&
        element_count(u->pool, type_of(u, value)) == DYNAMIC)
      value = operand(u, cast, 0);
    list_add(&u->scratch, &kept, value);
  }
  if (!kept.count && operands.count) list_add(&u->scratch, &kept, *operands.at);
  Description d = ZEROED;
  bool is_too_few = kept.count < 2 && opcode_of(u, op) == OP_SHAPE_CSTR_BROADCASTABLE;
  if (is_too_few) return to_witness(u, op, true);
  return same_span(list_span(kept), operands) ? no_match() : to_shape_operands(u, &d, op, kept);
}

NATIVE(refine_broadcast_rank) {
  Term type = result_type(u, op, 0);
  int64_t rank = 0;
  if (!is_tensor(u->pool, type) || element_count(u->pool, type) != DYNAMIC) return no_match();
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    Term own = operand_type(u, op, i);
    if (!is_tensor(u->pool, own) || element_count(u->pool, own) == DYNAMIC) return no_match();
    rank = MAXIMUM(rank, element_count(u->pool, own));
  }
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  type = index_tensor_type(u->pool, rank);
  parts.result_types = span(&type, 1);
  Description d = ZEROED;
  Value refined = describe_new_op(u, &d, intern_form(u->pool, &u->scratch, &parts), operands_of(u, op));
  return to_extent_tensor(u, &d, op, refined);
}

// Witnesses. A constraint that fails stays, since it has the message.

NATIVE(pass_shape_requirement) {
  int64_t holds = 0;
  return constant_integer(u, operand(u, op, 0), &holds) && holds ? to_witness(u, op, true) : no_match();
}

NATIVE(fold_shape_constraint) {
  bool holds = true;
  for (uint32_t i = 1; i < operand_count(u, op); i++) holds &= operand(u, op, i) == operand(u, op, 0);
  if (holds) return to_witness(u, op, true);
  if (opcode_of(u, op) == OP_SHAPE_CSTR_EQ)
    return compare_constant_shapes(u, op, &holds) && holds ? to_witness(u, op, true) : no_match();
  IntegerList all = ZEROED;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    IntegerList extents = ZEROED;
    if (!known_extents(u, operand(u, op, i), &extents) || !broadcast_extents(u, &all, extents))
      return no_match();
  }
  return to_witness(u, op, true);
}

NATIVE(fold_constant_witnesses) {
  List open = ZEROED;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    Node constant = defined_by(u, operand(u, op, i), OP_SHAPE_CONST_WITNESS);
    if (!constant) list_add(&u->scratch, &open, operand(u, op, i));
    if (constant && !integer_slot(u, constant, 0)) return to_witness(u, op, false);
  }
  if (!open.count) return to_witness(u, op, true);
  Description d = ZEROED;
  return open.count < operand_count(u, op) ? to_shape_operands(u, &d, op, open) : no_match();
}

NATIVE(flatten_witnesses) {
  List all = ZEROED;
  for (uint32_t i = 0; i < operand_count(u, op); i++) {
    Node inner = defined_by(u, operand(u, op, i), OP_SHAPE_ASSUMING_ALL);
    list_extend(&u->scratch, &all, inner ? operands_of(u, inner) : subspan(operands_of(u, op), i, 1));
  }
  Description d = ZEROED;
  return same_span(list_span(all), operands_of(u, op)) ? no_match() : to_shape_operands(u, &d, op, all);
}

// NONE unless the body is one block that yields the op's results, which a lenient row does not check.
IR_LOCAL Node assuming_yield(Unit *u, Node op) {
  Node body = entry_block(u, op, 0), yield = body ? last_child_of(u, body) : NONE;
  return yield && !next_of(u, body) && !result_count(u, body) &&
                 opcode_of(u, yield) == OP_SHAPE_ASSUMING_YIELD &&
                 same_span(form_operand_types(form_of(u, yield)), result_types(u, op))
             ? yield
             : NONE;
}

NATIVE(inline_assuming) {
  Node witness = defined_by(u, operand(u, op, 0), OP_SHAPE_CONST_WITNESS);
  return witness && integer_slot(u, witness, 0) && assuming_yield(u, op)
             ? to_body(u, entry_block(u, op, 0), span(NULL, 0))
             : no_match();
}

NATIVE(drop_unused_assuming_results) {
  Node yield = assuming_yield(u, op);
  bool *is_unused = NEW_ARRAY(&u->scratch, bool, result_count(u, op)), has_unused = false;
  for (uint32_t i = 0; i < result_count(u, op); i++)
    has_unused |= is_unused[i] = !is_used(u, result(u, op, i));
  if (!yield || !has_unused) return no_match();
  TAKE_TURN(u);
  Draft shorter = draft_of(u, yield);
  shorter.operands = list_copy(&u->scratch, without_marked(u, operands_of(u, yield), is_unused));
  update_op(u, yield, &shorter);
  erase_results(u, op, is_unused);
  return rewritten();
}
