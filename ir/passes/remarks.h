#pragma once

#include "ir/passes/pipeline.h"

// Appends to the report's remarks. Each call interns the whole array anew, so a pass makes one.
IR_INLINE void add_remarks(Run *run, Span more) {
  if (!more.count) return;
  Unit *u = run->unit;
  List remarks = list_copy(&u->scratch, term_children(u->pool, run->report->remarks));
  list_extend(&u->scratch, &remarks, more);
  run->report->remarks = array_attribute(u->pool, list_span(remarks));
}
