// The kernels, as the rest of the back end sees them. Launch errors are left for hipGetLastError.
#pragma once

#include "device/runtime.h"
#include "ir/lanes/backend.h"

// Fails on a GPU for which there is no code.
hipError_t count_wavefronts_per_multiprocessor(int *count, uint32_t lanes);

void launch_rewrite(Launch *launch, uint32_t wavefronts, uint32_t lanes, hipStream_t stream);
void launch_chore(const Chore &chore, hipStream_t stream);
