// Lets nvcc build the HIP sources, by mapping the runtime calls that they use.
#pragma once

#ifdef __CUDACC__
#include <cuda_runtime.h>

#define hipDeviceAttributeWarpSize cudaDevAttrWarpSize
#define hipDeviceGetAttribute cudaDeviceGetAttribute
#define hipError_t cudaError_t
#define hipErrorOutOfMemory cudaErrorMemoryAllocation
#define hipFree cudaFree
#define hipGetDeviceCount cudaGetDeviceCount
#define hipGetErrorString cudaGetErrorString
#define hipGetLastError cudaGetLastError
#define hipMalloc cudaMalloc
#define hipMemcpyAsync cudaMemcpyAsync
#define hipMemcpyDeviceToHost cudaMemcpyDeviceToHost
#define hipMemcpyHostToDevice cudaMemcpyHostToDevice
#define hipMemcpyKind cudaMemcpyKind
#define hipMemGetInfo cudaMemGetInfo
#define hipStreamPerThread cudaStreamPerThread
#define hipStreamSynchronize cudaStreamSynchronize
#define hipSuccess cudaSuccess

// Some rules call through pointers, so the compiler cannot size the stack.
static inline hipError_t reserve_stack(size_t bytes) { return cudaDeviceSetLimit(cudaLimitStackSize, bytes); }
#else
#include <hip/hip_runtime.h>

// The compiler allows 16 KB for a call through a pointer.
static inline hipError_t reserve_stack(size_t) { return hipSuccess; }
#endif
