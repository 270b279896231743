// Finding equal sequences in linear time.
#pragma once

#include "ir/base/arena.h"

// For each key, the index of the first that equals it.
IR_FUNCTION uint32_t *first_equal_keys(Arena *scratch, const Span *keys, uint32_t count);

// The same for the columns of a table whose rows, of which there is at least one, are equally long.
IR_FUNCTION uint32_t *first_equal_columns(Arena *scratch, const Span *rows, uint32_t row_count);
