// What a fingerprint sees, which is also what is compared to confirm a duplicate.
#pragma once

#include "ir/graph/unit.h"

// Such an op is known by its value, wherever it is in its block.
IR_INLINE bool is_plain_constant(const Unit *u, Node node) {
  return is_plain_constant_form(form_of(u, node));
}

// Numbers all other values in program order, in `link`.
IR_FUNCTION void number_variables(Unit *u);

IR_INLINE uint32_t variable_number(const Unit *u, Value value) {
  return u->link[owner_of(u, value)] + result_index(u, value);
}

// The same for a use of equal constants, and otherwise different for each value.
IR_FUNCTION Digest operand_identity(const Unit *u, Value value);

IR_FUNCTION bool has_unordered_operands(const Unit *u, Node op);

// Of all inside the root op. Of a nested unit it covers only the place.
IR_FUNCTION Digest digest_body(Unit *u);
