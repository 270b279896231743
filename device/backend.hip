// The DeviceBackend of a GPU: streams, memory, copies, launches and primitives.
#include "device/primitives.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "device/current_gpu.h"
#include "device/kernels.h"

#define TRY(call) \
  do { \
    hipError_t error = (call); \
    if (error != hipSuccess) return hipGetErrorString(error); \
  } while (0)

struct DeviceStream {
  uint32_t gpu;
  hipStream_t stream;
  hipEvent_t copied[RING_SEGMENTS];
  void *ring, *temporary;
  size_t temporary_bytes;
};

static uint32_t lanes_of[MAX_GPUS];

#ifdef __CUDACC__
#define TARGETS_OPTION "WAVEFOLD_NVIDIA_TARGETS"
static const char *const cause_of_abort = NULL;

static void name_target(char *name, size_t size, const hipDeviceProp_t &properties) {
  snprintf(name, size, "sm_%d%d", properties.major, properties.minor);
}
#else
#define TARGETS_OPTION "WAVEFOLD_AMD_TARGETS"
static const char *const cause_of_abort = "the runtime aborts, as it does on a GPU for which there is no "
                                          "code; name every GPU of this machine in the "
                                          "CMake option " TARGETS_OPTION;

static void name_target(char *name, size_t size, const hipDeviceProp_t &properties) {
  snprintf(name, size, "%.*s", (int)strcspn(properties.gcnArchName, ":"), properties.gcnArchName);
}
#endif

static const char *start(uint32_t gpu, DeviceInfo *info) {
  static char messages[MAX_GPUS][256];
  char *message = messages[gpu], target[32];
  int count = 0, wavefronts = 0;
  TRY(hipGetDeviceCount(&count));
  if (!count) return "no device was found";
  if (gpu >= (uint32_t)count) {
    snprintf(message, sizeof *messages, "there is no gpu:%u; the last is gpu:%d", gpu, count - 1);
    return message;
  }
  hipDeviceProp_t properties;
  TRY(hipGetDeviceProperties(&properties, (int)gpu));
  snprintf(info->name, sizeof info->name, "%.*s", (int)sizeof info->name - 1, properties.name);
  info->lanes = lanes_of[gpu] = (uint32_t)properties.warpSize;

  create_own_context(gpu);
  CurrentGpu current(gpu);
  hipError_t loading = count_wavefronts_per_multiprocessor(&wavefronts, info->lanes);
  info->wavefronts = (uint32_t)(MAXIMUM(wavefronts, 1) * properties.multiProcessorCount);
  if (loading == hipSuccess) return NULL;
  (void)hipGetLastError();
  if (loading == hipErrorOutOfMemory) return hipGetErrorString(loading);
  name_target(target, sizeof target, properties);
  snprintf(message, sizeof *messages,
           "there is no code for this GPU (%s); build with the CMake option -D" TARGETS_OPTION "=%s",
           hipGetErrorString(loading), target);
  return message;
}

static const char *open_stream(uint32_t gpu, DeviceStream **made, char **ring, size_t *free_bytes) {
  DeviceStream *stream = *made = (DeviceStream *)calloc(1, sizeof *stream);
  if (!stream) return "out of memory";
  CurrentGpu current(stream->gpu = gpu);
  size_t total = 0;
  TRY(hipStreamCreateWithFlags(&stream->stream, hipStreamNonBlocking));
  for (hipEvent_t &event : stream->copied) TRY(hipEventCreateWithFlags(&event, hipEventDisableTiming));
  TRY(hipHostMalloc(&stream->ring, (size_t)RING_SEGMENTS * SEGMENT_BYTES, hipHostMallocDefault));
  *ring = (char *)stream->ring;
  TRY(hipMemGetInfo(free_bytes, &total));
  return NULL;
}

static void close_stream(DeviceStream *stream) {
  CurrentGpu current(stream->gpu);
  if (stream->stream) (void)hipStreamSynchronize(stream->stream);
  if (stream->temporary) (void)hipFree(stream->temporary);
  if (stream->ring) (void)hipHostFree(stream->ring);
  for (hipEvent_t event : stream->copied)
    if (event) (void)hipEventDestroy(event);
  if (stream->stream) (void)hipStreamDestroy(stream->stream);
  free(stream);
}

static const char *allocate(DeviceStream *stream, void **memory, size_t bytes) {
  CurrentGpu current(stream->gpu);
  hipError_t result = hipMalloc(memory, bytes);
  if (result == hipSuccess) return NULL;
  *memory = NULL;
  (void)hipGetLastError();
  return result == hipErrorOutOfMemory ? NULL : hipGetErrorString(result);
}

static void release(DeviceStream *stream, void *memory) {
  CurrentGpu current(stream->gpu);
  (void)hipStreamSynchronize(stream->stream);
  (void)hipFree(memory);
}

static const char *clear(DeviceStream *stream, void *memory, size_t bytes) {
  CurrentGpu current(stream->gpu);
  TRY(hipMemsetAsync(memory, 0, bytes, stream->stream));
  return NULL;
}

static const char *copy(DeviceStream *stream, CopyKind kind, void *to, const void *from, size_t bytes,
                        uint32_t segment) {
  static const hipMemcpyKind kinds[] = {hipMemcpyHostToDevice, hipMemcpyDeviceToHost,
                                        hipMemcpyDeviceToDevice};
  CurrentGpu current(stream->gpu);
  TRY(hipMemcpyAsync(to, from, bytes, kinds[kind], stream->stream));
  TRY(hipEventRecord(stream->copied[segment], stream->stream));
  return NULL;
}

static const char *await_segment(DeviceStream *stream, uint32_t segment) {
  CurrentGpu current(stream->gpu);
  TRY(hipEventSynchronize(stream->copied[segment]));
  return NULL;
}

// The last error is the thread's, and may be one that the program itself has left. So each launch clears it.
static const char *rewrite(DeviceStream *stream, Launch *launch, uint32_t wavefronts) {
  CurrentGpu current(stream->gpu);
  (void)hipGetLastError();
  launch_rewrite(launch, wavefronts, lanes_of[stream->gpu], stream->stream);
  TRY(hipGetLastError());
  TRY(hipStreamSynchronize(stream->stream));
  return NULL;
}

static const char *run_chore(DeviceStream *stream, const Chore *chore) {
  CurrentGpu current(stream->gpu);
  (void)hipGetLastError();
  launch_chore(*chore, stream->stream);
  TRY(hipGetLastError());
  return NULL;
}

template <class Primitive> static const char *run_primitive(DeviceStream *stream, Primitive primitive) {
  CurrentGpu current(stream->gpu);
  size_t bytes = 0;
  (void)hipGetLastError();
  TRY(primitive(NULL, bytes));
  if (bytes > stream->temporary_bytes) {
    if (stream->temporary) release(stream, stream->temporary);
    stream->temporary = NULL;
    stream->temporary_bytes = 0;
    TRY(hipMalloc(&stream->temporary, 2 * bytes));
    stream->temporary_bytes = 2 * bytes;
  }
  TRY(primitive(stream->temporary, bytes));
  return NULL;
}

static const char *select_items(DeviceStream *stream, const uint64_t *items, uint32_t count, uint32_t least,
                                uint64_t *selected) {
  return run_primitive(stream, [&](void *temporary, size_t &bytes) {
    return select_if(temporary, bytes, items, count, LowHalfIsAtLeast{least}, selected, stream->stream);
  });
}

static const char *sort_keys(DeviceStream *stream, const DigestSort *sort, uint32_t count) {
  return run_primitive(stream, [&](void *temporary, size_t &bytes) {
    return sort_pairs(temporary, bytes, *sort, count, stream->stream);
  });
}

extern "C" __attribute__((visibility("default"))) const DeviceBackend *wavefold_backend() {
  static const DeviceBackend backend = {
      BACKEND_SIGNATURE, cause_of_abort, start,        open_stream, close_stream,
      allocate,          release,        clear,        copy,        await_segment,
      rewrite,           run_chore,      select_items, sort_keys};
  return &backend;
}
