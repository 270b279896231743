#include "host/engine/gpu/link.h"

#include "host/support/clock.h"

void check_device(const char *message) {
  if (message) fail(FAILURE_SYSTEM, NULL, "the GPU failed: %s", message);
}

void open_link(Link *link, const Gpu *gpu) {
  link->gpu = gpu;
  check_device(gpu->backend->open(gpu->number, &link->stream, &link->ring, &link->free_bytes));
}

void close_link(Link *link) {
  for (uint32_t i = 0; i < link->allocation_count; i++)
    link->gpu->backend->release(link->stream, link->allocations[i]);
  if (link->stream) link->gpu->backend->close(link->stream);
  free(link->allocations);
  *link = (Link){0};
}

// The ring.

static char *segment_at(const Link *link, uint32_t segment) {
  return link->ring + (size_t)segment * SEGMENT_BYTES;
}

static void advance_in_ring(Link *link) { link->segment = (link->segment + 1) % RING_SEGMENTS; }

static void charge_copy(const Link *link, CopyKind kind, size_t bytes, uint64_t start) {
  if (!link->totals) return;
  WavefoldDeviceUse *use = &link->totals->use;
  add_to_total(kind == COPY_TO_DEVICE ? &use->bytes_to_device : &use->bytes_from_device, bytes);
  add_to_total(&link->totals->transfer_nanoseconds, nanoseconds_now() - start);
}

DeviceStream *flushed_stream(Link *link) {
  if (!link->gathered) return link->stream;
  check_device(link->gpu->backend->copy(link->stream, COPY_TO_DEVICE, link->destination,
                                        segment_at(link, link->segment), link->gathered, link->segment));
  link->gathered = 0;
  advance_in_ring(link);
  return link->stream;
}

void upload(Link *link, void *to, const void *from, size_t bytes) {
  uint64_t start = nanoseconds_now();
  if (link->gathered && to != link->destination + link->gathered) flushed_stream(link);
  for (size_t done = 0; done < bytes;) {
    if (!link->gathered) {
      check_device(link->gpu->backend->await_segment(link->stream, link->segment));
      link->destination = (char *)to + done;
    }
    size_t piece = MINIMUM(bytes - done, SEGMENT_BYTES - link->gathered);
    memcpy(segment_at(link, link->segment) + link->gathered, (const char *)from + done, piece);
    done += piece;
    if ((link->gathered += piece) == SEGMENT_BYTES) flushed_stream(link);
  }
  charge_copy(link, COPY_TO_DEVICE, bytes, start);
}

// The device fills the segments ahead while the host empties the one behind.
void download(Link *link, void *to, const void *from, size_t bytes) {
  uint64_t start = nanoseconds_now();
  const DeviceBackend *backend = link->gpu->backend;
  DeviceStream *stream = flushed_stream(link);
  uint32_t first = link->segment;
  for (size_t asked = 0, done = 0; done < bytes; done += SEGMENT_BYTES) {
    for (; asked < bytes && asked - done < (size_t)RING_SEGMENTS * SEGMENT_BYTES; asked += SEGMENT_BYTES) {
      check_device(backend->copy(stream, COPY_FROM_DEVICE, segment_at(link, link->segment),
                                 (const char *)from + asked, MINIMUM(bytes - asked, SEGMENT_BYTES),
                                 link->segment));
      advance_in_ring(link);
    }
    uint32_t segment = (uint32_t)((first + done / SEGMENT_BYTES) % RING_SEGMENTS);
    check_device(backend->await_segment(stream, segment));
    memcpy((char *)to + done, segment_at(link, segment), MINIMUM(bytes - done, SEGMENT_BYTES));
  }
  charge_copy(link, COPY_FROM_DEVICE, bytes, start);
}

void *download_to_arena(Link *link, Arena *arena, const void *from, size_t bytes) {
  void *copy = arena_allocate(arena, bytes);
  download(link, copy, from, bytes);
  return copy;
}

// Memory.

static void release_memory(Link *link, void *memory) {
  if (!memory) return;
  link->gpu->backend->release(flushed_stream(link), memory);
  uint32_t i = 0;
  while (link->allocations[i] != memory) i++;
  link->allocations[i] = link->allocations[--link->allocation_count];
}

void release_buffer(Link *link, DeviceBuffer *buffer) {
  release_memory(link, buffer->at);
  *buffer = (DeviceBuffer){0};
}

// Freeing memory waits for every stream on the GPU, so a buffer that has grown gets some room to spare.
bool try_to_fit_buffer(Link *link, DeviceBuffer *buffer, size_t bytes) {
  if (bytes <= buffer->capacity) return true;
  size_t spare = buffer->at ? bytes / 4 : 0;
  release_buffer(link, buffer);
  RESERVE(link->allocations, link->allocation_capacity, link->allocation_count + 1);
  // The byte beyond keeps buffers from being adjacent, since one copy cannot span two allocations.
  check_device(link->gpu->backend->allocate(link->stream, &buffer->at, bytes + spare + 1));
  if (!buffer->at) return spare && try_to_fit_buffer(link, buffer, bytes);
  link->allocations[link->allocation_count++] = buffer->at;
  buffer->capacity = bytes + spare;
  return true;
}

void *fit_buffer(Link *link, DeviceBuffer *buffer, size_t bytes) {
  if (!try_to_fit_buffer(link, buffer, bytes)) check_device("out of memory");
  return buffer->at;
}

void *extend_buffer(Link *link, DeviceBuffer *buffer, size_t bytes, size_t kept) {
  if (!kept || bytes <= buffer->capacity) return fit_buffer(link, buffer, bytes);
  DeviceBuffer larger = {0};
  fit_buffer(link, &larger, bytes + bytes / 2);
  DeviceStream *stream = flushed_stream(link);
  check_device(
      link->gpu->backend->copy(stream, COPY_WITHIN_DEVICE, larger.at, buffer->at, kept, link->segment));
  release_buffer(link, buffer);
  *buffer = larger;
  return larger.at;
}

void clear_on_device(Link *link, void *memory, size_t bytes) {
  check_device(link->gpu->backend->clear(flushed_stream(link), memory, bytes));
}

void run_chore(Link *link, Chore chore) {
  if (chore.count) check_device(link->gpu->backend->run_chore(flushed_stream(link), &chore));
}

Selection download_selection(Link *link, Arena *arena, const uint64_t *items, uint32_t count, uint32_t least,
                             uint32_t most) {
  uint64_t *selected = fit_buffer(link, &link->selection, ((size_t)most + 1) * sizeof *selected), found = 0;
  check_device(link->gpu->backend->select(flushed_stream(link), items, count, least, selected));
  download(link, &found, selected, sizeof found);
  return (Selection){download_to_arena(link, arena, selected + 1, found * sizeof *selected), (uint32_t)found};
}

void *mirror(Link *link, Mirror *mirror, const void *content, size_t bytes) {
  if (bytes > mirror->content.length || (bytes && memcmp(mirror->content.at, content, bytes) != 0)) {
    mirror->content.length = 0;
    upload(link, fit_buffer(link, &mirror->buffer, bytes), content, bytes);
    buffer_append(&mirror->content, content, bytes);
  }
  return mirror->buffer.at;
}
