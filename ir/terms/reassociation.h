// How memref.expand_shape and collapse_shape group the dimensions of the expanded shape. The groups are runs
// in order, so a grouping is the list of where each ends. Collapsing to rank 0 has no groups.
#pragma once

#include "ir/terms/attributes.h"

IR_INLINE uint32_t group_start(Integers ends, uint32_t group) {
  return group ? (uint32_t)ends.at[group - 1] : 0;
}
IR_INLINE Integers group_part(Integers all, Integers ends, uint32_t group) {
  uint32_t start = group_start(ends, group);
  return integers(all.at + start, (uint32_t)ends.at[group] - start);
}

// From `[[0, 1], [2]]`; false if the attribute is not such a list of runs.
IR_FUNCTION bool read_grouping(const Pool *pool, Arena *scratch, Term attribute, Integers *ends);
IR_FUNCTION Term grouping_attribute(Pool *pool, Arena *scratch, Integers ends);

// The product of some sizes: DYNAMIC if any is, or if it overflows.
IR_FUNCTION int64_t collapsed_size(Integers sizes);

// Whether each group of the expanded shape makes one size of the collapsed shape.
IR_FUNCTION bool grouping_fits(Integers ends, Integers expanded, Integers collapsed);

// Finds the grouping that collapses one shape into another of lower rank. False unless there is just one,
// apart from where dimensions of size 1 go. Adds `base` to each end.
IR_FUNCTION bool find_grouping(Arena *scratch, Integers expanded, Integers collapsed, uint32_t base,
                               IntegerList *ends);

// The results of memref.expand_shape and collapse_shape; NONE if the source's layout allows none.
IR_FUNCTION Term expanded_type(Pool *pool, Arena *scratch, Term source, Integers ends, Integers shape);
IR_FUNCTION Term collapsed_type(Pool *pool, Arena *scratch, Term source, Integers ends);
