// What PASS_MEASURE finds out about a unit.
#pragma once

#include "ir/hash.h"

typedef struct {
  Digest fingerprint;
} Features;
