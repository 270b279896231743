// Which device a batch gets, what happens when a GPU fails, and the record of where the work ran.
#pragma once

#include "host/engine/gpu/launches.h"

// The GPU or emulation that a batch of this size gets, or NULL for the CPU.
const Gpu *gpu_for_batch(const BatchOptions *options, uint32_t tasks, uint64_t ops);

// The largest unit, in nodes, that is worth a wavefront in a batch of this size.
uint32_t largest_unit_for_gpu(const BatchOptions *options, uint64_t ops);

// The GPU or emulation that sorts this many digests, or NULL for the CPU.
const Gpu *gpu_for_sorting(const BatchOptions *options, uint32_t count);

// Fails again, unless the failure is the GPU's and `auto` is to go on with the CPU.
void accept_gpu_failure(const BatchOptions *options, const Failure *failure);

// Adds a batch that only the CPU has run to the totals.
void count_cpu_tasks(Context *context, const Batch *batch, const BatchOptions *options, uint32_t task_count);

// Runs the tasks that the device has not delivered on the CPU, which also has the last word on why one fails,
// and adds all tasks to the totals.
void finish_on_cpu(const DeviceWork *work, Arena *scratch);
