// The features of a whole module, from those of its units.
#pragma once

#include "host/text/module.h"

typedef enum { SUM_OF_UNITS, MOST_OF_UNITS } Combination;

typedef struct {
  const char *name;
  Combination combination;
  bool needs_chipset;
} FeatureRow;

extern const FeatureRow feature_rows[FEATURE_COUNT];

// `units` are those that the module has, with their reports from PASS_MEASURE. LDS is that of the kernel
// which takes most, with all that it calls.
void combine_features(Context *context, const Module *module, Span units, Arena *scratch, uint64_t *values);
