// The schedule's own staging step, followed by a read of what it staged.
#include "device/lanes.h"

#include "ir/lanes/wavefront.c"

extern "C" __attribute__((global)) void stage_and_read(Node *order, uint32_t count, Node *out) {
  __attribute__((shared)) Wavefront wavefront;
  wavefront.unit.order = order;
  wavefront.unit.order_count = count;
  stage_ops(&wavefront, 0, STAGED_OPS);
  await_staged(&wavefront.lanes);
  uint32_t lane = current_lane(&wavefront.lanes);
  out[lane] = wavefront.lanes.staged[STAGED_OPS][lane ^ 1];
}
