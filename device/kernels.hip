// All of ir/ as device code, the platform that it asks for, and its two entries.
#include "device/runtime.h"

#include "device/kernels.h"
#include "device/lanes.h"

#ifdef __CUDACC__ // The builtins that nvcc has under other names.
#define __builtin_ctz(bits) (__ffs((int)(bits)) - 1)
#define __builtin_ctzll(bits) (__ffsll((long long)(bits)) - 1)
#endif

#include "all_of_ir.h"

#ifdef __CUDACC__
#define REGISTER_LIMIT // The build sets it for all functions, which are compiled apart.
#else
// Four wavefronts on each SIMD hide one another's waits for memory.
#define REGISTER_LIMIT __attribute__((amdgpu_waves_per_eu(4)))
#endif

enum { CHORE_THREADS = MAX_LANES };

static __shared__ Taker taker;

IR_NORETURN IR_LOCAL void abandon(UnitStatus status) {
  note_unfinished(&taker, status);
  leave_kernel();
}

IR_FUNCTION void *arena_overflow(Arena *, size_t) { abandon(UNIT_NEEDS_ROOM); }
IR_FUNCTION void pool_overflow(Pool *, uint32_t) { abandon(UNIT_NEEDS_POOL); }
IR_FUNCTION void unit_overflow(Unit *) { abandon(UNIT_NEEDS_ROOM); }
IR_FUNCTION void engine_fault(const char *) { abandon(UNIT_FAULTED); }

static __global__ __launch_bounds__(MAX_LANES)
REGISTER_LIMIT void rewrite_kernel(Launch *launch) {
  ON_LEADER (&taker.wavefront.lanes) {
    taker.wavefront.lanes.count = blockDim.x;
    taker.has_workspace = false;
  }
  while (run_next_task(&taker, launch)) continue;
}

static __global__ __launch_bounds__(CHORE_THREADS)
REGISTER_LIMIT void chore_kernel(Chore chore) {
  uint32_t item = blockIdx.x * CHORE_THREADS + threadIdx.x;
  if (item < chore.count) do_chore(&chore, item);
}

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
