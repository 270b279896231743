#include "ir/passes/count_conflicts.h"

#include "ir/passes/remarks.h"

IR_FUNCTION void count_conflicts(Run *run) {
  uint64_t cycles = unit_conflicts(run->unit, (Chipset)run->pass->options[CONFLICTS_CHIPSET]).cycles;
  if (!cycles) return;
  Term remark = i64_attribute(run->unit->pool, (int64_t)MINIMUM(cycles, UINT32_MAX));
  add_remarks(run, span(&remark, 1));
}
