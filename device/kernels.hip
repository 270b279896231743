// The launches of the kernels.
#include "device/kernels.h"

#include "device/entries.h"

hipError_t count_wavefronts_per_multiprocessor(int *count, uint32_t lanes) {
  hipFuncAttributes attributes;
  hipError_t error = hipFuncGetAttributes(&attributes, (const void *)rewrite_kernel);
  return error != hipSuccess
             ? error
             : hipOccupancyMaxActiveBlocksPerMultiprocessor(count, rewrite_kernel, (int)lanes, 0);
}

void launch_rewrite(Launch *launch, uint32_t wavefronts, uint32_t lanes, hipStream_t stream) {
  rewrite_kernel<<<wavefronts, lanes, 0, stream>>>(launch);
}

void launch_chore(const Chore &chore, hipStream_t stream) {
  chore_kernel<<<(chore.count + CHORE_THREADS - 1) / CHORE_THREADS, CHORE_THREADS, 0, stream>>>(chore);
}
