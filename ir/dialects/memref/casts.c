#include "ir/dialects/memref/casts.h"

IR_LOCAL bool adds_knowledge(Integers from, Integers to) {
  for (uint32_t i = 0; i < from.count; i++)
    if (from.at[i] == DYNAMIC && to.at[i] != DYNAMIC) return true;
  return false;
}

IR_FUNCTION Value forgetful_cast_source(Unit *u, Value value) {
  Node cast = defined_by(u, value, OP_MEMREF_CAST);
  if (!cast) return NONE;
  Term from = operand_type(u, cast, 0), to = result_type(u, cast, 0);
  StridedLayout a, b;
  if (!strided_layout(u->pool, &u->scratch, from, &a) || !strided_layout(u->pool, &u->scratch, to, &b) ||
      adds_knowledge(shape_of(u->pool, from), shape_of(u->pool, to)) ||
      adds_knowledge(a.strides, b.strides) || (a.offset == DYNAMIC && b.offset != DYNAMIC))
    return NONE;
  return operand(u, cast, 0);
}

NATIVE(fold_memref_casts) {
  for (uint32_t i = 0, count = operand_count(u, op); i < count; i++)
    if (ranked_cast_source(u, operand(u, op, i))) return fold_memref_cast(u, op, i);
  return no_match();
}

IR_LOCAL Outcome cast_to_result(Unit *u, Node op, Description *d, Value source) {
  Term type = result_type(u, op, 0);
  if (described_type(u, d, source) != type)
    source = describe_value_op(u, d, OP_MEMREF_CAST, type, NONE, source, NONE, NONE);
  return source & DESCRIBED_VALUE ? to_values(u, d, span(&source, 1)) : to_value(source);
}

IR_FUNCTION Outcome to_memref_cast(Unit *u, Node op, Value source) {
  Description d = ZEROED;
  if (!can_cast_memref(u->pool, &u->scratch, type_of(u, source), result_type(u, op, 0))) return no_match();
  return cast_to_result(u, op, &d, source);
}

IR_FUNCTION Outcome to_retyped_op(Unit *u, Node op, Draft *draft, Term type) {
  if (!type || !can_cast_memref(u->pool, &u->scratch, type, result_type(u, op, 0))) return no_match();
  Description d = ZEROED;
  Span operands = list_span(draft->operands);
  draft->parts.extra = NONE;
  draft->parts.result_types = span(&type, 1);
  Value retyped = describe_new_op(u, &d, form_with_operands(u, &d, &draft->parts, operands), operands);
  return cast_to_result(u, op, &d, retyped);
}

PRIMITIVE(bool, only_forgets, Value, cast) { return forgetful_cast_source(u, cast); }
PRIMITIVE(bool, has_empty_dimension, TypeTerm, type) { return has_empty_dimension(u->pool, type); }
PRIMITIVE(bool, shapes_may_match, TypeTerm, a, TypeTerm, b) { return shapes_may_match(u->pool, a, b); }
PRIMITIVE(bool, is_static_memref, TypeTerm, type) { return is_static_memref(u->pool, &u->scratch, type); }

PRIMITIVE(bool, is_strided, TypeTerm, type) {
  StridedLayout layout;
  return strided_layout(u->pool, &u->scratch, type, &layout);
}

PRIMITIVE(bool, can_cast_memref, TypeTerm, from, TypeTerm, to) {
  return is_memref(u->pool, from) && is_memref(u->pool, to) &&
         can_cast_memref(u->pool, &u->scratch, from, to);
}
