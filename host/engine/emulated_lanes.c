// The primitives of ir/base/lanes.h for a wavefront that runs one lane at a time. They find the faults that a
// GPU would hide: the lanes of each phase run in a new order, and a staged word is poison until its wait.
#include "host/support/failure.h"
#include "ir/base/hash.h"
#include "ir/base/lanes.h"

enum { POISON = 0x7FADBEEF };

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
