// Modules that last over many pipelines. With a GPU, their units and terms stay on it, and the host's copies
// are brought up to date only on request. If the GPU fails, the CPU repeats the pipelines that those copies
// have missed, so nothing is lost; the call then fails all the same, unless the device is `auto`.
#pragma once

#include "host/engine/batch.h"
#include "host/engine/passes.h"

// Starts zeroed, but for the first two.
typedef struct {
  Context *context;
  BatchOptions options;
  Module **modules; // The caller frees them.
  uint32_t count, capacity;

  const struct Gpu *gpu; // Or NULL while all is on the host.
  struct ResidentUnit *units;
  uint32_t unit_count, unit_capacity;
  uint32_t *first_units; // Of each module, and then the end.
  uint32_t first_unit_capacity;
  struct PastRun *runs; // Those that some copy on the host has missed.
  uint32_t run_count, run_capacity;
  Arena scratch;
} ResidentModules;

// Call the first before the context reads or interns anything. The second starts the module on its way to the
// GPU, and changes nothing if it fails.
void prepare_to_read(ResidentModules *resident);
void add_resident_module(ResidentModules *resident, Module *module);

// Leaves the status of each unit in its report.
void rewrite_resident_modules(ResidentModules *resident, const WavefoldPipeline *pipeline);

// After a pipeline with PASS_MEASURE, brings what module_features needs unless it ignores names.
void fetch_resident_features(ResidentModules *resident);

// Brings the modules that are wanted, or all if that is NULL.
void fetch_resident_modules(ResidentModules *resident, const bool *is_wanted);

// Sets `is_copy[i]` where the device finds that module `i` is module `firsts[i]`, word for word.
void find_exact_copies(ResidentModules *resident, const uint32_t *firsts, bool *is_copy);

void free_resident_modules(ResidentModules *resident);
