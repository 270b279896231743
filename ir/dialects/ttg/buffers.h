// TritonGPU's buffer type, which is kept as text.
#pragma once

#include "ir/analysis/op_kinds.h"

// Such a buffer keeps the contents that it was allocated with.
IR_INLINE bool is_immutable_buffer(const Pool *pool, Term type) {
  Text text = term_text(pool, kind_of(pool, type) == TYPE_OPAQUE ? type : NONE);
  return has_prefix(text, "!ttg.memdesc<") && !has_substring(text, "mutable");
}
