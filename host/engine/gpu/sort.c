#include "host/engine/gpu/sort.h"

void find_first_equals_on_gpu(Link *link, const Digest *digests, uint32_t count, uint32_t *firsts) {
  DeviceBuffer buffer = {0};
  Digest *there =
      fit_buffer(link, &buffer, count * (sizeof(Digest) + 2 * sizeof(uint64_t) + 2 * sizeof(uint32_t)));
  DigestSort sort = {there, (uint64_t *)(there + count)};
  sort.sorted_keys = sort.keys + count;
  sort.indices = (uint32_t *)(sort.sorted_keys + count);
  sort.sorted_indices = sort.indices + count;
  upload(link, there, digests, count * sizeof *digests);
  run_chore(link, (Chore){CHORE_TAKE_SORT_KEYS, count, {.sort = sort}});
  check_device(link->gpu->backend->sort(flushed_stream(link), &sort, count));
  run_chore(link, (Chore){CHORE_FIND_FIRSTS, count, {.sort = sort}});
  download(link, firsts, sort.indices, count * sizeof *firsts);
  release_buffer(link, &buffer);
}
