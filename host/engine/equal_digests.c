#include "host/engine/equal_digests.h"

#include "host/engine/devices.h"
#include "host/engine/gpu/sort.h"

typedef struct {
  const Gpu *gpu;
  Link link;
  const Digest *digests;
  uint32_t count, *firsts;
} Grouping;

static void group_on_gpu(void *argument) {
  Grouping *grouping = argument;
  open_link(&grouping->link, grouping->gpu);
  find_first_equals_on_gpu(&grouping->link, grouping->digests, grouping->count, grouping->firsts);
}

void find_first_equals(const Digest *digests, uint32_t count, uint32_t *firsts, const BatchOptions *options) {
  Grouping grouping = {gpu_for_sorting(options, count), {.totals = options->totals}, digests, count, firsts};
  if (grouping.gpu) {
    Failure failure;
    bool succeeded = attempt(group_on_gpu, &grouping, &failure);
    close_link(&grouping.link);
    if (succeeded) return;
    accept_gpu_failure(options, &failure);
  }
  size_t mask = 15;
  while (mask < (size_t)count * 2) mask = mask * 2 + 1;
  uint32_t *slots = allocate_zeroed(mask + 1, sizeof *slots); // 1 + an index.
  for (uint32_t i = 0; i < count; i++) {
    size_t slot = digests[i].low & mask;
    while (slots[slot] && !same_digest(digests[slots[slot] - 1], digests[i])) slot = (slot + 1) & mask;
    if (!slots[slot]) slots[slot] = i + 1;
    firsts[i] = slots[slot] - 1;
  }
  free(slots);
}
