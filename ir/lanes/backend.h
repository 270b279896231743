// What a GPU back end gives the host driver. Each function gives NULL, or a message that outlives the call.
// Any thread may call them; each thread's calls run in a stream of its own, and return when they are
// complete.
#pragma once

#include "ir/lanes/launch.h"

// Changes whenever the two sides could disagree about the ops or the layout of what they share.
#define BACKEND_SIGNATURE \
  ((uint64_t)OPCODE_COUNT << 48 ^ sizeof(Pass) << 24 ^ sizeof(Launch) << 12 ^ sizeof(UnitReport))

typedef struct DeviceBackend {
  uint64_t signature;
  const char *(*open)(void);
  const char *(*free_memory)(size_t *bytes);

  // Leaves NULL, and gives no message, if there is too little memory.
  const char *(*allocate)(void **memory, size_t bytes);
  void (*release)(void *memory);
  const char *(*upload)(void *to, const void *from, size_t bytes);
  const char *(*download)(void *to, const void *from, size_t bytes);

  const char *(*rewrite)(const Launch *launch);

  // For each digest, the index of the first that equals it. Both arrays are the host's.
  const char *(*find_first_equals)(const Digest *digests, uint32_t count, uint32_t *firsts);
} DeviceBackend;

// The one symbol of a back end's shared library: `const DeviceBackend *BACKEND_ENTRY(void)`.
#define BACKEND_ENTRY "wavefold_backend"
