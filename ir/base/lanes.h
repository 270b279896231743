// A wavefront as phases over lanes, with the few primitives that they need. The device has them in hardware.
// The host emulates them, with the lanes of each phase in a new order and staged words poisoned until their
// wait.
#pragma once

#include "ir/base/base.h"

enum { MAX_LANES = 64, STAGED_ROWS = 4 };

// In LDS on the device.
typedef struct {
  uint32_t staged[STAGED_ROWS][MAX_LANES];
  uint64_t votes;
  uint32_t count;
#if !IR_ON_DEVICE
  uint32_t current; // The lane that is running.
  uint8_t order[MAX_LANES];
  bool in_leader_section;
  uint64_t random;
  const uint32_t *in_flight[STAGED_ROWS][MAX_LANES];
#endif
} Lanes;

#if IR_ON_DEVICE
#define LANE_PRIMITIVE __attribute__((device))
#define FOR_LANES(lanes, lane) for (uint32_t lane = current_lane(lanes), once = 1; once; once = 0)
#else
#define LANE_PRIMITIVE
#define FOR_LANES(lanes, lane) \
  for (uint32_t turn = (require_all_lanes(lanes), 0), lane; \
       turn < (lanes)->count && (lane = (lanes)->current = (lanes)->order[turn], true); turn++)

// A fault of the engine inside a leader's section, which the other lanes do not enter.
void require_all_lanes(const Lanes *lanes);
#endif

// Runs the next statement on one lane, between two barriers. This is the only way to single out a lane:
// without the barriers a compiler may merge two such tests into a loop that the other lanes never rejoin. The
// emulation refuses a `return` or `goto` out of the section, and any phase or barrier inside it.
#define ON_LEADER(lanes) \
  for (bool in_section = true; in_section; in_section = false, end_leader_section(lanes)) \
    for (bool leads = begin_leader_section(lanes); leads; leads = false)

LANE_PRIMITIVE bool begin_leader_section(Lanes *lanes);
LANE_PRIMITIVE void end_leader_section(Lanes *lanes);

LANE_PRIMITIVE uint32_t current_lane(const Lanes *lanes);

// Ends a phase: what each lane wrote, all can read. If any lane has abandoned the unit, none comes back.
LANE_PRIMITIVE void barrier(Lanes *lanes);

// Every lane of a phase calls this. After the barrier, `votes` has a bit for each.
LANE_PRIMITIVE void ballot(Lanes *lanes, bool vote);

// Starts copying a word of global memory to this lane's place in a staged row.
LANE_PRIMITIVE void stage_word(Lanes *lanes, uint32_t row, const uint32_t *source);

// A memory-counter wait for all the copies, and then a barrier.
LANE_PRIMITIVE void await_staged(Lanes *lanes);
