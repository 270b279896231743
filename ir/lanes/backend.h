// What a GPU back end gives the host's driver. Each function gives NULL, or a message that outlives the call.
// A stream belongs to one thread at a time. It does its work in order, and may do so after the call returns.
#pragma once

#include "ir/lanes/chores.h"
#include "ir/lanes/launch.h"

// Changes whenever the two sides could disagree about the ops or the layout of what they share.
#define BACKEND_SIGNATURE \
  ((uint64_t)OPCODE_COUNT << 48 ^ sizeof(DeviceBackend) << 36 ^ sizeof(Pass) << 24 ^ sizeof(Launch) << 12 ^ \
   sizeof(UnitReport))

// Pinning memory is far slower than copying it, so all copies of a stream go through one small pinned ring.
enum { RING_SEGMENTS = 8, SEGMENT_BYTES = 256 << 10 };

enum { MAX_GPUS = 64 };

typedef struct {
  char name[64];
  uint32_t lanes;
  uint32_t wavefronts; // Of the rewrite kernel, that the GPU holds at once.
} DeviceInfo;

typedef struct DeviceStream DeviceStream;

typedef enum { COPY_TO_DEVICE, COPY_FROM_DEVICE, COPY_WITHIN_DEVICE } CopyKind;

typedef struct DeviceBackend {
  uint64_t signature;

  // What to tell the user if `start` aborts the process; or NULL if the runtime never does that.
  const char *cause_of_abort;

  // Is called once for a GPU, before any stream is opened on it.
  const char *(*start)(uint32_t gpu, DeviceInfo *info);

  // A stream that `open` has given must be closed, also after a failure.
  const char *(*open)(uint32_t gpu, DeviceStream **stream, char **ring, size_t *free_bytes);
  void (*close)(DeviceStream *stream);

  // Leaves NULL, and gives no message, if there is too little memory.
  const char *(*allocate)(DeviceStream *stream, void **memory, size_t bytes);
  void (*release)(DeviceStream *stream, void *memory);
  const char *(*clear)(DeviceStream *stream, void *memory, size_t bytes);

  // The host's side of a copy lies in that segment of the ring, which the host must await before it touches
  // it.
  const char *(*copy)(DeviceStream *stream, CopyKind kind, void *to, const void *from, size_t bytes,
                      uint32_t segment);
  const char *(*await_segment)(DeviceStream *stream, uint32_t segment);

  // Returns when the kernel has ended.
  const char *(*rewrite)(DeviceStream *stream, Launch *launch, uint32_t wavefronts);
  const char *(*run_chore)(DeviceStream *stream, const Chore *chore);

  // Writes the count of the items whose low halves are `least` or more, and then those items in order.
  const char *(*select)(DeviceStream *stream, const uint64_t *items, uint32_t count, uint32_t least,
                        uint64_t *selected);
  const char *(*sort)(DeviceStream *stream, const DigestSort *sort, uint32_t count);
} DeviceBackend;

// The one symbol of a back end's shared library: `const DeviceBackend *BACKEND_ENTRY(void)`.
#define BACKEND_ENTRY "wavefold_backend"
