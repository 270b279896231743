// The primitives of ir/base/lanes.h in hardware. A workgroup is one wavefront. This needs no vendor header,
// so any clang can compile it for any AMD target.
#pragma once

#include "ir/base/lanes.h"

#ifdef __CUDACC__

LANE_PRIMITIVE uint32_t current_lane(void) { return threadIdx.x; }
LANE_PRIMITIVE uint32_t wavefront_size(void) { return LANES; }
IR_INLINE LaneMask collect_votes(bool vote) { return __ballot_sync(~0U, vote); }
IR_INLINE uint32_t word_of_lane(uint32_t word, uint32_t lane) { return __shfl_sync(~0U, word, lane); }
IR_INLINE LaneMask lanes_with_key(uint64_t key) { return __match_any_sync(~0U, (unsigned long long)key); }
IR_INLINE uint32_t unite_words(uint32_t word) { return __reduce_or_sync(~0U, word); }

LANE_PRIMITIVE void stage_word(uint32_t *row, const uint32_t *source) {
  uint32_t to = (uint32_t)__cvta_generic_to_shared(&row[threadIdx.x]);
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

LANE_PRIMITIVE void barrier(void) {
  __syncwarp();
  if (__ballot_sync(~0U, true) != ~0U) leave_kernel();
}

#else

typedef __attribute__((address_space(1))) int GlobalWord;
typedef __attribute__((address_space(3))) int LocalWord;

LANE_PRIMITIVE uint32_t current_lane(void) { return __builtin_amdgcn_workitem_id_x(); }

LANE_PRIMITIVE void barrier(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_wave_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}

LANE_PRIMITIVE uint32_t wavefront_size(void) { return __builtin_amdgcn_workgroup_size_x(); }

IR_INLINE LaneMask collect_votes(bool vote) {
  enum { NOT_EQUAL = 33 };
  return __builtin_amdgcn_uicmp(vote, 0, NOT_EQUAL);
}

IR_INLINE uint32_t word_of_lane(uint32_t word, uint32_t lane) {
  return (uint32_t)__builtin_amdgcn_ds_bpermute((int)(lane * 4), (int)word);
}

// One vote for each different key.
IR_INLINE LaneMask lanes_with_key(uint64_t key) {
  LaneMask peers = 0;
  for (LaneMask left = collect_votes(true), equal = 0; left; left &= ~equal) {
    uint32_t lane = first_lane(left);
    uint64_t other =
        (uint64_t)word_of_lane((uint32_t)(key >> 32), lane) << 32 | word_of_lane((uint32_t)key, lane);
    equal = collect_votes(key == other);
    peers = key == other ? equal : peers;
  }
  return peers;
}

IR_INLINE uint32_t unite_words(uint32_t word) {
  for (uint32_t distance = 1; distance < LANES; distance *= 2)
    word |= word_of_lane(word, current_lane() ^ distance);
  return word;
}

LANE_PRIMITIVE void stage_word(uint32_t *row, const uint32_t *source) {
// The hardware adds the lane's offset. Clang 19 crashes on this instruction.
#if (defined(__gfx942__) || defined(__gfx950__)) && __clang_major__ >= 20
  __builtin_amdgcn_global_load_lds((GlobalWord *)source, (LocalWord *)row, 4, 0, 0);
#elif defined(__gfx1250__)
  __builtin_amdgcn_global_load_async_to_lds_b32((GlobalWord *)source, (LocalWord *)&row[current_lane()], 0,
                                                0);
#else
  *(LocalWord *)&row[current_lane()] = *(const GlobalWord *)source;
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

LANE_PRIMITIVE bool begin_leader_section(void) {
  barrier();
  return !current_lane();
}

LANE_PRIMITIVE void end_leader_section(void) { barrier(); }

LANE_PRIMITIVE LaneMask ballot(const bool *vote) {
  barrier();
  return collect_votes(*vote);
}

LANE_PRIMITIVE LaneMask unite_masks(const LaneMask *mask) {
  barrier();
  uint64_t high = LANES > 32 ? unite_words((uint32_t)((uint64_t)*mask >> 32)) : 0;
  return (LaneMask)(high << 32 | unite_words((uint32_t)*mask));
}

LANE_PRIMITIVE uint32_t sum_over_lanes(uint32_t *count) {
  barrier();
  uint32_t lane = current_lane(), sum = *count;
  for (uint32_t distance = 1; distance < LANES; distance *= 2) {
    uint32_t earlier = word_of_lane(sum, (lane - distance) & (LANES - 1));
    sum += lane >= distance ? earlier : 0;
  }
  *count = sum - *count;
  return word_of_lane(sum, LANES - 1);
}

LANE_PRIMITIVE void find_peers(const uint64_t *key, LaneMask *peers) {
  barrier();
  *peers = lanes_with_key(*key);
}

LANE_PRIMITIVE void await_staged(void) {
  wait_for_copies();
  barrier();
}
