// Constants are unique within a scope, and stand at the start of it. A scope is the entry block of the
// nearest region whose op is isolated or holds its constants.
#pragma once

#include "ir/graph/unit.h"
#include "ir/terms/dense.h"

// The form of a constant op, whose slot 0 holds the value.
IR_FUNCTION Term constant_form_as(Pool *pool, Opcode opcode, Term value, Term type);

// An `arith.constant`, or `ub.poison` for the poison attribute.
IR_FUNCTION Term constant_form(Pool *pool, Term value, Term type);

// The constant of this form in the scope of the insertion point, which is made if there is none. An edit.
IR_FUNCTION Value constant_from_form(Unit *u, Term form);

// For an integer, float or dense attribute.
IR_INLINE Value create_constant(Unit *u, Term value) {
  return constant_from_form(u, constant_form(u->pool, value, attribute_type(u->pool, value)));
}

// An integer of a scalar type, or a splat of a shaped one.
IR_FUNCTION Term integer_or_splat(Unit *u, Term type, int64_t value);

IR_INLINE Value create_integer(Unit *u, Term type, int64_t value) {
  return create_constant(u, integer_or_splat(u, type, value));
}

// Like constant_integer, but a splat counts too.
IR_FUNCTION bool constant_integer_or_splat(Unit *u, Value value, int64_t *integer);

// Merges equal constants and hoists the rest. A pass calls this before it asks for any constant.
IR_FUNCTION void gather_constants(Unit *u, Span ops_in_program_order);
