// A GPU that starts, and then fails at its first launch.
#include <stdlib.h>
#include <string.h>

#include "ir/lanes/backend.h"

static const char *open_device(void) { return NULL; }

static const char *free_memory(size_t *bytes) {
  *bytes = 1 << 28;
  return NULL;
}

static const char *allocate_memory(void **memory, size_t bytes) {
  *memory = malloc(bytes);
  return NULL;
}

static const char *copy(void *to, const void *from, size_t bytes) {
  memcpy(to, from, bytes);
  return NULL;
}

static const char *rewrite(const Launch *launch) { return "injected launch failure"; }
static const char *group(const Digest *digests, uint32_t count, uint32_t *firsts) {
  return "injected sort failure";
}

__attribute__((visibility("default"))) const DeviceBackend *wavefold_backend(void) {
  static const DeviceBackend backend = {
      BACKEND_SIGNATURE, open_device, free_memory, allocate_memory, free, copy, copy, rewrite, group};
  return &backend;
}
