// A unified diff of two printed modules, in which values may have other names.
#pragma once

#include "host/support/memory.h"
#include "ir/base/base.h"

// Appends the hunks, and gives whether there are any. Each text must have a zero byte after it.
bool append_hunks(Text old_text, Text new_text, bool ignores_names, Arena *scratch, Buffer *out);
