// The monotonic clock.
#pragma once

#include <stdint.h>
#include <time.h>

static inline uint64_t nanoseconds_now(void) {
  struct timespec now;
  clock_gettime(CLOCK_MONOTONIC, &now);
  return (uint64_t)now.tv_sec * 1000000000 + (uint64_t)now.tv_nsec;
}

static inline double seconds_of(uint64_t nanoseconds) { return (double)nanoseconds * 1e-9; }
static inline double seconds_now(void) { return seconds_of(nanoseconds_now()); }
