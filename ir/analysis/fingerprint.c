// Users store fingerprints, so any change to what is digested here is a new WAVEFOLD_FINGERPRINT_VERSION.
#include "ir/analysis/fingerprint.h"

#include "ir/graph/order.h"

LANE_FUNCTION void number_variables(Unit *u) {
  order_as_text(u);
  ON_LEADER
    u->link[ROOT] = 1;
  for (uint32_t first = ROOT + 1, end = u->order_count, count = 2; first < end; first += LANES) {
    PER_LANE(Node, node);
    PER_LANE(uint32_t, numbers);
    FOR_LANES {
      OWN(node) = first + lane < end ? u->order[first + lane] : NONE;
      OWN(numbers) = is_plain_constant(u, OWN(node)) ? 0 : 1 + result_count(u, OWN(node));
    }
    uint32_t total = sum_over_lanes(numbers);
    FOR_LANES
      if (OWN(node)) u->link[OWN(node)] = count + OWN(numbers) + 1;
    count += total;
  }
  barrier();
}

LANE_FUNCTION Digest digest_body(Unit *u) {
  typedef Digest SumOfEachLane[MAX_LANES];
  PHASE_MEMORY(SumOfEachLane, memory);
  Digest *sums = *memory;
  PER_LANE(Digest, sum);
  number_variables(u);
  FOR_LANES
    OWN(sum).low = OWN(sum).high = 0;
  FOR_EACH (at, ROOT + 1, u->order_count) add_digest(&OWN(sum), digest_of_node(u, u->order[at]));
  FOR_LANES
    sums[lane] = OWN(sum);
  barrier();
  Digest total = ZEROED;
  for (uint32_t lane = 0; lane < LANES; lane++) add_digest(&total, sums[lane]);
  barrier();
  return total;
}
