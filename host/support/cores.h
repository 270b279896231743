// How many threads to use when the caller names no number.
#pragma once

#include <stdint.h>

// What OMP_NUM_THREADS says. Without it, the cores that the process may run on, or its CPU quota if that is
// less.
uint32_t default_threads(void);

// The least quota, in cores and rounded up, of the control groups that a file like /proc/self/cgroup names
// and of those around them, with their files under a folder like /sys/fs/cgroup. UINT32_MAX if there is none.
uint32_t cpu_quota(const char *membership, const char *root);
