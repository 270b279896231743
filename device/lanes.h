// The primitives of ir/base/lanes.h in hardware. A workgroup is one wavefront. This needs no vendor header,
// so any clang can compile it for any AMD target.
#pragma once

#include "ir/base/lanes.h"

#ifdef __CUDACC__

LANE_PRIMITIVE uint32_t current_lane(const Lanes *) { return threadIdx.x; }
IR_INLINE uint64_t collect_votes(bool vote) { return __ballot_sync(~0U, vote); }

LANE_PRIMITIVE void stage_word(Lanes *lanes, uint32_t row, const uint32_t *source) {
  uint32_t to = (uint32_t)__cvta_generic_to_shared(&lanes->staged[row][threadIdx.x]);
  asm volatile("cp.async.ca.shared.global [%0], [%1], 4;" ::"r"(to), "l"(__cvta_generic_to_global(source))
               : "memory");
}

IR_INLINE void wait_for_copies(void) {
  asm volatile("cp.async.commit_group;\n\tcp.async.wait_group 0;" ::: "memory");
}

// Only this lane leaves. The others find its vote missing at the next barrier.
IR_NORETURN IR_INLINE void leave_kernel(void) {
  __threadfence_block();
  asm volatile("exit;");
  __builtin_unreachable();
}

LANE_PRIMITIVE void barrier(Lanes *) {
  __syncwarp();
  if (__ballot_sync(~0U, true) != ~0U) leave_kernel();
}

#else

typedef __attribute__((address_space(1))) int GlobalWord;
typedef __attribute__((address_space(3))) int LocalWord;

LANE_PRIMITIVE uint32_t current_lane(const Lanes *) { return __builtin_amdgcn_workitem_id_x(); }

LANE_PRIMITIVE void barrier(Lanes *) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

IR_INLINE uint64_t collect_votes(bool vote) {
  enum { NOT_EQUAL = 33 };
  return __builtin_amdgcn_uicmp(vote, 0, NOT_EQUAL);
}

LANE_PRIMITIVE void stage_word(Lanes *lanes, uint32_t row, const uint32_t *source) {
// The hardware adds the lane's offset. Clang 19 crashes on this instruction.
#if (defined(__gfx942__) || defined(__gfx950__)) && __clang_major__ >= 20
  __builtin_amdgcn_global_load_lds((GlobalWord *)source, (LocalWord *)lanes->staged[row], 4, 0, 0);
#elif defined(__gfx1250__)
  __builtin_amdgcn_global_load_async_to_lds_b32((GlobalWord *)source,
                                                (LocalWord *)&lanes->staged[row][current_lane(lanes)], 0, 0);
#else
  *(LocalWord *)&lanes->staged[row][current_lane(lanes)] = *(const GlobalWord *)source;
#endif
}

IR_INLINE void wait_for_copies(void) {
#if defined(__gfx1250__)
  asm volatile("s_wait_asynccnt 0x0" ::: "memory");
#elif defined(__GFX12__)
  asm volatile("s_wait_loadcnt 0x0\n\ts_wait_dscnt 0x0" ::: "memory");
#elif defined(__HIP_DEVICE_COMPILE__)
  asm volatile("s_waitcnt vmcnt(0) lgkmcnt(0)" ::: "memory");
#endif
}

// The whole wavefront leaves.
IR_NORETURN IR_INLINE void leave_kernel(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "agent");
  __builtin_amdgcn_endpgm();
  __builtin_unreachable();
}

#endif

LANE_PRIMITIVE bool begin_leader_section(Lanes *lanes) {
  barrier(lanes);
  return !current_lane(lanes);
}

LANE_PRIMITIVE void end_leader_section(Lanes *lanes) { barrier(lanes); }

LANE_PRIMITIVE void ballot(Lanes *lanes, bool vote) {
  uint64_t votes = collect_votes(vote);
  if (!current_lane(lanes)) lanes->votes = votes;
}

LANE_PRIMITIVE void await_staged(Lanes *lanes) {
  wait_for_copies();
  barrier(lanes);
}
