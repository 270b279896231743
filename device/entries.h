// All of ir/ as device code, the platform that it asks for, and its two kernels. This needs no vendor header,
// so any clang can compile it for any AMD target.
#pragma once

#include "device/lanes.h"

#ifdef __CUDACC__ // The builtins that nvcc has under other names.
#define __builtin_ctz(bits) (__ffs((int)(bits)) - 1)
#define __builtin_ctzll(bits) (__ffsll((long long)(bits)) - 1)
// Most loops take few trips. Left to itself, nvcc unrolls them all, which doubles the code.
#define for _Pragma("unroll 1") for
#endif

#include "all_of_ir.h"
#undef for

#ifdef __CUDACC__
// The build limits the registers of all functions, which are compiled apart.
#define KERNEL __global__ __launch_bounds__(MAX_LANES)
#define WORKGROUP_NUMBER blockIdx.x
#define THREAD_NUMBER threadIdx.x
#else
// Wavefronts hide one another's waits for memory, so the registers are limited to fit this many on each SIMD.
#if defined(__GFX9__)
#define LEAST_WAVEFRONTS 4
#else
#define LEAST_WAVEFRONTS 8
#endif
#define KERNEL \
  __attribute__((global, amdgpu_flat_work_group_size(1, MAX_LANES), amdgpu_waves_per_eu(LEAST_WAVEFRONTS)))
#define WORKGROUP_NUMBER __builtin_amdgcn_workgroup_id_x()
#define THREAD_NUMBER __builtin_amdgcn_workitem_id_x()
#endif

enum { CHORE_THREADS = MAX_LANES };

static __attribute__((shared)) Taker taker;

IR_NORETURN IR_LOCAL void abandon(UnitStatus status) {
  note_unfinished(&taker, status);
  leave_kernel();
}

IR_FUNCTION void *arena_overflow(Arena *, size_t) { abandon(UNIT_NEEDS_ROOM); }
IR_FUNCTION void pool_overflow(Pool *, uint32_t) { abandon(UNIT_NEEDS_POOL); }
IR_FUNCTION void unit_overflow(Unit *) { abandon(UNIT_NEEDS_ROOM); }
IR_FUNCTION void engine_fault(const char *) { abandon(UNIT_FAULTED); }

KERNEL void rewrite_kernel(Launch *launch) {
  ON_LEADER
    taker.has_workspace = false;
  while (run_next_task(&taker, launch)) continue;
}

KERNEL void chore_kernel(Chore chore) {
  uint32_t item = WORKGROUP_NUMBER * CHORE_THREADS + THREAD_NUMBER;
  if (item < chore.count) do_chore(&chore, item);
}
