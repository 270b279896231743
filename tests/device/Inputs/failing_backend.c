// A GPU that starts, and then fails when a stream is opened. With ABORTS_AT_START it does what Debian's HIP
// runtime does on a GPU for which there is no code.
#include <stdio.h>
#include <stdlib.h>

#include "ir/lanes/backend.h"

static const char *start(uint32_t gpu, DeviceInfo *info) {
  if (getenv("ABORTS_AT_START")) {
    fputs("hipErrorNoBinaryForGpu\n", stderr);
    abort();
  }
  *info = (DeviceInfo){"failing", 32, 1};
  return gpu > 1 ? "injected lack of that GPU" : NULL;
}

static const char *open_stream(uint32_t gpu, DeviceStream **stream, char **ring, size_t *free_bytes) {
  return gpu ? "injected failure of the second GPU" : "injected failure";
}

__attribute__((visibility("default"))) const DeviceBackend *wavefold_backend(void) {
  static const DeviceBackend backend = {BACKEND_SIGNATURE, "injected cause of the abort", start, open_stream};
  return &backend;
}
