// Runs a pipeline over many units on one back end. Every back end gives the same results.
#pragma once

#include "host/include/wavefold.h"
#include "host/text/module.h"

enum { BYTES_PER_OP = 60 }; // Of text, for estimates.

typedef enum { DEVICE_AUTO, DEVICE_CPU, DEVICE_GPU, DEVICE_EMULATE32, DEVICE_EMULATE64 } Device;

// What the back ends add up. Threads may share one.
typedef struct {
  uint64_t rule_counts[MAX_RULES];
  uint64_t transfer_nanoseconds, gpu_nanoseconds;
  WavefoldDeviceUse use;
  bool has_device_name, has_problem; // The thread that sets one of these writes that text of `use`.
  bool gpu_has_failed;
  uint32_t batches_on_gpu; // At this moment.
} BatchTotals;

static inline void add_to_total(uint64_t *total, uint64_t amount) {
  __atomic_fetch_add(total, amount, __ATOMIC_RELAXED);
}

typedef struct {
  const Pipeline *pipeline;
  Device device;
  uint32_t threads;    // That may share the batch on the CPU. Inside a parallel region, its idle threads do.
  uint32_t senders;    // The threads that run batches side by side; 0 for one.
  uint64_t job_ops;    // An estimate of all that the caller will run, for `auto`; 0 if this batch is all.
  bool count_rules;    //
  BatchTotals *totals; // May be NULL.
  uint32_t gpu;
  RunObserver *observer; // Only for one thread of the CPU. May be NULL.
} BatchOptions;

// Task `t` is the run of unit `t`. Several units may share their words, unless the results overwrite them.
typedef struct {
  const PackedUnit *units;
  const uint32_t *anchors; // Of each unit.
  uint32_t unit_count;
  const uint32_t *unit_candidates; // What Run.candidate is for each unit; NULL for 0.

  UnitReport *reports; // Of each task. A fault's message is in `remarks`, as a string.
  PackedUnit *results; // Of each task that is done; NULL if only the reports are wanted.
  Arena *storage;      // For the results. If NULL they overwrite `units`, or else go to `storages[unit]`.
  Arena *const *storages;
} Batch;

// Fails only for want of memory, or of a GPU that was asked for.
void run_batch(Context *context, const Batch *batch, const BatchOptions *options);

typedef struct {
  Module *module;
  uint32_t unit;
} UnitInModule;

// Rewrites these units in place, unless they have failed before, and adds to their reports. The pipeline must
// have no module pass.
void rewrite_units(Context *context, const UnitInModule *units, uint32_t count, const BatchOptions *options);

// Runs any pipeline on the modules in place, and leaves each unit's report in it.
void rewrite_modules(Context *context, Module *const *modules, uint32_t count, const BatchOptions *options);

// Whether a report is of a unit that failed; if so, appends why.
bool describe_unit_failure(const Pool *pool, const UnitReport *report, Buffer *message);

// Fails with the reason, unless that GPU can be used.
const struct Gpu *require_gpu(uint32_t number);

// The device that a job of this many ops would get, so that a caller can size its batches.
Device choose_device(const BatchOptions *options, uint64_t ops);

// In a job for the GPU, a batch of this many ops goes there however few its tasks are.
uint64_t gpu_batch_ops(const BatchOptions *options);
