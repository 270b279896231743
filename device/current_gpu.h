// The program that has loaded this library may use a GPU itself. Every call therefore makes our GPU current
// only for its own duration, and leaves the thread as it found it.
#pragma once

#include <dlfcn.h>

#include "device/runtime.h"
#include "ir/lanes/backend.h"

// On NVIDIA we also take a context of our own. In the program's, a launch would raise the stack limit for
// good, and a fault of ours would end its work too. Only the driver can make one, and the runtime loads that.
struct Driver {
  int (*get_device)(int *device, int number);
  int (*create_context)(void **context, unsigned flags, int device);
  int (*push_context)(void *context);
  int (*pop_context)(void **context);
};

static Driver driver;
static void *own_contexts[MAX_GPUS];

// The runtime must have been called. A GPU that allows only one context is left with the one that all share.
static void create_own_context(uint32_t gpu) {
#ifdef __CUDACC__
  void *library = dlopen("libcuda.so.1", RTLD_NOW | RTLD_NOLOAD), *context = NULL;
  if (!library) return;
  *(void **)&driver.get_device = dlsym(library, "cuDeviceGet");
  *(void **)&driver.create_context = dlsym(library, "cuCtxCreate_v2");
  *(void **)&driver.push_context = dlsym(library, "cuCtxPushCurrent_v2");
  *(void **)&driver.pop_context = dlsym(library, "cuCtxPopCurrent_v2");
  int device = 0;
  if (!driver.get_device || !driver.create_context || !driver.push_context || !driver.pop_context ||
      driver.get_device(&device, (int)gpu) || driver.create_context(&context, 0, device))
    return;
  driver.pop_context(&own_contexts[gpu]);
#endif
}

class CurrentGpu {
  void *context;
  int earlier_device = -1;

public:
  explicit CurrentGpu(uint32_t gpu) : context(own_contexts[gpu]) {
    int current = -1;
    if (context)
      driver.push_context(context);
    else if (hipGetDevice(&current) == hipSuccess && current != (int)gpu &&
             hipSetDevice((int)gpu) == hipSuccess)
      earlier_device = current;
  }

  ~CurrentGpu() {
    if (context) driver.pop_context(&context);
    if (earlier_device >= 0) (void)hipSetDevice(earlier_device);
  }
};
