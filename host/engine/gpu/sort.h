#pragma once

#include "host/engine/gpu/link.h"

// For each digest, the index of the first that equals it. Both arrays are the host's.
void find_first_equals_on_gpu(Link *link, const Digest *digests, uint32_t count, uint32_t *firsts);
