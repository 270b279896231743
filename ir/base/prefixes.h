// Tests of how a name starts.
#pragma once

#include "ir/base/base.h"

// The prefixes are separated by single spaces.
IR_INLINE bool starts_with_one_of(Text text, const char *prefixes) {
  for (const char *at = prefixes;; at++) {
    uint32_t matched = 0;
    while (*at && *at != ' ' && matched < text.length && *at == text.at[matched]) at++, matched++;
    if (!*at || *at == ' ') return true;
    while (*at && *at != ' ') at++;
    if (!*at) return false;
  }
}
