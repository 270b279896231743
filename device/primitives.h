// Selection and sorting from rocPRIM, or from CUB on NVIDIA.
// Each primitive, given no temporary memory, only says how much it needs.
#pragma once

#include "device/runtime.h"
#include "ir/lanes/chores.h"

struct LowHalfIsAtLeast {
  uint32_t least;
  __host__ __device__ bool operator()(uint64_t item) const { return (uint32_t)item >= least; }
};

#ifdef __CUDACC__

#include <cub/device/device_radix_sort.cuh>
#include <cub/device/device_select.cuh>

static hipError_t select_if(void *temporary, size_t &bytes, const uint64_t *items, uint32_t count,
                            LowHalfIsAtLeast test, uint64_t *selected, hipStream_t stream) {
  return cub::DeviceSelect::If(temporary, bytes, items, selected + 1, selected, count, test, stream);
}

static hipError_t sort_pairs(void *temporary, size_t &bytes, const DigestSort &sort, uint32_t count,
                             hipStream_t stream) {
  return cub::DeviceRadixSort::SortPairs(temporary, bytes, sort.keys, sort.sorted_keys, sort.indices,
                                         sort.sorted_indices, count, 0, 64, stream);
}

#else

#include <rocprim/rocprim.hpp>

static hipError_t select_if(void *temporary, size_t &bytes, const uint64_t *items, uint32_t count,
                            LowHalfIsAtLeast test, uint64_t *selected, hipStream_t stream) {
  return rocprim::select(temporary, bytes, items, selected + 1, selected, count, test, stream);
}

static hipError_t sort_pairs(void *temporary, size_t &bytes, const DigestSort &sort, uint32_t count,
                             hipStream_t stream) {
  return rocprim::radix_sort_pairs(temporary, bytes, sort.keys, sort.sorted_keys, sort.indices,
                                   sort.sorted_indices, count, 0, 64, stream);
}

#endif
