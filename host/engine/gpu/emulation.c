// A back end made of host memory. It puts off each copy for as long as a GPU might, so a missing wait shows,
// and its wavefronts take turns, so each uses its own workspace for several tasks.
#include "host/engine/emulated_lanes.h"
#include "host/engine/gpu/gpu.h"
#include "host/support/failure.h"
#include "host/support/memory.h"

enum { EMULATED_MEMORY = 512 << 20, EMULATED_WAVEFRONTS = 16 };

typedef struct {
  void *to;
  const void *from;
  size_t bytes;
  uint32_t segment;
} Copy;

struct DeviceStream {
  uint32_t lanes;
  Failure failure;
  Copy waiting[RING_SEGMENTS]; // Oldest first.
  uint32_t waiting_count;
  char ring[RING_SEGMENTS * SEGMENT_BYTES];
};

static void do_copies(DeviceStream *stream, uint32_t count) {
  for (const Copy *copy = stream->waiting; copy < stream->waiting + count; copy++)
    copy_bytes(copy->to, copy->from, copy->bytes);
  stream->waiting_count -= count;
  memmove(stream->waiting, stream->waiting + count, stream->waiting_count * sizeof *stream->waiting);
}

static void catch_up(DeviceStream *stream) { do_copies(stream, stream->waiting_count); }

static const char *copy(DeviceStream *stream, CopyKind kind, void *to, const void *from, size_t bytes,
                        uint32_t segment) {
  if (stream->waiting_count == RING_SEGMENTS) do_copies(stream, 1);
  stream->waiting[stream->waiting_count++] = (Copy){to, from, bytes, segment};
  return NULL;
}

static const char *await_segment(DeviceStream *stream, uint32_t segment) {
  uint32_t count = stream->waiting_count;
  while (count && stream->waiting[count - 1].segment != segment) count--;
  do_copies(stream, count);
  return NULL;
}

// An emulated GPU's number is its count of lanes.
static const char *open_stream(uint32_t gpu, DeviceStream **stream, char **ring, size_t *free_bytes) {
  *stream = allocate(sizeof **stream);
  (*stream)->lanes = gpu;
  (*stream)->waiting_count = 0;
  *ring = (*stream)->ring;
  *free_bytes = EMULATED_MEMORY;
  return NULL;
}

static void close_stream(DeviceStream *stream) { free(stream); }

static const char *allocate_memory(DeviceStream *stream, void **memory, size_t bytes) {
  *memory = malloc(bytes);
  return NULL;
}

static void release(DeviceStream *stream, void *memory) {
  catch_up(stream);
  free(memory);
}

static const char *clear(DeviceStream *stream, void *memory, size_t bytes) {
  catch_up(stream);
  clear_bytes(memory, bytes);
  return NULL;
}

typedef struct {
  Taker taker;
  Launch *launch;
  uint32_t lanes;
  bool has_left;
} EmulatedWavefront;

static void take_turn(void *argument) {
  EmulatedWavefront *wavefront = argument;
  wavefront->has_left = !emulate_next_task(&wavefront->taker, wavefront->launch, wavefront->lanes);
}

// Gives false if the schedule itself is at fault. The CPU would otherwise take the unit over and hide that.
static bool survives_turn(EmulatedWavefront *wavefront, Failure *failure) {
  if (attempt(take_turn, wavefront, failure)) return true;
  wavefront->has_left = true;
  note_unfinished(&wavefront->taker, failure->kind == FAILURE_UNIT_FULL   ? UNIT_NEEDS_ROOM
                                     : failure->kind == FAILURE_POOL_FULL ? UNIT_NEEDS_POOL
                                                                          : UNIT_FAULTED);
  return failure->kind != FAILURE_SYSTEM;
}

static const char *rewrite(DeviceStream *stream, Launch *launch, uint32_t count) {
  catch_up(stream);
  EmulatedWavefront *wavefronts = allocate_zeroed(count, sizeof *wavefronts);
  for (uint32_t i = 0; i < count; i++)
    wavefronts[i] = (EmulatedWavefront){.launch = launch, .lanes = stream->lanes};
  bool is_sound = true;
  for (uint32_t turn = 0, running = count; running && is_sound; turn = (turn + 1) % count) {
    if (wavefronts[turn].has_left) continue;
    is_sound = survives_turn(&wavefronts[turn], &stream->failure);
    running -= wavefronts[turn].has_left;
  }
  free(wavefronts);
  return is_sound ? NULL : stream->failure.message;
}

static const char *run_chore(DeviceStream *stream, const Chore *chore) {
  catch_up(stream);
  for (uint32_t item = chore->count; item--;) do_chore(chore, item);
  return NULL;
}

static const char *select_items(DeviceStream *stream, const uint64_t *items, uint32_t count, uint32_t least,
                                uint64_t *selected) {
  catch_up(stream);
  selected[0] = 0;
  for (uint32_t i = 0; i < count; i++)
    if ((uint32_t)items[i] >= least) selected[++selected[0]] = items[i];
  return NULL;
}

static int compare_by_key(const void *a, const void *b, void *argument) {
  const uint64_t *keys = argument;
  uint32_t left = *(const uint32_t *)a, right = *(const uint32_t *)b;
  return (keys[left] != keys[right] ? keys[left] < keys[right] : left < right) ? -1 : 1;
}

static const char *sort_keys(DeviceStream *stream, const DigestSort *sort, uint32_t count) {
  catch_up(stream);
  copy_bytes(sort->sorted_indices, sort->indices, count * sizeof *sort->indices);
  qsort_r(sort->sorted_indices, count, sizeof *sort->indices, compare_by_key, sort->keys);
  for (uint32_t i = 0; i < count; i++) sort->sorted_keys[i] = sort->keys[sort->sorted_indices[i]];
  return NULL;
}

const Gpu *emulated_gpu(uint32_t lanes) {
  static const DeviceBackend backend = {.signature = BACKEND_SIGNATURE,
                                        .open = open_stream,
                                        .close = close_stream,
                                        .allocate = allocate_memory,
                                        .release = release,
                                        .clear = clear,
                                        .copy = copy,
                                        .await_segment = await_segment,
                                        .rewrite = rewrite,
                                        .run_chore = run_chore,
                                        .select = select_items,
                                        .sort = sort_keys};
  static const Gpu gpus[] = {{&backend, 32, {"", 32, EMULATED_WAVEFRONTS}, "emulate32"},
                             {&backend, 64, {"", 64, EMULATED_WAVEFRONTS}, "emulate64"}};
  return &gpus[lanes == 64];
}
