// Supplied by nvcc-shim: the warp functions without a mask, over the lanes that are active.
#pragma once

#if defined(__CUDACC__) && defined(__CUDA_ARCH__) && __CUDA_ARCH__ >= 700
#include <cuda_runtime.h>

// Macros for the shuffles would collide with the half-precision headers, so those are templates.
#define NVCC_SHIM_SHUFFLE(name, Lane)                                            \
  template <class T>                                                             \
  static __device__ __forceinline__ T name(T value, Lane lane, int width = 32) { \
    return name##_sync(__activemask(), value, lane, width);                      \
  }
NVCC_SHIM_SHUFFLE(__shfl, int)
NVCC_SHIM_SHUFFLE(__shfl_up, unsigned)
NVCC_SHIM_SHUFFLE(__shfl_down, unsigned)
NVCC_SHIM_SHUFFLE(__shfl_xor, int)
#undef NVCC_SHIM_SHUFFLE

#define __ballot(predicate) __ballot_sync(__activemask(), predicate)
#define __any(predicate) __any_sync(__activemask(), predicate)
#define __all(predicate) __all_sync(__activemask(), predicate)
#endif
