#pragma once

#include "host/support/memory.h"

// Appends one zstd frame. Frames that follow one another decompress as one text.
void append_compressed(Buffer *to, const Buffer *plain, int level);
