// The few things that ir/ asks of the machine under it. The host and the device each define the functions.
// None reports failure: each makes room, or abandons the unit, which the driver then runs again from its
// packed form with more. So a rule never checks an allocation.
#pragma once

#include "ir/base/base.h"

struct Arena;
struct Pool;
struct Unit;

IR_FUNCTION void *arena_overflow(struct Arena *arena, size_t size);
IR_FUNCTION void pool_overflow(struct Pool *pool, uint32_t words);
IR_NORETURN IR_FUNCTION void unit_overflow(struct Unit *unit);

// An invariant of the engine does not hold. The unit's module fails, and the others go on.
IR_NORETURN IR_FUNCTION void engine_fault(const char *invariant);

#define REQUIRE(invariant) (LIKELY(invariant) ? (void)0 : engine_fault(#invariant))

#ifdef __CUDACC__
IR_INLINE uint32_t lowest_bit(uint32_t bits) { return __ffs((int)bits) - 1; }
IR_INLINE uint32_t atomic_add(uint32_t *at, uint32_t amount) { return atomicAdd(at, amount); }
IR_INLINE uint64_t atomic_add_wide(uint64_t *at, uint64_t amount) {
  return atomicAdd((unsigned long long *)at, amount);
}
IR_INLINE void atomic_or(uint64_t *at, uint64_t bits) { atomicOr((unsigned long long *)at, bits); }
IR_INLINE void atomic_and(uint32_t *at, uint32_t bits) { atomicAnd(at, bits); }
IR_INLINE uint64_t atomic_read(const uint64_t *at) { return *(const volatile uint64_t *)at; }
IR_INLINE void acquire_fence(void) { __threadfence(); }
IR_INLINE uint32_t read_published(const uint32_t *at) { return *(const volatile uint32_t *)at; }
IR_INLINE void publish(uint32_t *at, uint32_t value) {
  __threadfence();
  *(volatile uint32_t *)at = value;
}
IR_INLINE bool publish_if_zero(uint64_t *at, uint64_t value) {
  __threadfence();
  return atomicCAS((unsigned long long *)at, 0, value) == 0;
}
#else
IR_INLINE uint32_t lowest_bit(uint32_t bits) { return (uint32_t)__builtin_ctz(bits); }
IR_INLINE uint32_t atomic_add(uint32_t *at, uint32_t amount) {
  return __atomic_fetch_add(at, amount, __ATOMIC_RELAXED);
}
IR_INLINE uint64_t atomic_add_wide(uint64_t *at, uint64_t amount) {
  return __atomic_fetch_add(at, amount, __ATOMIC_RELAXED);
}
IR_INLINE void atomic_or(uint64_t *at, uint64_t bits) { __atomic_fetch_or(at, bits, __ATOMIC_RELAXED); }
IR_INLINE void atomic_and(uint32_t *at, uint32_t bits) { __atomic_fetch_and(at, bits, __ATOMIC_RELAXED); }
IR_INLINE uint64_t atomic_read(const uint64_t *at) { return __atomic_load_n(at, __ATOMIC_RELAXED); }
IR_INLINE void acquire_fence(void) { __atomic_thread_fence(__ATOMIC_ACQUIRE); }
IR_INLINE uint32_t read_published(const uint32_t *at) { return __atomic_load_n(at, __ATOMIC_RELAXED); }
IR_INLINE void publish(uint32_t *at, uint32_t value) { __atomic_store_n(at, value, __ATOMIC_RELEASE); }
IR_INLINE bool publish_if_zero(uint64_t *at, uint64_t value) {
  uint64_t expected = 0;
  return __atomic_compare_exchange_n(at, &expected, value, false, __ATOMIC_RELEASE, __ATOMIC_RELAXED);
}
#endif
