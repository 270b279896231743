#include "host/engine/devices.h"

#include <stdio.h>

#include "host/engine/cpu.h"
#include "host/engine/tasks.h"

enum {
  // Starting a GPU takes about 0.3 s, in which a CPU thread rewrites 3 million ops. Transfers come on top.
  GPU_FROM_OPS_PER_THREAD = 8000000,
  // A wavefront is far slower than a CPU thread, so it takes thousands of them to win.
  GPU_FROM_TASKS = 4096,
  // Or as many ops in fewer tasks, which bounds what a job has to hold in memory.
  GPU_FROM_BATCH_OPS = GPU_FROM_TASKS * 512,
  // This many batches fill a GPU. Under `auto`, a thread that would be one more uses its own core.
  MOST_BATCHES_ON_GPU = 4,
  // Under `auto` the CPU takes a unit that is larger than this, and than a wavefront's share of the batch.
  // One of this size is modelled at up to 22 ms on a wavefront, and takes a CPU thread 0.2 ms.
  LONG_UNIT = 2048,
  SORTED_ON_GPU_FROM = 1 << 16,
};

static const char *gpu_threshold(void) { return getenv("WAVEFOLD_GPU_FROM_OPS"); }

static bool weighs_batches(const BatchOptions *options) {
  return options->device == DEVICE_AUTO && !gpu_threshold();
}

static void note_problem(const BatchOptions *options, const char *problem) {
  BatchTotals *totals = options->totals;
  if (totals && !__atomic_exchange_n(&totals->has_problem, true, __ATOMIC_RELAXED))
    snprintf(totals->use.problem, sizeof totals->use.problem, "%.*s", (int)sizeof totals->use.problem - 1,
             problem);
}

Device choose_device(const BatchOptions *options, uint64_t ops) {
  if (options->device != DEVICE_AUTO) return options->device;
  uint64_t least = gpu_threshold() ? strtoull(gpu_threshold(), NULL, 10)
                                   : (uint64_t)GPU_FROM_OPS_PER_THREAD * MAXIMUM(options->threads, 1);
  if (MAXIMUM(ops, options->job_ops) < least) return DEVICE_CPU;
  if (options->totals && __atomic_load_n(&options->totals->has_problem, __ATOMIC_RELAXED)) return DEVICE_CPU;
  const char *reason = NULL;
  if (load_gpu(options->gpu, &reason)) return DEVICE_GPU;
  note_problem(options, reason);
  return DEVICE_CPU;
}

// The batches of several threads share the GPU, but they do not all come at the same moment.
static uint32_t share_of(uint32_t whole, const BatchOptions *options) {
  return whole / MINIMUM(MAXIMUM(options->senders, 1), MOST_BATCHES_ON_GPU);
}

uint64_t gpu_batch_ops(const BatchOptions *options) { return share_of(GPU_FROM_BATCH_OPS, options); }

const struct Gpu *require_gpu(uint32_t number) {
  const char *reason = NULL;
  const Gpu *gpu = load_gpu(number, &reason);
  if (!gpu) fail(FAILURE_SYSTEM, NULL, "no GPU can be used: %s", reason);
  return gpu;
}

static const Gpu *gpu_for_job(const BatchOptions *options, uint64_t ops) {
  Device device = choose_device(options, ops);
  if (device == DEVICE_CPU) return NULL;
  return device == DEVICE_GPU ? require_gpu(options->gpu)
                              : emulated_gpu(device == DEVICE_EMULATE32 ? 32 : 64);
}

static bool gpu_is_full(const BatchOptions *options) {
  return options->totals &&
         __atomic_load_n(&options->totals->batches_on_gpu, __ATOMIC_RELAXED) >= MOST_BATCHES_ON_GPU;
}

const Gpu *gpu_for_batch(const BatchOptions *options, uint32_t tasks, uint64_t ops) {
  bool is_small = tasks < share_of(GPU_FROM_TASKS, options) && ops < gpu_batch_ops(options);
  return !tasks || (weighs_batches(options) && (is_small || gpu_is_full(options)))
             ? NULL
             : gpu_for_job(options, ops);
}

uint32_t largest_unit_for_gpu(const BatchOptions *options, uint64_t ops) {
  if (!weighs_batches(options)) return LARGEST_DEVICE_UNIT;
  return (uint32_t)MINIMUM(MAXIMUM(ops / GPU_FROM_TASKS, LONG_UNIT), LARGEST_DEVICE_UNIT);
}

const Gpu *gpu_for_sorting(const BatchOptions *options, uint32_t count) {
  return !count || (weighs_batches(options) && count < SORTED_ON_GPU_FROM) ? NULL : gpu_for_job(options, 0);
}

void accept_gpu_failure(const BatchOptions *options, const Failure *failure) {
  if (options->device != DEVICE_AUTO || failure->kind != FAILURE_SYSTEM) fail_again(failure);
  note_problem(options, failure->message);
  if (options->totals) __atomic_store_n(&options->totals->gpu_has_failed, true, __ATOMIC_RELAXED);
}

static bool is_function(Context *context, const PackedUnit *packed) {
  Opcode opcode = form_at(&context->pool, root_form(packed))->opcode;
  return opcode != OP_BUILTIN_MODULE && opcode != OP_GPU_MODULE;
}

void count_cpu_tasks(Context *context, const Batch *batch, const BatchOptions *options, uint32_t task_count) {
  if (!options->totals) return;
  uint64_t functions = 0;
  for (uint32_t task = 0; task < task_count; task++)
    functions += is_function(context, task_unit(batch, task));
  add_to_total(&options->totals->use.on_cpu, functions);
}

static void count_device_tasks(const DeviceWork *work) {
  BatchTotals *totals = work->options->totals;
  if (!totals) return;
  uint64_t functions[2] = {0};
  for (uint32_t task = 0; task < work->task_count; task++) {
    const Batch *batch = work->batch;
    bool is_delivered = work->fates[task] == TASK_DELIVERED;
    // A result may have overwritten its input.
    bool has_result = batch->results && batch->results[task].words && is_delivered;
    functions[is_delivered] +=
        is_function(work->context, has_result ? &batch->results[task] : task_unit(batch, task));
    if (!is_delivered) add_to_total(&totals->use.fallbacks[work->fates[task]], 1);
  }
  add_to_total(&totals->use.on_cpu, functions[false]);
  if (!work->gpu) return;
  add_to_total(&totals->use.on_device, functions[true]);
  if (!__atomic_exchange_n(&totals->has_device_name, true, __ATOMIC_RELAXED))
    snprintf(totals->use.device, sizeof totals->use.device, "%s", work->gpu->label);
}

void finish_on_cpu(const DeviceWork *work, Arena *scratch) {
  count_device_tasks(work);
  List left = {0};
  for (uint32_t task = 0; task < work->task_count; task++)
    if (work->fates[task] != TASK_DELIVERED) list_add(scratch, &left, task);
  if (left.count) run_on_cpu(work->context, work->batch, work->options, left.at, left.count);
}
