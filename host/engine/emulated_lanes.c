// All code over lanes once more, for a wavefront that runs one lane at a time. This finds the faults that a
// GPU would hide: the lanes of each step run in a new order, and a staged word is poison until its wait.
#define EMULATE_LANES
#include "host/engine/emulated_lanes.h"

#include "host/support/failure.h"

// NOLINTBEGIN(bugprone-suspicious-include)
#include "ir/analysis/dominance_order.c"
#include "ir/analysis/fingerprint.c"
#include "ir/graph/order.c"
#include "ir/graph/pack.c"
#include "ir/graph/unpack.c"
#include "ir/lanes/launch.c"
#include "ir/lanes/wavefront.c"
#include "ir/passes/canonicalize.c"
#include "ir/passes/cse.c"
#include "ir/passes/dead_arguments.c"
#include "ir/passes/gather_constants.c"
#include "ir/passes/measure.c"
#include "ir/passes/pipeline.c"
#include "ir/passes/simplify.c"
#include "ir/passes/sweep.c"
// NOLINTEND(bugprone-suspicious-include)

enum { POISON = 0x7FADBEEF };

static _Thread_local struct {
  uint32_t count, current;
  uint32_t start, stride; // The lanes take their turns from `start`, an odd stride apart.
  uint64_t random;
  bool in_leader_section;
  uint32_t *staged[MAX_LANES];
  const uint32_t *in_flight[MAX_LANES];
} lanes;

bool emulate_next_task(Taker *taker, Launch *launch, uint32_t lane_count) {
  clear_bytes(&lanes, sizeof lanes);
  lanes.count = lane_count;
  lanes.stride = 1;
  return run_next_task(taker, launch);
}

static void require_all_lanes(void) {
  if (lanes.in_leader_section) fail(FAILURE_SYSTEM, NULL, "a leader's section does not end in its barrier");
}

static inline uint32_t wavefront_size(void) { return lanes.count; }

static inline uint32_t lane_of_turn(uint32_t turn) {
  require_all_lanes();
  return lanes.current = (lanes.start + turn * lanes.stride) & (lanes.count - 1);
}

static inline void barrier(void) {
  require_all_lanes();
  lanes.random = hash_step(lanes.random, 1);
  lanes.start = (uint32_t)lanes.random;
  lanes.stride = (uint32_t)(lanes.random >> 32) | 1;
}

static inline bool begin_leader_section(void) {
  barrier();
  return lanes.in_leader_section = true;
}

static inline void end_leader_section(void) {
  lanes.in_leader_section = false;
  barrier();
}

static inline LaneMask ballot(const bool *vote) {
  LaneMask votes = 0;
  for (uint32_t lane = 0; lane < lanes.count; lane++) votes |= (LaneMask)vote[lane] << lane;
  barrier();
  return votes;
}

static inline LaneMask unite_masks(const LaneMask *mask) {
  LaneMask all = 0;
  for (uint32_t lane = 0; lane < lanes.count; lane++) all |= mask[lane];
  barrier();
  return all;
}

static inline uint32_t sum_over_lanes(uint32_t *count) {
  uint32_t sum = 0;
  for (uint32_t lane = 0; lane < lanes.count; lane++) count[lane] = lane_add(&sum, count[lane]);
  barrier();
  return sum;
}

static inline void find_peers(const uint64_t *key, LaneMask *peers) {
  for (uint32_t lane = 0; lane < lanes.count; lane++) {
    peers[lane] = 0;
    for (uint32_t other = 0; other < lanes.count; other++)
      peers[lane] |= (LaneMask)(key[other] == key[lane]) << other;
  }
  barrier();
}

static inline void stage_word(uint32_t *row, const uint32_t *source) {
  *(lanes.staged[lanes.current] = row + lanes.current) = POISON;
  lanes.in_flight[lanes.current] = source;
}

static inline void await_staged(void) {
  for (uint32_t lane = 0; lane < lanes.count; lane++) {
    if (lanes.in_flight[lane]) *lanes.staged[lane] = *lanes.in_flight[lane];
    lanes.in_flight[lane] = NULL;
  }
  barrier();
}
