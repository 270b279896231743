// A model of the vector registers that a kernel needs on an AMD GPU, and of the wavefronts that then fit.
// docs/models.md describes it.
#pragma once

#include "ir/analysis/chipsets.h"
#include "ir/graph/unit.h"

// Of one lane, in registers of 32 bits.
typedef struct {
  uint64_t live;         // The most at any point.
  uint64_t accumulators; // Of those, the sums of matrix instructions.
  bool is_unknown;
} RegisterPressure;

IR_FUNCTION RegisterPressure register_pressure(Unit *u);

typedef struct {
  uint64_t used, spilled;
} RegisterUse;

// What LLVM is expected to make of that. A workgroup of 0 threads is one of the greatest size.
IR_FUNCTION RegisterUse modelled_registers(Chipset chipset, uint32_t threads, RegisterPressure pressure);

// The wavefronts that one SIMD can hold. `threads` matters only if there is LDS.
IR_FUNCTION uint32_t modelled_occupancy(Chipset chipset, uint32_t threads, uint64_t registers,
                                        uint64_t lds_bytes);
