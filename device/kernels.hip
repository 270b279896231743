// All of ir/ as device code, the platform that it asks for, and its two entries.
#include "device/runtime.h"

#include "device/kernels.h"
#include "device/lanes.h"

#ifdef __CUDACC__ // The builtins that nvcc has under other names.
#define __builtin_ctz(bits) (__ffs((int)(bits)) - 1)
#define __builtin_ctzll(bits) (__ffsll((long long)(bits)) - 1)
#endif

#include "all_of_ir.h"

enum { PACK_THREADS = MAX_LANES };

// Set by the rewrite kernel. Packing has nothing to abandon, so a fault there stops the launch.
static __shared__ UnitReport *abandoned_report;

IR_NORETURN IR_LOCAL void abandon(UnitStatus status) {
  if (!abandoned_report) stop_launch();
  abandoned_report->status = status;
  leave_kernel();
}

IR_FUNCTION void *arena_overflow(Arena *, size_t) { abandon(UNIT_NEEDS_ROOM); }
IR_FUNCTION void pool_overflow(Pool *, uint32_t) { abandon(UNIT_NEEDS_POOL); }
IR_FUNCTION void unit_overflow(Unit *) { abandon(UNIT_NEEDS_ROOM); }
IR_FUNCTION void engine_fault(const char *) { abandon(UNIT_FAULTED); }

static __global__ __launch_bounds__(MAX_LANES) void rewrite_kernel(Launch launch) {
  __shared__ Wavefront wavefront;
  __shared__ Launch shared_launch;
  if (is_leader(&wavefront.lanes)) {
    wavefront.lanes.count = blockDim.x;
    shared_launch = launch;
    abandoned_report = &launch.reports[blockIdx.x];
  }
  barrier(&wavefront.lanes);
  rewrite_task(&wavefront, &shared_launch, blockIdx.x);
}

static __global__ __launch_bounds__(MAX_LANES) void pack_kernel(Launch launch) {
  if (!threadIdx.x) abandoned_report = NULL;
  __syncthreads();
  uint32_t index = blockIdx.x * PACK_THREADS + threadIdx.x;
  if (index < launch.task_count) pack_task(&launch, index);
}

void launch_rewrite(const Launch &launch, uint32_t lanes) {
  rewrite_kernel<<<launch.task_count, lanes, 0, hipStreamPerThread>>>(launch);
}

void launch_pack(const Launch &launch) {
  pack_kernel<<<(launch.task_count + PACK_THREADS - 1) / PACK_THREADS, PACK_THREADS, 0, hipStreamPerThread>>>(
      launch);
}
