// Constants, addresses and the members of aggregates.
#include "ir/graph/slots/llvm.h"
#include "ir/match/literals.h"
#include "ir/match/rewrites.h"

enum { LONGEST_INSERT_CHAIN = 4096 };

// The value of a scalar integer constant, in its own type. The attribute of `llvm.mlir.constant(1 : index) :
// i64` has another, from which it is sign-extended or truncated.
PRIMITIVE(AttributeTerm, llvm_integer, Value, value) {
  Term type = type_of(u, value), given = constant_of(u, value);
  if (!is_integer(u->pool, type)) return NONE;
  if (given) return kind_of(u->pool, given) == ATTRIBUTE_INTEGER ? given : NONE;
  if (defined_by(u, value, OP_LLVM_MLIR_ZERO)) return integer_attribute(u->pool, &u->scratch, type, 0);
  Node constant = defined_by(u, value, OP_LLVM_MLIR_CONSTANT);
  int64_t number = 0;
  if (!constant || !small_integer(u->pool, given = attribute(u, constant, 0), &number)) return NONE;
  // Releases differ on how they extend an attribute that is unsigned or boolean.
  if (number != number_in_slot(u->pool, given)) return NONE;
  return integer_attribute(u->pool, &u->scratch, type, number);
}

IR_LOCAL bool is_gep_constant(Unit *u, Value index, int64_t *number) {
  return has_trait(u, owner_of(u, index), CONSTANT) &&
         small_integer(u->pool, primitive_llvm_integer(u, index), number) &&
         *number == sign_extend((uint64_t)*number, GEP_CONSTANT_BITS);
}

// Types that are spelled in different ways may be equal, so the reader cannot refuse every mismatch.
IR_LOCAL Outcome to_value_if_typed_alike(Unit *u, Node op, Value value) {
  return may_be_same_type(u->pool, type_of(u, value), result_type(u, op, 0)) ? to_value(value) : no_match();
}

// getelementptr p[0] -> p
NATIVE(llvm_offset_of_zero) {
  Integers indices = integers_slot(u, op, GEP_INDICES);
  if (indices.count != 1 || operand_type(u, op, 0) != result_type(u, op, 0)) return no_match();
  int64_t index = *indices.at;
  if (index == GEP_DYNAMIC && !is_gep_constant(u, operand(u, op, 1), &index)) return no_match();
  return index ? no_match() : to_value_if_typed_alike(u, op, operand(u, op, 0));
}

// getelementptr p[%c3] -> getelementptr p[3]
NATIVE(llvm_absorb_indices) {
  Span old = operands_of(u, op);
  uint32_t next = 1;
  int64_t number = 0;
  while (next < old.count && !is_gep_constant(u, old.at[next], &number)) next++;
  if (next == old.count) return no_match();
  IntegerList indices = ZEROED;
  List operands = list_copy(&u->scratch, subspan(old, 0, next = 1));
  for (uint32_t i = 0; i < integers_slot(u, op, GEP_INDICES).count; i++) {
    int64_t index = integers_slot(u, op, GEP_INDICES).at[i];
    if (index == GEP_DYNAMIC && is_gep_constant(u, old.at[next++], &number))
      index = number;
    else if (index == GEP_DYNAMIC)
      list_add(&u->scratch, &operands, old.at[next - 1]);
    integers_add(&u->scratch, &indices, index);
  }
  Term list = integers_attribute(u->pool, u->pool->i32_type, integers_of(indices));
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  parts.attributes[GEP_INDICES] = list;
  Description d = ZEROED;
  return to_form(u, &d, form_with_operands(u, &d, &parts, list_span(operands)), list_span(operands));
}

// extractvalue (extractvalue x[a])[b] -> extractvalue x[a, b]
NATIVE(llvm_extract_of_extract) {
  Node inner = defined_by(u, operand(u, op, 0), OP_LLVM_EXTRACTVALUE);
  if (!inner) return no_match();
  IntegerList path = ZEROED;
  Node steps[] = {inner, op};
  for (uint32_t step = 0; step < COUNT_OF(steps); step++) {
    Integers position = integers_slot(u, steps[step], AGGREGATE_POSITION);
    for (uint32_t i = 0; i < position.count; i++) integers_add(&u->scratch, &path, position.at[i]);
  }
  Term position = integers_attribute(u->pool, u->pool->i64_type, integers_of(path));
  FormParts parts = parts_of_form(u->pool, u->form[op]);
  parts.attributes[AGGREGATE_POSITION] = position;
  parts.operand_types = form_operand_types(form_of(u, inner));
  Description d = ZEROED;
  return to_form(u, &d, intern_form(u->pool, &u->scratch, &parts), operands_of(u, inner));
}

// The scalar at a position, or NONE. A row of a dense attribute is not a scalar, even if it is a splat.
IR_LOCAL Term llvm_scalar_at(Unit *u, Term whole, Integers position) {
  for (; position.count && kind_of(u->pool, whole) == ATTRIBUTE_ARRAY; position.at++, position.count--)
    whole = (uint64_t)*position.at <= UINT32_MAX ? term_child(u->pool, whole, (uint32_t)*position.at) : NONE;
  if (!position.count) return whole;
  Term type = attribute_type(u->pool, whole), element = element_type(u->pool, type);
  uint64_t index = (uint64_t)*position.at;
  if (rank_of(u->pool, type) != 1 || index >= (uint64_t)element_count(u->pool, type)) return NONE;
  if (position.count == 1) return dense_element(u->pool, &u->scratch, whole, index);
  if (kind_of(u->pool, element) != TYPE_COMPLEX || position.count > 2 || (uint64_t)position.at[1] > 1)
    return NONE;
  Term part = term_child(u->pool, element, 0);
  int64_t *words = NEW_ARRAY(&u->scratch, int64_t, words_for_width(bit_width(u->pool, part)));
  size_t offset = ((is_splat(u->pool, whole) ? 0 : 2 * index) + (size_t)position.at[1]) *
                  dense_element_size(u->pool, part);
  load_scalar(u->pool, part, (const uint8_t *)term_data(u->pool, whole) + offset, words);
  return scalar_attribute(u->pool, part, words);
}

// A member of a constant is a constant, and one of zero, undef or poison is that again. Gives its form, or
// NONE.
IR_LOCAL Term llvm_constant_member(Unit *u, Value whole, Integers position, Term type) {
  Node source = owner_of(u, whole);
  Opcode opcode = opcode_of(u, source);
  if (opcode == OP_LLVM_MLIR_ZERO || opcode == OP_LLVM_MLIR_UNDEF || opcode == OP_LLVM_MLIR_POISON)
    return constant_form_as(u->pool, opcode, NONE, type);
  Term member = opcode == OP_LLVM_MLIR_CONSTANT ? llvm_scalar_at(u, attribute(u, source, 0), position) : NONE;
  bool fits = attribute_type(u->pool, member) == type ||
              (kind_of(u->pool, member) == ATTRIBUTE_INTEGER && is_integer(u->pool, type));
  return fits ? constant_form_as(u->pool, opcode, member, type) : NONE;
}

NATIVE(llvm_extract_of_constant) {
  return to_constant_form(llvm_constant_member(u, operand(u, op, 0), integers_slot(u, op, AGGREGATE_POSITION),
                                               result_type(u, op, 0)));
}

// Gives what was inserted at the position, or looks past the inserts that are elsewhere.
NATIVE(llvm_extract_of_insert) {
  Integers wanted = integers_slot(u, op, AGGREGATE_POSITION);
  Value at = operand(u, op, 0), earliest = NONE;
  bool is_in_member = false;
  Node insert = NONE;
  for (uint32_t steps = 0; (insert = defined_by(u, at, OP_LLVM_INSERTVALUE)); steps++) {
    if (steps == LONGEST_INSERT_CHAIN) return no_match();
    Integers written = integers_slot(u, insert, AGGREGATE_POSITION);
    uint32_t shared = MINIMUM(written.count, wanted.count);
    if (!same_integers(integers(written.at, shared), integers(wanted.at, shared))) {
      at = operand(u, insert, 0);
      if (!is_in_member) earliest = at;
      continue;
    }
    if (written.count > wanted.count) break;
    at = operand(u, insert, 1);
    if (written.count == wanted.count) return to_value_if_typed_alike(u, op, at);
    wanted = integers(wanted.at + shared, wanted.count - shared);
    is_in_member = true;
  }
  Term constant = llvm_constant_member(u, at, wanted, result_type(u, op, 0));
  if (constant) return to_constant_form(constant);
  Description d = ZEROED;
  return earliest ? to_form(u, &d, u->form[op], span(&earliest, 1)) : no_match();
}
