// A model of the vector registers that a kernel needs on an AMD GPU, and of the wavefronts that then fit.
// docs/models.md describes it.
#pragma once

#include "ir/analysis/chipsets.h"
#include "ir/graph/unit.h"

#define UNKNOWN_REGISTERS UINT32_MAX

// The 32-bit registers that a lane would need if it could have any number.
IR_FUNCTION uint32_t needed_registers(Unit *u);

// The most that a lane can have in a workgroup of so many threads, or of the greatest size if that is 0.
IR_FUNCTION uint32_t register_limit(Chipset chipset, uint32_t threads);

// The wavefronts that one SIMD can hold. `threads` matters only if there is LDS.
IR_FUNCTION uint32_t modelled_occupancy(Chipset chipset, uint32_t threads, uint64_t registers, uint64_t lds_bytes);
