// The offsets, sizes and strides of memref.subview and of the tensor slices.
#pragma once

#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/memref.h"

typedef struct {
  Integers offsets, sizes, strides;
} Window;

IR_INLINE Window window_of_draft(const Pool *pool, const Draft *draft) {
  const Term *slots = draft->parts.attributes;
  Window window = {term_integers(pool, slots[WINDOW_OFFSETS]), term_integers(pool, slots[WINDOW_SIZES]),
                   term_integers(pool, slots[WINDOW_STRIDES])};
  return window;
}

// Whether the verifier finds nothing of the window outside the shape.
IR_FUNCTION bool window_may_fit(Window window, Integers shape);

// The least constant that may become a number in the list `part`.
IR_INLINE int64_t least_in_window(uint32_t part) { return part == WINDOW_STRIDES ? ANY_NUMBER : 0; }
