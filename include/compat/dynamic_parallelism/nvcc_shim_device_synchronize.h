// Supplied by nvcc-shim: cudaDeviceSynchronize in device code, which today's device runtime lacks. It comes in two
// forms. One is dropped, and leaves a call in the PTX from which the shim proves that nothing depends on it. The other
// waits for the children, for a bounded time.
#pragma GCC system_header

#ifdef __CUDACC__
#include <stdio.h>

#ifdef NVCC_SHIM_SUPPLY_waiting_synchronize
#include "nvcc_shim_wait_for_children.h"
#endif

#ifdef __CUDA_ARCH__
// The old runtime queued the launches beyond its limit. Today's refuses them, which a program that never checked for
// that would not notice.
static __device__ __noinline__ void nvcc_shim_synchronize_point() {
  asm volatile("" ::: "memory");
  if (cudaPeekAtLastError() != cudaErrorLaunchPendingCountExceeded) return;
  printf("nvcc-shim: a launch from device code was refused; raise cudaLimitDevRuntimePendingLaunchCount\n");
  __trap();
}

// The children of a block's own stream run one after another. So with every stream turned into that one, a child that
// is launched after a synchronize still starts after those before it.
static __host__ __device__ inline cudaError_t nvccShimStreamCreate(cudaStream_t* stream, unsigned /*flags*/) {
  *stream = 0;
  return cudaSuccess;
}

static __host__ __device__ inline cudaError_t nvccShimStreamDestroy(cudaStream_t /*stream*/) { return cudaSuccess; }

#undef cudaStreamDestroy
#define cudaStreamCreateWithFlags nvccShimStreamCreate
#define cudaStreamDestroy nvccShimStreamDestroy
#endif

static __host__ __device__ __forceinline__ cudaError_t nvccShimDeviceSynchronize() {
#ifdef __CUDA_ARCH__
  nvcc_shim_synchronize_point();
#ifdef NVCC_SHIM_SUPPLY_waiting_synchronize
  nvcc_shim_children::wait();
#endif
  return cudaSuccess;
#else
  return cudaDeviceSynchronize();
#endif
}

// A function cannot be overloaded for the device alone.
#define cudaDeviceSynchronize nvccShimDeviceSynchronize
#endif
