// A device that runs wavefronts: a GPU, or the host's emulation of one, which goes through all the same
// steps.
#pragma once

#include "ir/lanes/backend.h"

typedef struct Gpu {
  const DeviceBackend *backend;
  uint32_t number;
  DeviceInfo info;
  char label[96]; // For users, as in `gpu:0 (NVIDIA H100)`.
} Gpu;

// That GPU of the first back end that loads and can use it; or NULL, and the reason unless `reason` is NULL.
// WAVEFOLD_GPU_BACKEND names the only library to try. Only the first call for a GPU does any work.
const Gpu *load_gpu(uint32_t number, const char **reason);

const Gpu *emulated_gpu(uint32_t lanes);
