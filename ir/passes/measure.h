// What PASS_MEASURE finds out about a unit. host/driver/identity.h combines the units of a module.
#pragma once

#include "ir/unit.h"

typedef struct {
  Digest fingerprint; // Of all inside the root op. Of a nested unit it covers only the place.
  Term root_form;
  uint32_t nested_units;
  uint64_t lds_bytes; // Of the buffers whose size is static. Saturates at INT64_MAX.
  uint32_t ops;       // Inside the root op.
  uint32_t memory_ops, matrix_ops, wait_ops, barrier_ops;
} Features;

IR_FUNCTION bool is_workgroup_memref(const Pool *pool, Term type);

// The bytes from the start of a memref's buffer to its last element's end; 0 if that is not static.
IR_FUNCTION uint64_t static_memref_bytes(const Pool *pool, Term memref);

IR_INLINE uint64_t add_lds_bytes(uint64_t a, uint64_t b) { return MINIMUM(a + b, (uint64_t)INT64_MAX); }

// What a fingerprint sees, which is also what is compared to confirm a duplicate.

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
