// Takes the tasks of a batch through as many launches as they need.
#pragma once

#include "host/engine/gpu/session.h"

// In nodes. One wavefront would keep a whole launch waiting for a larger unit.
enum { LARGEST_DEVICE_UNIT = 1 << 16 };

// A task's fate is a WavefoldFallback, or this once the host has all that it wants of the task.
enum { TASK_DELIVERED = WAVEFOLD_FALLBACK_COUNT };

// Until then it has the fate that it would keep if the GPU failed.
enum { TASK_ON_DEVICE = WAVEFOLD_FALLBACK_GPU_FAILED };

typedef struct {
  Context *context;
  const Gpu *gpu;     // NULL where the CPU repeats what a GPU has lost.
  const Batch *batch; // Its units may be earlier forms of the device's, which serve to plan the work.
  const BatchOptions *options;
  uint32_t task_count;
  uint32_t largest_unit;
  uint8_t *fates; // Of each task.
} DeviceWork;

// Sets the fates, which tell the tasks that are too large from the rest.
void choose_fates(const DeviceWork *work);

// Runs the tasks on the session's inputs, and leaves their reports, and any results, in the session. It
// changes the fates of those that the device cannot finish.
void launch_tasks(const DeviceWork *work);

// Sends the units, launches the tasks and delivers all that the device has finished.
void run_on_device(const DeviceWork *work);
