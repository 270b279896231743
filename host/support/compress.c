#include "host/support/compress.h"

#include <zstd.h>

#include "host/support/failure.h"

void append_compressed(Buffer *to, const Buffer *plain, int level) {
  size_t room = ZSTD_compressBound(plain->length);
  size_t size = ZSTD_compress(buffer_reserve(to, room), room, plain->at, plain->length, level);
  if (ZSTD_isError(size)) fail(FAILURE_MEMORY, NULL, "out of memory");
  to->length += size;
}
