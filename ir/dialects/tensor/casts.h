// How rules of any dialect give an op on tensors types that say more about their sizes.
#pragma once

#include "ir/dialects/tensor/sizes.h"
#include "ir/match/rewrites.h"

// Whether two ranked tensor types differ at most in sizes that only the first knows.
IR_FUNCTION bool is_as_static_as(const Pool *pool, Term type, Term other);

// The source of the tensor.cast that defines a value, if the cast only forgets sizes; otherwise NONE.
IR_INLINE Value forgetful_tensor_source(const Unit *u, Value value) {
  Node cast = defined_by(u, value, OP_TENSOR_CAST);
  return cast && is_as_static_as(u->pool, operand_type(u, cast, 0), result_type(u, cast, 0))
             ? operand(u, cast, 0)
             : NONE;
}

// The operand from which a result has its type and its sizes, or NONE.
IR_FUNCTION Value tied_operand(const Unit *u, Value value);

// Each gives the value itself if it has the type. The first is an edit.
IR_FUNCTION Value cast_tensor(Unit *u, Value value, Term type);
IR_FUNCTION Value describe_tensor_cast(Unit *u, Description *d, Value value, Term type);

// Replaces an op with a cast to its type of `source`, if there can be one.
IR_FUNCTION Outcome to_tensor_cast(Unit *u, Node op, Value source);

IR_INLINE Term *operand_types_of_draft(Unit *u, const Draft *draft) {
  return list_copy(&u->scratch, types_of(u, list_span(draft->operands))).at;
}

// Replaces an op with a draft, whose results are cast back to the op's types. Its operands are first cast to
// `operand_types`, unless that is NULL. A draft with the op's opcode takes over its region.
IR_FUNCTION Outcome to_redrafted_op(Unit *u, Node op, Draft *draft, const Term *operand_types);

// The same for any op, as an edit. It gives the new op.
IR_FUNCTION Node redraft_op(Unit *u, Node op, Draft *draft, const Term *operand_types);

// Sizes that casts had kept apart may contradict each other, in code that never runs.
IR_FUNCTION bool passes_checks(Unit *u, const Draft *draft, const Term *operand_types);

// A draft of the op with the source of each forgetful cast, and with the result types that follow. False if
// there is no such cast.
IR_FUNCTION bool draft_without_casts(Unit *u, Node op, Draft *draft);

// Sizes whose values are the dynamic ones of the type `from`, with the numbers that `to` has for those.
IR_FUNCTION MixedList refined_sizes(Unit *u, MixedList sizes, Term from, Term to);

// A splat of another static type. NONE for any other constant or type.
IR_FUNCTION Term resized_splat(Unit *u, Term constant, Term type);
