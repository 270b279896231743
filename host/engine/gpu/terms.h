// A context's pool on a device. Pools only grow, so each side is sent only the terms that it lacks, and
// enters them in a table of its own. Only one side may be ahead: the host must fetch before it interns.
#pragma once

#include "host/engine/gpu/link.h"

// Starts zeroed.
typedef struct {
  Pool pool;             // As it was after the last launch.
  uint32_t shared_words; // Both sides have the terms below this.
  DeviceBuffer words, slots, entries;
  PoolOwner owner;
} DeviceTerms;

// Makes `terms->pool` ready for a launch that may add that many terms.
void send_terms(Link *link, DeviceTerms *terms, const Pool *host, size_t new_terms, Arena *scratch);

// Takes note of the pool as a launch has left it.
void note_terms(DeviceTerms *terms, const Pool *after);

// The host's pool changes only when all has arrived.
void fetch_terms(Link *link, DeviceTerms *terms, Pool *host, Arena *scratch);
