#include "ir/analysis/lds/footprint.h"
#include "ir/analysis/op_kinds.h"
#include "ir/graph/order.h"
#include "ir/passes/pipeline.h"

// Leaves in `queue` the ops that may bear on LDS, which few do, and gives their count.
LANE_STEP uint32_t count_ops(Unit *u, Features *features) {
  typedef uint32_t KnownKinds[REMEMBERED_KINDS];
  PHASE_MEMORY(KnownKinds, memory);
  uint32_t *known = *memory;
  uint32_t counts[KIND_UNKNOWN + 1] = ZEROED, notable = 0;
  clear_words(known, REMEMBERED_KINDS);
  for (uint32_t first = ROOT + 1, end = u->order_count; first < end; first += LANES) {
    PER_LANE(Node, op);
    PER_LANE(OpKind, kind);
    FOR_LANES
      OWN(op) = first + lane < end && is_op(u, u->order[first + lane]) ? u->order[first + lane] : NONE;
    features->values[FEATURE_OPS] += count_lanes(VOTE(OWN(op)));
    features->nested_units += count_lanes(VOTE(opcode_of(u, OWN(op)) == OP_UNIT));
    FOR_LANES
      OWN(kind) = OWN(op) ? kind_of_op(known, u, OWN(op)) : KIND_OTHER;
    if (VOTE(OWN(kind) != KIND_OTHER))
      for (uint32_t counted = KIND_MEMORY; counted <= KIND_UNKNOWN; counted++)
        counts[counted] += count_lanes(VOTE(OWN(kind) == counted));
    LaneMask found = VOTE(OWN(op) && may_have_footprint(u, OWN(op), OWN(kind)));
    FOR_LANES
      if (has_lane(found, lane)) u->queue[notable + rank_in(found, lane)] = OWN(op);
    notable += count_lanes(found);
  }
  bool is_unknown = counts[KIND_UNKNOWN];
  features->values[FEATURE_MEMORY_OPS] = is_unknown ? UNKNOWN_COUNT : counts[KIND_MEMORY];
  features->values[FEATURE_MATRIX_OPS] = is_unknown ? UNKNOWN_COUNT : counts[KIND_MATRIX];
  features->values[FEATURE_WAIT_OPS] = is_unknown ? UNKNOWN_COUNT : counts[KIND_WAIT];
  features->values[FEATURE_BARRIER_OPS] = is_unknown ? UNKNOWN_COUNT : counts[KIND_BARRIER];
  return notable;
}

IR_LOCAL void measure_lds(Run *run, Span notable, Features features) {
  Unit *u = run->unit;
  Chipset chipset = (Chipset)run->pass->options[MEASURED_CHIPSET];
  Footprint footprint = find_footprint(u, notable);
  features.values[FEATURE_LDS_BYTES] = footprint.is_hidden ? UNKNOWN_COUNT : footprint.static_bytes;
  features.footprint = footprint.entries;
  if (chipset) measure_models(u, chipset, footprint.is_hidden, &features);
  run->report->features = features;
}

LANE_FUNCTION void measure_features(Run *run) {
  Unit *u = run->unit;
  Features features = ZEROED;
  features.fingerprint = digest_body(u);
  features.root_form = u->form[ROOT];
  uint32_t notable = count_ops(u, &features);
  if (notable || run->pass->options[MEASURED_CHIPSET]) link_uses(u);
  ON_LEADER
    measure_lds(run, span(u->queue, notable), features);
}
