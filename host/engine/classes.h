// The classes of equal modules that a job has met. The index is in memory, and most of the keys that confirm
// a match are in a temporary file.
#pragma once

#include "host/support/memory.h"
#include "ir/base/hash.h"

// The first member.
typedef struct {
  uint32_t file;
  uint64_t module;
} Representative;

// Starts zeroed.
typedef struct {
  struct Class *classes;
  uint32_t count, capacity;
  uint32_t *slots, slot_mask;
  Buffer recent_keys, fetched_key;
  uint64_t spilled; // The bytes of keys before the recent ones.
  int spill_file;
  bool has_spill_file;
  bool never_spills; // May be set.
} Classes;

// Gives true, and replaces `*member` with the first of its class, if the module is a duplicate. Otherwise the
// module founds a class.
bool join_class(Classes *classes, Digest fingerprint, const char *key, size_t key_size,
                Representative *member);
void free_classes(Classes *classes);
