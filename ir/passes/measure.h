// What PASS_MEASURE finds out about a unit. host/engine/features.h combines the units of a module.
#pragma once

#include "ir/analysis/chipsets.h"
#include "ir/analysis/fingerprint.h"

// A feature is a row here, and a value that measure_features stores. The reports, the expressions of sweeps,
// their plots and the Python binding all follow this table.
//
//   ROW(identifier, name, how the units of a module combine, whether it needs a chipset)
#define FEATURES(ROW) \
  ROW(OPS, "ops", SUM_OF_UNITS, false) \
  ROW(LDS_BYTES, "lds_bytes", MOST_OF_UNITS, false) \
  ROW(MEMORY_OPS, "memory_ops", SUM_OF_UNITS, false) \
  ROW(MATRIX_OPS, "matrix_ops", SUM_OF_UNITS, false) \
  ROW(WAIT_OPS, "wait_ops", SUM_OF_UNITS, false) \
  ROW(BARRIER_OPS, "barrier_ops", SUM_OF_UNITS, false) \
  ROW(BANK_CONFLICTS, "bank_conflicts", SUM_OF_UNITS, true) \
  ROW(WEIGHTED_MATRIX_OPS, "weighted_matrix_ops", SUM_OF_UNITS, true) \
  ROW(WEIGHTED_GLOBAL_BYTES, "weighted_global_bytes", SUM_OF_UNITS, true) \
  ROW(WEIGHTED_LDS_BYTES, "weighted_lds_bytes", SUM_OF_UNITS, true) \
  ROW(WEIGHTED_BANK_CONFLICTS, "weighted_bank_conflicts", SUM_OF_UNITS, true) \
  ROW(VGPRS, "vgprs", MOST_OF_UNITS, true) \
  ROW(SPILLED_VGPRS, "spilled_vgprs", MOST_OF_UNITS, true) \
  ROW(OCCUPANCY, "occupancy", MOST_OF_UNITS, true)

#define FEATURE_ENUMERATOR(identifier, name, combination, needs_chipset) FEATURE_##identifier,
typedef enum { FEATURES(FEATURE_ENUMERATOR) FEATURE_COUNT } Feature;

// What cannot be counted. It is greater than any count, since those saturate at INT64_MAX.
#define UNKNOWN_COUNT UINT64_MAX

IR_INLINE uint64_t add_counts(uint64_t a, uint64_t b) {
  return a == UNKNOWN_COUNT || b == UNKNOWN_COUNT ? UNKNOWN_COUNT : MINIMUM(a + b, (uint64_t)INT64_MAX);
}

// Among the pass's options: a Chipset, without which the features that need one are 0.
enum { MEASURED_CHIPSET };

typedef struct {
  Digest fingerprint; // What digest_body gives.
  Term root_form;
  uint32_t nested_units;
  Term footprint;   // The LDS that depends on other units: see ir/analysis/lds/footprint.h.
  bool is_entry;    // The host sets this for a function that runs although it is private.
  uint8_t chipset;  // With the next, what the host needs for the occupancy, which depends on all the LDS.
  uint16_t threads; // Of a workgroup, or 0.
  uint64_t values[FEATURE_COUNT];
} Features;

// Stores the features that need a chipset.
IR_FUNCTION void measure_models(Unit *u, Chipset chipset, bool hides_lds, Features *features);
