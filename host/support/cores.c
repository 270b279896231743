#include "host/support/cores.h"

#include <fcntl.h>
#include <limits.h>
#include <omp.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "ir/base/base.h"

// Leaves an empty text if the file cannot be read.
static char *read_small_file(const char *path, char *text, size_t room) {
  int descriptor = open(path, O_RDONLY | O_CLOEXEC);
  ssize_t length = descriptor < 0 ? 0 : read(descriptor, text, room - 1);
  if (descriptor >= 0) close(descriptor);
  text[MAXIMUM(length, 0)] = 0;
  return text;
}

static char *read_setting(const char *folder, const char *name, char text[static 64]) {
  char path[PATH_MAX + 32];
  snprintf(path, sizeof path, "%s/%s", folder, name);
  return read_small_file(path, text, 64);
}

// Version 2 has the quota and its period in one file, and version 1 in two. No quota is `max` or -1.
static uint32_t quota_of_group(const char *folder, bool is_version_2) {
  char text[64], *rest = NULL;
  long long quota =
      strtoll(read_setting(folder, is_version_2 ? "cpu.max" : "cpu.cfs_quota_us", text), &rest, 10);
  if (quota <= 0) return UINT32_MAX;
  long long period = strtoll(is_version_2 ? rest : read_setting(folder, "cpu.cfs_period_us", text), NULL, 10);
  return period <= 0 ? UINT32_MAX : (uint32_t)MINIMUM((quota - 1) / period + 1, UINT32_MAX);
}

// Each line is `number:controllers:group`. A container may see its own group as the root, whatever its name.
uint32_t cpu_quota(const char *membership, const char *root) {
  char text[4096], folder[PATH_MAX], *rest = read_small_file(membership, text, sizeof text);
  uint32_t least = UINT32_MAX;
  for (char *group = NULL; (group = strsep(&rest, "\n"));) {
    strsep(&group, ":");
    char *controllers = strsep(&group, ":");
    if (!group) continue;
    bool is_version_2 = !*controllers, limits_cpu = is_version_2;
    while (controllers) limits_cpu |= !strcmp(strsep(&controllers, ","), "cpu");
    for (char *slash = strchr(group, 0); limits_cpu && slash; slash = strrchr(group, '/')) {
      *slash = 0;
      snprintf(folder, sizeof folder, "%s%s%s", root, is_version_2 ? "" : "/cpu", group);
      uint32_t quota = quota_of_group(folder, is_version_2);
      least = MINIMUM(least, quota);
    }
  }
  return least;
}

uint32_t default_threads(void) {
  static uint32_t known_quota;
  uint32_t threads = (uint32_t)omp_get_max_threads(), quota = __atomic_load_n(&known_quota, __ATOMIC_RELAXED);
  if (threads == 1 || getenv("OMP_NUM_THREADS")) return threads;
  if (!quota)
    __atomic_store_n(&known_quota, quota = cpu_quota("/proc/self/cgroup", "/sys/fs/cgroup"),
                     __ATOMIC_RELAXED);
  return MINIMUM(threads, quota);
}
