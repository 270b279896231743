// What the checks of memref views share with those of tensor slices and reshapes.
#pragma once

#include "ir/terms/form.h"

// For the offsets, sizes or strides of a window, which are in an operand group and the slot `part`.
IR_FUNCTION const char *check_window_list(const Pool *pool, const Form *form, uint32_t group, uint32_t part,
                                          uint32_t count);

// Whether a type has the window's sizes, and its strides if they are given, apart from some of size 1.
IR_FUNCTION bool shows_window(Integers shape, Integers sizes, const int64_t *stated, const int64_t *strides);

// For expand_shape and collapse_shape. Gives the ends of the groups.
IR_FUNCTION const char *check_grouping(const Pool *pool, Arena *scratch, const Form *form, Term expanded,
                                       Term collapsed, Integers *ends);
