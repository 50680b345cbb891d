// Supplied by nvcc-shim: the managed-memory calls with a device number, as before CUDA 13.
#pragma once

#ifdef __cplusplus
#include <cuda_runtime_api.h>

#if CUDART_VERSION >= 13000
static inline cudaMemLocation nvccShimLocation(int device) {
  cudaMemLocation location = {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return location;
}

// NOLINTNEXTLINE(modernize-use-nullptr): the file that gets this may be C++03.
static inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t size, int device, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, size, nvccShimLocation(device), 0, stream);
}

static inline cudaError_t cudaMemAdvise(const void* memory, size_t size, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(memory, size, advice, nvccShimLocation(device));
}
#endif
#endif
