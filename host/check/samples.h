// The numbers to try where there are too many to try all. The same rule always gets the same ones.
#pragma once

#include "ir/base/base.h"

// Starts zeroed but for `literals`, which are the numbers that the rule spells out.
typedef struct {
  Integers literals;
  uint64_t state;
  uint64_t recent[2];
  bool only_amounts; // To shift by, for guards that relate several of those.
} Sampler;

uint64_t random_below(Sampler *sampler, uint64_t limit);

// Mostly the limits of a type, powers of two, amounts to shift by, and numbers near the literals or the last
// samples, since guards ask for those and rules go wrong there.
uint64_t sample_number(Sampler *sampler, uint32_t width);
