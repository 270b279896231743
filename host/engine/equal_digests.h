// Groups fingerprints that are all at hand, on a GPU if that pays. classes.h confirms a match.
#pragma once

#include "host/engine/batch.h"

// For each digest, the index of the first that equals it.
void find_first_equals(const Digest *digests, uint32_t count, uint32_t *firsts, const BatchOptions *options);
