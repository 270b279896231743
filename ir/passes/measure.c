#include "ir/analysis/lds/banks.h"
#include "ir/analysis/lds/footprint.h"
#include "ir/analysis/op_kinds.h"
#include "ir/passes/pipeline.h"

// Gives the ops that may bear on LDS, which few do.
IR_LOCAL Span count_ops(Unit *u, Features *features) {
  OpKinds *known = NEW_ZEROED(&u->scratch, OpKinds, 1);
  uint32_t counts[KIND_UNKNOWN + 1] = ZEROED;
  List notable = ZEROED;
  FOR_NESTED (u, node, ROOT) {
    if (!is_op(u, node)) continue;
    features->values[FEATURE_OPS]++;
    features->nested_units += opcode_of(u, node) == OP_UNIT;
    counts[kind_of_op(known, u, node)]++;
    if (may_have_footprint(u, node)) list_add(&u->scratch, &notable, node);
  }
  bool is_unknown = counts[KIND_UNKNOWN];
  features->values[FEATURE_MEMORY_OPS] = is_unknown ? UNKNOWN_COUNT : counts[KIND_MEMORY];
  features->values[FEATURE_MATRIX_OPS] = is_unknown ? UNKNOWN_COUNT : counts[KIND_MATRIX];
  features->values[FEATURE_WAIT_OPS] = is_unknown ? UNKNOWN_COUNT : counts[KIND_WAIT];
  features->values[FEATURE_BARRIER_OPS] = is_unknown ? UNKNOWN_COUNT : counts[KIND_BARRIER];
  return list_span(notable);
}

IR_FUNCTION void measure_features(Run *run) {
  Unit *u = run->unit;
  Chipset chipset = (Chipset)run->pass->options[MEASURED_CHIPSET];
  Features features = ZEROED;
  features.fingerprint = digest_body(u);
  features.root_form = u->form[ROOT];
  Footprint footprint = find_footprint(u, count_ops(u, &features));
  features.values[FEATURE_LDS_BYTES] = footprint.is_hidden ? UNKNOWN_COUNT : footprint.static_bytes;
  features.footprint = footprint.entries;
  if (chipset) {
    Conflicts conflicts = unit_conflicts(u, chipset);
    features.values[FEATURE_BANK_CONFLICTS] =
        footprint.is_hidden || conflicts.unmodelled ? UNKNOWN_COUNT : conflicts.cycles;
  }
  run->report->features = features;
}
