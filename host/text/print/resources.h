// The entries of a module's `{-# ... #-}` section. Those of the builtin dialect are blobs, which attributes
// name as in `dense_resource<weights>`. Only their owners know what uses the others.
#pragma once

#include "host/support/memory.h"
#include "ir/base/arena.h"

typedef struct {
  Text section, owner, name, value; // As they are spelled.
  bool is_blob;
  bool is_used; // For the caller to set.
} Resource;

typedef struct {
  Resource *at;
  uint32_t count;
  Resource **blobs; // Sorted by name.
  uint32_t blob_count;
} Resources;

// There are none if the text has another structure than MLIR gives it, or if two blobs have one name.
Resources list_resources(Arena *arena, Text section);

// The first blob whose name stands alone in angle brackets, or NULL. The text moves on to that name, and
// `length` gets its length there.
Resource *find_resource_mention(const Resources *resources, Text *text, uint32_t *length);

// Appends the section without the blobs that the text from `start` on does not name, as mlir-opt lays it out.
void append_used_resources(Buffer *out, size_t start, Text section, Arena *scratch);
