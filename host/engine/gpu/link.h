// One thread's stream on a GPU, with its memory and its copies. Everything here fails if the GPU does, and
// the link is then good only for closing.
#pragma once

#include "host/engine/batch.h"
#include "host/engine/gpu/gpu.h"

// Starts zeroed. The link owns the memory.
typedef struct {
  void *at;
  size_t capacity;
} DeviceBuffer;

// Starts zeroed.
typedef struct {
  const Gpu *gpu;
  BatchTotals *totals; // May be NULL.
  DeviceStream *stream;
  size_t free_bytes; // When it was opened.
  void **allocations;
  uint32_t allocation_count, allocation_capacity;
  DeviceBuffer selection;

  char *ring;
  uint32_t segment;  // In which uploads are being gathered,
  char *destination; // where they will go,
  size_t gathered;   // and their bytes.
} Link;

void open_link(Link *link, const Gpu *gpu);
void close_link(Link *link);

// Fails if a back end has given a message.
void check_device(const char *message);

// The stream, once all uploads have been put in it.
DeviceStream *flushed_stream(Link *link);

// These lose the content if the buffer has to grow. The first gives false if there is too little memory.
bool try_to_fit_buffer(Link *link, DeviceBuffer *buffer, size_t bytes);
void *fit_buffer(Link *link, DeviceBuffer *buffer, size_t bytes);

// The same, but the first `kept` bytes stay.
void *extend_buffer(Link *link, DeviceBuffer *buffer, size_t bytes, size_t kept);
void release_buffer(Link *link, DeviceBuffer *buffer);

// Returns once `from` may change, which is mostly before the bytes arrive. Uploads to adjacent places are one
// copy.
void upload(Link *link, void *to, const void *from, size_t bytes);
void download(Link *link, void *to, const void *from, size_t bytes);
void *download_to_arena(Link *link, Arena *arena, const void *from, size_t bytes);

void clear_on_device(Link *link, void *memory, size_t bytes);
void run_chore(Link *link, Chore chore);

typedef struct {
  const uint64_t *at;
  uint32_t count;
} Selection;

// Downloads those items whose low halves are `least` or more. There must be no more of them than `most`.
Selection download_selection(Link *link, Arena *arena, const uint64_t *items, uint32_t count, uint32_t least,
                             uint32_t most);

// A buffer that remembers its content, so that the same content is not sent twice. Starts zeroed.
typedef struct {
  DeviceBuffer buffer;
  Buffer content;
} Mirror;

// Gives the place on the device.
void *mirror(Link *link, Mirror *mirror, const void *content, size_t bytes);
