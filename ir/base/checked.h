// 64-bit signed arithmetic that gives false where it would overflow.
#pragma once

#include "ir/base/base.h"

#ifdef __CUDACC__
IR_INLINE bool checked_add(int64_t a, int64_t b, int64_t *sum) {
  *sum = (int64_t)((uint64_t)a + (uint64_t)b);
  return ((a ^ *sum) & (b ^ *sum)) >= 0;
}
IR_INLINE bool checked_subtract(int64_t a, int64_t b, int64_t *difference) {
  *difference = (int64_t)((uint64_t)a - (uint64_t)b);
  return ((a ^ b) & (a ^ *difference)) >= 0;
}
IR_INLINE bool checked_multiply(int64_t a, int64_t b, int64_t *product) {
  *product = (int64_t)((uint64_t)a * (uint64_t)b);
  return __mul64hi(a, b) == *product >> 63;
}
#else
IR_INLINE bool checked_add(int64_t a, int64_t b, int64_t *sum) { return !__builtin_add_overflow(a, b, sum); }
IR_INLINE bool checked_subtract(int64_t a, int64_t b, int64_t *difference) {
  return !__builtin_sub_overflow(a, b, difference);
}
IR_INLINE bool checked_multiply(int64_t a, int64_t b, int64_t *product) {
  return !__builtin_mul_overflow(a, b, product);
}
#endif
