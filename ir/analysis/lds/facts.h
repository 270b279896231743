// What is proved about a formula in every lane and iteration. It holds whether an index has 32 bits or 64.
#pragma once

#include "ir/analysis/lds/formulas.h"

#define UNBOUNDED UINT32_MAX

typedef struct {
  uint32_t zeros, ones; // The low bits that are known.
  uint32_t most;        // The value is from 0 to this, or else this is UNBOUNDED.
} Facts;

// For each formula that there is now, in scratch.
IR_FUNCTION const Facts *prove_facts(const Formulas *formulas);
