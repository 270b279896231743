// What PASS_MEASURE finds out about a unit. host/engine/identity.h combines the units of a module.
#pragma once

#include "ir/analysis/fingerprint.h"

typedef struct {
  Digest fingerprint; // What digest_body gives.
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
