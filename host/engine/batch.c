#include "host/engine/batch.h"

#include <stdio.h>

#include "host/dialects/rules/compiler.h"
#include "host/engine/cpu.h"
#include "host/engine/gpu.h"

enum {
  // Starting a GPU takes about 0.3 s, in which a CPU thread rewrites several million ops.
  GPU_FROM_OPS_PER_THREAD = 20000000,
  // A wavefront is far slower than a CPU thread, so it takes thousands of them to win.
  GPU_FROM_TASKS = 4096,
  // Or as many ops in fewer tasks, which bounds what a job has to hold in memory.
  GPU_FROM_BATCH_OPS = GPU_FROM_TASKS * 512,
  MOST_COUNTED_SENDERS = 4,
};

static const char *gpu_threshold(void) { return getenv("WAVEFOLD_GPU_FROM_OPS"); }

static bool gpu_has_failed(const BatchOptions *options) {
  return options->totals && __atomic_load_n(&options->totals->gpu_failures, __ATOMIC_RELAXED);
}

Device choose_device(const BatchOptions *options, uint64_t ops) {
  if (options->device != DEVICE_AUTO) return options->device;
  uint64_t least = gpu_threshold() ? strtoull(gpu_threshold(), NULL, 10)
                                   : (uint64_t)GPU_FROM_OPS_PER_THREAD * MAXIMUM(options->threads, 1);
  return MAXIMUM(ops, options->job_ops) >= least && !gpu_has_failed(options) && load_gpu(NULL) ? DEVICE_GPU
                                                                                               : DEVICE_CPU;
}

// The batches of several threads share the GPU, but they do not all come at the same moment.
static uint32_t share_of(uint32_t whole, const BatchOptions *options) {
  return whole / MINIMUM(MAXIMUM(options->senders, 1), MOST_COUNTED_SENDERS);
}

uint64_t gpu_batch_ops(const BatchOptions *options) { return share_of(GPU_FROM_BATCH_OPS, options); }

static bool is_too_small_for_gpu(const BatchOptions *options, uint32_t tasks, uint64_t ops) {
  return options->device == DEVICE_AUTO && tasks < share_of(GPU_FROM_TASKS, options) &&
         ops < gpu_batch_ops(options) && !gpu_threshold();
}

void require_gpu(void) {
  const char *reason = NULL;
  if (!load_gpu(&reason)) fail(FAILURE_SYSTEM, NULL, "no GPU can be used: %s", reason);
}

// Gives false if the GPU failed and the CPU is to take over.
static bool attempt_on_gpu(void (*work)(void *), void *argument, const BatchOptions *options) {
  Failure failure;
  if (attempt(work, argument, &failure)) return true;
  if (options->device != DEVICE_AUTO || failure.kind != FAILURE_SYSTEM) fail_again(&failure);
  BatchTotals *totals = options->totals;
  if (totals && !__atomic_fetch_add(&totals->gpu_failures, 1, __ATOMIC_RELAXED))
    snprintf(totals->gpu_failure, sizeof totals->gpu_failure, "%.255s", failure.message);
  return false;
}

static void run_device_work(void *work) { run_on_device(work); }

void run_batch(Context *context, const Batch *batch, const BatchOptions *options) {
  uint32_t candidates = batch->candidates ? batch->candidate_count : 1,
           count = batch->unit_count * candidates;
  uint64_t ops = 0;
  for (uint32_t i = 0; i < batch->unit_count; i++)
    ops += (uint64_t)batch->units[i].size.node_count * candidates;
  Device device =
      !count || is_too_small_for_gpu(options, count, ops) ? DEVICE_CPU : choose_device(options, ops);
  if (device == DEVICE_CPU) {
    run_on_cpu(context, batch, options, NULL, count);
    return;
  }
  if (device == DEVICE_GPU) require_gpu();
  DeviceWork work = {
      context, device == DEVICE_GPU ? load_gpu(NULL) : emulated_backend(device == DEVICE_EMULATE32 ? 32 : 64),
      batch, options, count};
  attempt_on_gpu(run_device_work, &work, options);
  finish_on_cpu(&work);
}

// A batch of the units of modules, in the context's scratch.
typedef struct {
  Batch batch;
  ModuleUnit **sources;
  PackedUnit *units;
  uint32_t *anchors;
  Arena **storages;
} UnitBatch;

static UnitBatch begin_unit_batch(Context *context, size_t most) {
  Arena *scratch = &context->batch_scratch;
  arena_clear(scratch);
  UnitBatch made = {.sources = NEW_ARRAY(scratch, ModuleUnit *, most),
                    .units = NEW_ARRAY(scratch, PackedUnit, most),
                    .anchors = NEW_ARRAY(scratch, uint32_t, most),
                    .storages = NEW_ARRAY(scratch, Arena *, most)};
  made.batch = (Batch){.units = made.units,
                       .anchors = made.anchors,
                       .storages = made.storages,
                       .reports = NEW_ARRAY(scratch, UnitReport, most),
                       .results = NEW_ZEROED(scratch, PackedUnit, most)};
  return made;
}

static void add_to_unit_batch(UnitBatch *made, Module *module, ModuleUnit *unit) {
  uint32_t place = made->batch.unit_count++;
  made->sources[place] = unit;
  made->units[place] = unit->packed;
  made->anchors[place] = unit->anchors;
  made->storages[place] = &module->storage;
}

static void finish_unit_batch(Context *context, const UnitBatch *made, const BatchOptions *options) {
  const Batch *batch = &made->batch;
  run_batch(context, batch, options);
  for (uint32_t i = 0; i < batch->unit_count; i++) {
    made->sources[i]->report = batch->reports[i];
    if (batch->reports[i].status == UNIT_DONE) made->sources[i]->packed = batch->results[i];
  }
}

void rewrite_modules(Context *context, Module *const *modules, uint32_t count, const BatchOptions *options) {
  size_t most = 0;
  for (uint32_t i = 0; i < count; i++) most += modules[i]->unit_count;
  UnitBatch made = begin_unit_batch(context, most);
  for (uint32_t i = 0; i < count; i++)
    for (ModuleUnit *unit = modules[i]->units; unit < modules[i]->units + modules[i]->unit_count; unit++)
      if (unit->packed.words && !unit->is_rewritten) add_to_unit_batch(&made, modules[i], unit);
  finish_unit_batch(context, &made, options);
}

void rewrite_staged_units(Context *context, Module *module, Span indices, const BatchOptions *options) {
  UnitBatch made = begin_unit_batch(context, indices.count);
  made.batch.storage = &module->storage;
  for (uint32_t i = 0; i < indices.count; i++)
    add_to_unit_batch(&made, module, &module->units[indices.at[i]]);
  finish_unit_batch(context, &made, options);
  for (uint32_t i = 0; i < indices.count; i++) {
    ModuleUnit *unit = made.sources[i];
    unit->is_rewritten = true;
    if (unit->report.status == UNIT_DONE) continue;
    unit->packed = allocate_packed(&module->storage, unit->packed.size);
    copy_bytes(unit->packed.words, made.units[i].words, packed_words(unit->packed.size) * sizeof(uint32_t));
  }
}

bool describe_unit_failure(const Pool *pool, const UnitReport *report, Buffer *message) {
  if (report->status == UNIT_DONE) return false;
  uint32_t recent = MINIMUM(report->rewrites, RECENT_RULES), named = 0;
  if (report->status == UNIT_FAULTED) {
    Text text = term_text(pool, report->remarks);
    buffer_format(message, "%.*s", (int)text.length, text.at);
    return true;
  }
  buffer_format(message, "the rewrites do not converge; the rules that kept firing:");
  for (uint32_t number = 1; number < pool->rules->rule_limit; number++) {
    uint32_t i = 0;
    while (i < recent && report->recent_rules[i] != number) i++;
    if (i == recent) continue;
    buffer_append_string(message, named++ ? ", " : " ");
    buffer_append_string(message, rule_name(pool->rules, number));
  }
  return true;
}

typedef struct {
  const Digest *digests;
  uint32_t count, *firsts;
} Grouping;

static void group_on_gpu(void *argument) {
  const Grouping *grouping = argument;
  require_gpu();
  check_device(load_gpu(NULL)->find_first_equals(grouping->digests, grouping->count, grouping->firsts));
}

void find_first_equals(const Digest *digests, uint32_t count, uint32_t *firsts, const BatchOptions *options) {
  if (count && choose_device(options, 0) == DEVICE_GPU &&
      attempt_on_gpu(group_on_gpu, &(Grouping){digests, count, firsts}, options))
    return;
  size_t mask = 15;
  while (mask < (size_t)count * 2) mask = mask * 2 + 1;
  uint32_t *slots = allocate_zeroed(mask + 1, sizeof *slots); // 1 + an index.
  for (uint32_t i = 0; i < count; i++) {
    size_t slot = digests[i].low & mask;
    while (slots[slot] && memcmp(&digests[slots[slot] - 1], &digests[i], sizeof(Digest)) != 0)
      slot = (slot + 1) & mask;
    if (!slots[slot]) slots[slot] = i + 1;
    firsts[i] = slots[slot] - 1;
  }
  free(slots);
}
