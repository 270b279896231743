// Edits that compute the sizes of tensors.
#pragma once

#include "ir/graph/mixed_list.h"
#include "ir/graph/slots/tensor.h"

// With a new tensor.dim for each size that is dynamic.
IR_FUNCTION MixedEntry tensor_size(Unit *u, Value tensor, uint32_t dimension);
IR_FUNCTION MixedEntry *tensor_sizes(Unit *u, Value tensor);

// With a new affine.apply, unless all are numbers. The values become its symbols or its dimensions.
IR_FUNCTION MixedEntry sum_of_entries(Unit *u, const MixedEntry *entries, uint32_t count, bool as_symbols);

IR_FUNCTION Value create_empty_tensor(Unit *u, Term like, MixedList sizes);
