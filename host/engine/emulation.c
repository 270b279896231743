// A device made of host memory, whose wavefronts run the real schedule one lane at a time. It finds the
// faults that a GPU would hide: the lanes of each phase run in a new order, and a staged word is poison until
// its wait.
#include "host/engine/gpu.h"

enum { POISON = 0x7FADBEEF, EMULATED_MEMORY = 256 << 20 };

uint32_t current_lane(const Lanes *lanes) { return lanes->current; }

void require_all_lanes(const Lanes *lanes) {
  if (lanes->in_leader_section) fail(FAILURE_SYSTEM, NULL, "a leader's section does not end in its barrier");
}

bool begin_leader_section(Lanes *lanes) {
  barrier(lanes);
  lanes->current = 0;
  return lanes->in_leader_section = true;
}

void end_leader_section(Lanes *lanes) {
  lanes->in_leader_section = false;
  barrier(lanes);
}

void barrier(Lanes *lanes) {
  require_all_lanes(lanes);
  for (uint32_t i = lanes->count; i > 1; i--) {
    lanes->random = hash_step(lanes->random, i);
    uint8_t *other = &lanes->order[lanes->random % i], last = lanes->order[i - 1];
    lanes->order[i - 1] = *other;
    *other = last;
  }
}

void ballot(Lanes *lanes, bool vote) {
  lanes->votes = (lanes->votes & ~(1ULL << lanes->current)) | (uint64_t)vote << lanes->current;
}

void stage_word(Lanes *lanes, uint32_t row, const uint32_t *source) {
  lanes->staged[row][lanes->current] = POISON;
  lanes->in_flight[row][lanes->current] = source;
}

void await_staged(Lanes *lanes) {
  for (uint32_t row = 0; row < STAGED_ROWS; row++)
    for (uint32_t lane = 0; lane < lanes->count; lane++) {
      if (lanes->in_flight[row][lane]) lanes->staged[row][lane] = *lanes->in_flight[row][lane];
      lanes->in_flight[row][lane] = NULL;
    }
  barrier(lanes);
}

typedef struct {
  const Launch *launch;
  uint32_t index;
  Wavefront wavefront;
} Block;

static void emulate_block(void *argument) {
  Block *block = argument;
  for (uint32_t lane = 0; lane < MAX_LANES; lane++) block->wavefront.lanes.order[lane] = (uint8_t)lane;
  run_block(&block->wavefront, block->launch, block->index);
}

static const char *rewrite_with(uint32_t lanes, const Launch *launch) {
  static _Thread_local Failure failure;
  for (uint32_t i = 0; i < launch->task_count; i++) {
    Block block = {launch, i, {.lanes = {.count = lanes, .random = i}}};
    if (!attempt(emulate_block, &block, &failure)) {
      // A rule that edits out of turn works on the CPU, which would otherwise take the unit over and hide the
      // fault.
      if (failure.kind == FAILURE_SYSTEM || (failure.kind == FAILURE_FAULT && block.wavefront.unit.probing))
        return failure.message;
      launch->reports[i].status = failure.kind == FAILURE_UNIT_FULL   ? UNIT_NEEDS_ROOM
                                  : failure.kind == FAILURE_POOL_FULL ? UNIT_NEEDS_POOL
                                                                      : UNIT_FAULTED;
    }
  }
  return NULL;
}

static const char *rewrite_32(const Launch *launch) { return rewrite_with(32, launch); }
static const char *rewrite_64(const Launch *launch) { return rewrite_with(64, launch); }

static const char *free_memory(size_t *bytes) {
  *bytes = EMULATED_MEMORY;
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

const DeviceBackend *emulated_backend(uint32_t lanes) {
  static const DeviceBackend backends[] = {
      {BACKEND_SIGNATURE, NULL, free_memory, allocate_memory, free, copy, copy, rewrite_32, NULL},
      {BACKEND_SIGNATURE, NULL, free_memory, allocate_memory, free, copy, copy, rewrite_64, NULL},
  };
  return &backends[lanes == 64];
}
