// Code that works on many rows at once is written as steps over the lanes of a wavefront, and is compiled
// three times: for a GPU, which has the primitives in hardware (device/lanes.h); for a CPU thread, which is a
// wavefront of one lane, so that the primitives vanish; and for the emulation, which takes the lanes of each
// step in a new order (host/engine/emulated_lanes.c).
//
// All lanes call a LANE_FUNCTION together, and it ends in a barrier. Outside FOR_LANES, FOR_EACH and
// ON_LEADER they all compute the same values and write no memory. A file that defines a LANE_FUNCTION defines
// no IR_FUNCTION, since the host compiles it twice.
#pragma once

#include "ir/base/platform.h"

#if IR_ON_DEVICE
#ifdef __CUDACC__
enum { MAX_LANES = 32, LANES = 32 };
typedef uint32_t LaneMask;
#else
enum { MAX_LANES = 64 };
#define LANES wavefront_size()
typedef uint64_t LaneMask;
#endif
#define LANE_PRIMITIVE __attribute__((device))
#define LANE_FUNCTION IR_FUNCTION
#define SHARED static __attribute__((shared))
#elif defined(EMULATE_LANES)
enum { MAX_LANES = 64 };
#define LANES wavefront_size()
typedef uint64_t LaneMask;
#define LANE_PRIMITIVE static inline
#define LANE_FUNCTION static __attribute__((unused))
#define SHARED
#else
enum { MAX_LANES = 1, LANES = 1 };
typedef uint32_t LaneMask;
#define LANE_PRIMITIVE static inline
#define LANE_FUNCTION
#define SHARED
#endif

// Declares a pointer to LDS that is free again after the next barrier outside the function. All phases use
// the same, since what LDS does not take is the first-level cache.
#if IR_ON_DEVICE
SHARED uint64_t phase_memory[256];
#define PHASE_MEMORY(Type, name) \
  static_assert(sizeof(Type) <= sizeof phase_memory, "it does not fit"); \
  Type *name = (Type *)phase_memory
#else
#define PHASE_MEMORY(Type, name) Type name[1]
#endif

#define IS_ONE_LANE (MAX_LANES == 1)
#define LANE_STEP IR_INLINE __attribute__((always_inline)) // A part of a LANE_FUNCTION, with the same rules.

// FOR_LANES runs the next statement on each lane, whose number is `lane`. PER_LANE declares a variable that
// keeps a value for each lane from step to step, and OWN is this lane's. SHARED is in LDS.
//
// FOR_EACH deals the numbers from `first` to before `end` out to the lanes. A barrier must follow it.
//
// ON_LEADER runs the next statement on one lane, between two barriers. This is the only way to single out a
// lane: without the barriers a compiler may merge two such tests into a loop that the other lanes never
// rejoin. The emulation refuses a `return` or `goto` out of the section, and any step or barrier inside it.
#ifdef EMULATE_LANES
#define PER_LANE(Type, name) Type name[MAX_LANES]
#define OWN(name) (name)[lane]
#define FOR_LANES for (uint32_t turn = 0, lane; turn < LANES && (lane = lane_of_turn(turn), true); turn++)
#define FOR_EACH(index, first, end) \
  for (uint32_t index##_tile = (first), index##_end = (end), index; index##_tile < index##_end; \
       index##_tile += LANES) \
    FOR_LANES \
      if (((index) = index##_tile + lane) >= index##_end) { \
      } else
LANE_PRIMITIVE uint32_t lane_of_turn(uint32_t turn);
#else
#define PER_LANE(Type, name) Type name[1]
#define OWN(name) (name)[0]
#define FOR_LANES \
  for (uint32_t lane __attribute__((unused)) = current_lane(), is_turn = 1; is_turn; is_turn = 0)
#define FOR_EACH(index, first, end) \
  for (uint32_t index = (first) + current_lane(), index##_end = (end); (index) < index##_end; \
       (index) += LANES)
LANE_PRIMITIVE uint32_t current_lane(void);
#endif

#define ON_LEADER \
  for (bool in_section = true; in_section; in_section = false, end_leader_section()) \
    for (bool leads = begin_leader_section(); leads; leads = false)

// A bit for each lane in which the condition holds. It is a step and a barrier.
#define VOTE(condition) \
  __extension__({ \
    PER_LANE(bool, vote); \
    FOR_LANES \
      OWN(vote) = (condition); \
    ballot(vote); \
  })

#if IR_ON_DEVICE || defined(EMULATE_LANES)
LANE_PRIMITIVE uint32_t wavefront_size(void);
LANE_PRIMITIVE bool begin_leader_section(void);
LANE_PRIMITIVE void end_leader_section(void);

// Ends a step: what each lane wrote, all can read. If any lane has abandoned the unit, none comes back.
LANE_PRIMITIVE void barrier(void);

// These take PER_LANE variables, and each is also a barrier.
LANE_PRIMITIVE LaneMask ballot(const bool *vote);
LANE_PRIMITIVE LaneMask unite_masks(const LaneMask *mask);
// Replaces each count with the sum of those in the lanes before it, and gives the sum of all.
LANE_PRIMITIVE uint32_t sum_over_lanes(uint32_t *count);
// Gives each lane the lanes whose key equals its own.
LANE_PRIMITIVE void find_peers(const uint64_t *key, LaneMask *peers);

// Starts copying a word of global memory to this lane's place in a SHARED row.
LANE_PRIMITIVE void stage_word(uint32_t *row, const uint32_t *source);

// A memory-counter wait for all the copies, and then a barrier.
LANE_PRIMITIVE void await_staged(void);
#else
LANE_PRIMITIVE uint32_t current_lane(void) { return 0; }
LANE_PRIMITIVE bool begin_leader_section(void) { return true; }
LANE_PRIMITIVE void end_leader_section(void) {}
LANE_PRIMITIVE void barrier(void) {}
LANE_PRIMITIVE LaneMask ballot(const bool *vote) { return *vote; }
LANE_PRIMITIVE LaneMask unite_masks(const LaneMask *mask) { return *mask; }
LANE_PRIMITIVE uint32_t sum_over_lanes(uint32_t *count) {
  uint32_t sum = *count;
  *count = 0;
  return sum;
}
LANE_PRIMITIVE void find_peers(const uint64_t *key, LaneMask *peers) { *peers = 1; }
LANE_PRIMITIVE void stage_word(uint32_t *row, const uint32_t *source) { *row = *source; }
LANE_PRIMITIVE void await_staged(void) {}
#endif

IR_INLINE LaneMask lane_bit(uint32_t lane) { return (LaneMask)1 << lane; }
IR_INLINE LaneMask lanes_before(uint32_t lane) { return lane_bit(lane) - 1; }
IR_INLINE bool has_lane(LaneMask mask, uint32_t lane) { return mask >> lane & 1; }

// The mask of these two must not be empty.
#ifdef __CUDACC__
IR_INLINE uint32_t first_lane(LaneMask mask) { return __ffs((int)mask) - 1; }
IR_INLINE uint32_t last_lane(LaneMask mask) { return 31 - __clz((int)mask); }
IR_INLINE uint32_t count_lanes(LaneMask mask) { return __popc(mask); }
#else
IR_INLINE uint32_t first_lane(LaneMask mask) { return IS_ONE_LANE ? 0 : (uint32_t)__builtin_ctzll(mask); }
IR_INLINE uint32_t last_lane(LaneMask mask) { return IS_ONE_LANE ? 0 : 63 - (uint32_t)__builtin_clzll(mask); }
IR_INLINE uint32_t count_lanes(LaneMask mask) {
  return IS_ONE_LANE ? (uint32_t)mask : (uint32_t)__builtin_popcountll(mask);
}
#endif

// The place of a lane among those of a mask.
IR_INLINE uint32_t rank_in(LaneMask mask, uint32_t lane) { return count_lanes(mask & lanes_before(lane)); }

// For words that several lanes of one wavefront change in one step. Those that give a word give the old one.
#ifdef __CUDACC__
IR_INLINE uint32_t lane_add(uint32_t *at, uint32_t amount) { return atomicAdd(at, amount); }
IR_INLINE uint32_t lane_exchange(uint32_t *at, uint32_t word) { return atomicExch(at, word); }
IR_INLINE void lane_minimum(uint32_t *at, uint32_t word) { atomicMin(at, word); }
IR_INLINE void lane_maximum(uint32_t *at, uint32_t word) { atomicMax(at, word); }
IR_INLINE uint32_t lane_exchange_if(uint32_t *at, uint32_t old, uint32_t word) {
  return atomicCAS(at, old, word);
}
IR_INLINE void lane_fence(void) { __threadfence_block(); }
#elif IR_ON_DEVICE
IR_INLINE uint32_t lane_add(uint32_t *at, uint32_t amount) { return atomic_add(at, amount); }
IR_INLINE uint32_t lane_exchange(uint32_t *at, uint32_t word) {
  return __atomic_exchange_n(at, word, __ATOMIC_RELAXED);
}
IR_INLINE void lane_minimum(uint32_t *at, uint32_t word) { __atomic_fetch_min(at, word, __ATOMIC_RELAXED); }
IR_INLINE void lane_maximum(uint32_t *at, uint32_t word) { __atomic_fetch_max(at, word, __ATOMIC_RELAXED); }
IR_INLINE uint32_t lane_exchange_if(uint32_t *at, uint32_t old, uint32_t word) {
  __atomic_compare_exchange_n(at, &old, word, false, __ATOMIC_RELAXED, __ATOMIC_RELAXED);
  return old;
}
IR_INLINE void lane_fence(void) { __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "workgroup"); }
#else
IR_INLINE uint32_t lane_add(uint32_t *at, uint32_t amount) { return (*at += amount) - amount; }
IR_INLINE uint32_t lane_exchange(uint32_t *at, uint32_t word) {
  uint32_t old = *at;
  *at = word;
  return old;
}
IR_INLINE void lane_minimum(uint32_t *at, uint32_t word) { *at = MINIMUM(*at, word); }
IR_INLINE void lane_maximum(uint32_t *at, uint32_t word) { *at = MAXIMUM(*at, word); }
IR_INLINE uint32_t lane_exchange_if(uint32_t *at, uint32_t old, uint32_t word) {
  return *at == old ? lane_exchange(at, word) : *at;
}
IR_INLINE void lane_fence(void) {}
#endif

// A GPU waits for each load of a loop in turn. So where a CPU takes one item at a time, each of its lanes
// takes a group, in steps of FOR_GROUP, whose loads can all be on their way at once.
enum { GROUP_SIZE = IS_ONE_LANE ? 1 : 4 };
#define FOR_GROUP(index) FOR_UNROLLED(index, GROUP_SIZE)

// A barrier must follow these two.
LANE_STEP void clear_words(uint32_t *words, uint32_t count) {
  if (IS_ONE_LANE)
    clear_bytes(words, (size_t)count * 4);
  else
    FOR_EACH (i, 0, count) words[i] = 0;
}

LANE_STEP void copy_words(uint32_t *to, const uint32_t *from, uint32_t count) {
  if (IS_ONE_LANE)
    copy_bytes(to, from, (size_t)count * 4);
  else
    for (uint32_t first = 0; first < count; first += LANES * GROUP_SIZE)
      FOR_LANES {
        uint32_t words[GROUP_SIZE];
        FOR_GROUP (i) words[i] = from[MINIMUM(first + i * LANES + lane, count - 1)];
        FOR_GROUP (i)
          if (first + i * LANES + lane < count) to[first + i * LANES + lane] = words[i];
      }
}
