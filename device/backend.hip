// The DeviceBackend of a GPU: memory, transfers, launches and primitives.
#include "device/primitives.h"

#include "device/kernels.h"

#define TRY(call) \
  do { \
    hipError_t error = (call); \
    if (error != hipSuccess) return hipGetErrorString(error); \
  } while (0)

enum { STACK_BYTES = 6 << 10, DIGEST_THREADS = 256 };

static int lanes;

static const char *open_device() {
  int count = 0;
  TRY(hipGetDeviceCount(&count));
  if (!count) return "no device was found";
  TRY(hipDeviceGetAttribute(&lanes, hipDeviceAttributeWarpSize, 0));
  TRY(reserve_stack(STACK_BYTES));
  return NULL;
}

static const char *free_memory(size_t *bytes) {
  size_t total = 0;
  TRY(hipMemGetInfo(bytes, &total));
  return NULL;
}

static const char *allocate(void **memory, size_t bytes) {
  hipError_t result = hipMalloc(memory, bytes);
  if (result == hipSuccess) return NULL;
  *memory = NULL;
  (void)hipGetLastError();
  return result == hipErrorOutOfMemory ? NULL : hipGetErrorString(result);
}

static void release(void *memory) { (void)hipFree(memory); }

static const char *finish() {
  TRY(hipGetLastError());
  TRY(hipStreamSynchronize(hipStreamPerThread));
  return NULL;
}

static const char *copy(void *to, const void *from, size_t bytes, hipMemcpyKind kind) {
  TRY(hipMemcpyAsync(to, from, bytes, kind, hipStreamPerThread));
  return finish();
}

static const char *upload(void *to, const void *from, size_t bytes) {
  return copy(to, from, bytes, hipMemcpyHostToDevice);
}
static const char *download(void *to, const void *from, size_t bytes) {
  return copy(to, from, bytes, hipMemcpyDeviceToHost);
}

static const char *rewrite(const Launch *launch) {
  launch_rewrite(*launch, (uint32_t)lanes);
  return finish();
}

// Digests are sorted by their low halves, stably, so the first with the same high half is the first of all.
struct DigestSort {
  Digest *digests;
  uint64_t *keys, *sorted_keys;
  uint32_t *indices, *sorted_indices;
  uint32_t count;
};

static __global__ void take_keys(DigestSort sort) {
  uint32_t i = blockIdx.x * DIGEST_THREADS + threadIdx.x;
  if (i >= sort.count) return;
  sort.keys[i] = sort.digests[i].low;
  sort.indices[i] = i;
}

static __global__ void find_firsts(DigestSort sort) {
  uint32_t i = blockIdx.x * DIGEST_THREADS + threadIdx.x, first = 0;
  if (i >= sort.count) return;
  Digest digest = sort.digests[i];
  for (uint32_t end = sort.count; first < end;) {
    uint32_t middle = first + (end - first) / 2;
    if (sort.sorted_keys[middle] < digest.low)
      first = middle + 1;
    else
      end = middle;
  }
  while (sort.digests[sort.sorted_indices[first]].high != digest.high) first++;
  sort.indices[i] = sort.sorted_indices[first];
}

static const char *sort_digests(char *memory, size_t temporary_bytes, const Digest *digests, uint32_t count,
                                uint32_t *firsts) {
  DigestSort sort = {(Digest *)memory, NULL, NULL, NULL, NULL, count};
  sort.sorted_keys = (sort.keys = (uint64_t *)(sort.digests + count)) + count;
  sort.sorted_indices = (sort.indices = (uint32_t *)(sort.sorted_keys + count)) + count;
  void *temporary = (void *)(((uintptr_t)(sort.sorted_indices + count) + 255) / 256 * 256);
  uint32_t blocks = (count + DIGEST_THREADS - 1) / DIGEST_THREADS;
  TRY(hipMemcpyAsync(sort.digests, digests, count * sizeof(Digest), hipMemcpyHostToDevice,
                     hipStreamPerThread));
  take_keys<<<blocks, DIGEST_THREADS, 0, hipStreamPerThread>>>(sort);
  TRY(sort_pairs(temporary, temporary_bytes, sort.keys, sort.sorted_keys, sort.indices, sort.sorted_indices,
                 count));
  find_firsts<<<blocks, DIGEST_THREADS, 0, hipStreamPerThread>>>(sort);
  return download(firsts, sort.indices, count * sizeof *firsts);
}

static const char *find_first_equals(const Digest *digests, uint32_t count, uint32_t *firsts) {
  size_t temporary_bytes = 0;
  void *memory = NULL;
  TRY(sort_pairs(NULL, temporary_bytes, NULL, NULL, NULL, NULL, count));
  TRY(hipMalloc(&memory, count * (sizeof(Digest) + 2 * sizeof(uint64_t) + 2 * sizeof(uint32_t)) + 256 +
                             temporary_bytes));
  const char *problem = sort_digests((char *)memory, temporary_bytes, digests, count, firsts);
  release(memory);
  return problem;
}

extern "C" __attribute__((visibility("default"))) const DeviceBackend *wavefold_backend() {
  static const DeviceBackend backend = {BACKEND_SIGNATURE, open_device, free_memory,
                                        allocate,          release,     upload,
                                        download,          rewrite,     find_first_equals};
  return &backend;
}
