// Drives a device: a GPU, or the host's emulation of one, which goes through all the same steps.
#pragma once

#include "host/engine/batch.h"
#include "ir/lanes/backend.h"

// The first back end that loads and finds a GPU, or NULL and the reason. WAVEFOLD_GPU_BACKEND names the only
// library to try. Only the first call does any work.
const DeviceBackend *load_gpu(const char **reason);

const DeviceBackend *emulated_backend(uint32_t lanes);

typedef struct {
  Context *context;
  const DeviceBackend *backend;
  const Batch *batch;
  const BatchOptions *options;
  uint32_t task_count;
} DeviceWork;

// Runs what it can of the batch. A task that is left, also after a failure, has a status other than
// UNIT_DONE.
void run_on_device(const DeviceWork *work);

// Runs those tasks on the CPU, which also has the last word on why one fails.
void finish_on_cpu(const DeviceWork *work);

// Fails if a back end has given a message.
void check_device(const char *message);

void destroy_session(struct DeviceSession *session);
