// What PASS_MEASURE finds out about a unit. host/engine/identity.h combines the units of a module.
#pragma once

#include "ir/analysis/fingerprint.h"
#include "ir/terms/memref_types.h"

typedef struct {
  Digest fingerprint; // What digest_body gives.
  Term root_form;
  uint32_t nested_units;
  uint64_t lds_bytes; // Of the buffers whose size is static. Saturates at INT64_MAX.
  uint32_t ops;       // Inside the root op.
  uint32_t memory_ops, matrix_ops, wait_ops, barrier_ops;
} Features;

IR_INLINE uint64_t add_lds_bytes(uint64_t a, uint64_t b) { return MINIMUM(a + b, (uint64_t)INT64_MAX); }
