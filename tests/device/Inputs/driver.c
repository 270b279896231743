// Stands in for libcuda.so.1 under a simulator, and says at exit how its contexts were used.
#include <stdio.h>

static int context, created, pushes;
static _Thread_local int depth;

#define DRIVER_CALL __attribute__((visibility("default"))) int

DRIVER_CALL cuDeviceGet(int *device, int number) { return *device = number, 0; }
DRIVER_CALL cuCtxCreate_v2(void **made, unsigned flags, int device) {
  return *made = &context, created++, depth++, 0;
}
DRIVER_CALL cuCtxPushCurrent_v2(void *pushed) { return pushes += pushed == &context, depth++, 0; }
DRIVER_CALL cuCtxPopCurrent_v2(void **popped) { return *popped = &context, depth--, 0; }

__attribute__((destructor)) static void report(void) {
  fprintf(stderr, "contexts: %d created, %d times made current, %d left current\n", created, pushes, depth);
}
