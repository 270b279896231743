// How far into its row an access reaches, found by trying every thread and iteration that its column depends
// on. That sees through what known bits cannot, such as `x * 8 - (x floordiv 2) * 16`, and through masks.
#pragma once

#include "ir/analysis/lds/facts.h"

typedef struct {
  Formulas trial; // Its steps are a copy.
  const Step *steps;
  uint8_t *marks;     // By formula.
  uint32_t *greatest; // By formula: 1 more than its greatest value, UNBOUNDED, or 0 if it has not been tried.
  List column_steps, mask_steps, variables;
} ReachSearch;

// For the formulas that there are now.
IR_FUNCTION void begin_reach_search(ReachSearch *search, const Formulas *formulas);

// The greater of `least` and the column after the last that the access can touch; UNBOUNDED if that is
// unknown, or if the column can be negative. `mask` is FORMULA_UNKNOWN if there is none.
IR_FUNCTION uint32_t reach_of_access(ReachSearch *search, Formula column, Formula mask, uint32_t width,
                                     uint32_t least);
