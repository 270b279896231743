// Scan, selection and sort from rocPRIM, or from CUB on NVIDIA.
// Each primitive, given no temporary memory, only says how much it needs.
#pragma once

#include "device/runtime.h"

#ifdef __CUDACC__

#include <cub/cub.cuh>
#include <thrust/iterator/counting_iterator.h>

static hipError_t sum_before_each(void *temporary, size_t &bytes, const uint64_t *items, uint64_t *sums,
                                  uint32_t count) {
  return cub::DeviceScan::ExclusiveSum(temporary, bytes, items, sums, count, hipStreamPerThread);
}

static hipError_t select_flagged(void *temporary, size_t &bytes, const uint8_t *flags, uint32_t *indices,
                                 uint32_t *selected, uint32_t count) {
  return cub::DeviceSelect::Flagged(temporary, bytes, thrust::counting_iterator<uint32_t>(0), flags, indices,
                                    selected, count, hipStreamPerThread);
}

static hipError_t sort_pairs(void *temporary, size_t &bytes, const uint64_t *keys, uint64_t *sorted_keys,
                             const uint32_t *values, uint32_t *sorted_values, uint32_t count) {
  return cub::DeviceRadixSort::SortPairs(temporary, bytes, keys, sorted_keys, values, sorted_values, count, 0,
                                         64, hipStreamPerThread);
}

#else

#include <rocprim/rocprim.hpp>

static hipError_t sum_before_each(void *temporary, size_t &bytes, const uint64_t *items, uint64_t *sums,
                                  uint32_t count) {
  return rocprim::exclusive_scan(temporary, bytes, items, sums, uint64_t{0}, count, rocprim::plus<uint64_t>(),
                                 hipStreamPerThread);
}

static hipError_t select_flagged(void *temporary, size_t &bytes, const uint8_t *flags, uint32_t *indices,
                                 uint32_t *selected, uint32_t count) {
  return rocprim::select(temporary, bytes, rocprim::counting_iterator<uint32_t>(0), flags, indices, selected,
                         count, hipStreamPerThread);
}

static hipError_t sort_pairs(void *temporary, size_t &bytes, const uint64_t *keys, uint64_t *sorted_keys,
                             const uint32_t *values, uint32_t *sorted_values, uint32_t count) {
  return rocprim::radix_sort_pairs(temporary, bytes, keys, sorted_keys, values, sorted_values, count, 0, 64,
                                   hipStreamPerThread);
}

#endif
