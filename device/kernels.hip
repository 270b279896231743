// All of ir/ as device code, the platform that it asks for, and its two entries.
#include "device/runtime.h"

#include "device/kernels.h"
#include "device/lanes.h"

#ifdef __CUDACC__ // The builtins that nvcc has under other names.
#define __builtin_ctz(bits) (__ffs((int)(bits)) - 1)
#define __builtin_ctzll(bits) (__ffsll((long long)(bits)) - 1)
#endif

#include "all_of_ir.h"

static __shared__ Wavefront wavefront;

// Several lanes may abandon one unit at once, and the gravest reason stands.
IR_NORETURN IR_LOCAL void abandon(UnitStatus status) {
  atomicMax((unsigned *)&wavefront.task.report->status, (unsigned)status);
  leave_kernel();
}

IR_FUNCTION void *arena_overflow(Arena *, size_t) { abandon(UNIT_NEEDS_ROOM); }
IR_FUNCTION void pool_overflow(Pool *, uint32_t) { abandon(UNIT_NEEDS_POOL); }
IR_FUNCTION void unit_overflow(Unit *) { abandon(UNIT_NEEDS_ROOM); }
IR_FUNCTION void engine_fault(const char *) { abandon(UNIT_FAULTED); }

static __global__ __launch_bounds__(MAX_LANES) void rewrite_kernel(Launch launch) {
  __shared__ Launch shared_launch;
  ON_LEADER (&wavefront.lanes) {
    wavefront.lanes.count = blockDim.x;
    shared_launch = launch;
  }
  run_block(&wavefront, &shared_launch, blockIdx.x);
}

void launch_rewrite(const Launch &launch, uint32_t lanes) {
  rewrite_kernel<<<launch.task_count, lanes, 0, hipStreamPerThread>>>(launch);
}
