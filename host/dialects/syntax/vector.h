// What the files of vector syntax share.
#pragma once

#include "host/dialects/syntax/syntax.h"
#include "ir/dialects/vector/checks.h"

// The type that the text gave a group, or NONE.
static inline Term parsed_type(const OpState *op, uint32_t group) {
  return op->groups[group].types.count ? op->groups[group].types.at[0] : NONE;
}
