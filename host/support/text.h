#pragma once

#include <ctype.h>

#include "ir/base/arena.h"

static inline Text trim(Text text) {
  while (text.length && isspace((unsigned char)*text.at)) text = text_span(text.at + 1, text.length - 1);
  while (text.length && isspace((unsigned char)text.at[text.length - 1])) text.length--;
  return text;
}

// With a zero byte after it.
static inline const char *copy_text(Arena *arena, Text text) {
  char *copy = NEW_ARRAY(arena, char, (size_t)text.length + 1);
  copy_bytes(copy, text.at, text.length);
  copy[text.length] = 0;
  return copy;
}
