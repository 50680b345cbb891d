/* Supplied by nvcc-shim: cudaLimitDevRuntimeSyncDepth, which a GPU of sm_90 or later refuses. It reserved memory for
   parents that wait for their children, and today's device runtime needs none. It follows cuda_runtime_api.h. */
#pragma GCC system_header

#ifdef __cplusplus
extern "C" {
#endif

/* The last depth that any file has set. */
__attribute__((weak)) size_t nvcc_shim_sync_depth_v1 = 2;

#ifdef __cplusplus
}
#endif

static __inline__ cudaError_t nvccShimDeviceSetLimit(enum cudaLimit limit, size_t value) {
  if (limit != cudaLimitDevRuntimeSyncDepth) return cudaDeviceSetLimit(limit, value);
  nvcc_shim_sync_depth_v1 = value;
  return cudaSuccess;
}

static __inline__ __host__ __device__ cudaError_t nvccShimDeviceGetLimit(size_t* value, enum cudaLimit limit) {
#ifndef __CUDA_ARCH__
  if (limit == cudaLimitDevRuntimeSyncDepth && value) {
    *value = nvcc_shim_sync_depth_v1;
    return cudaSuccess;
  }
#endif
  return cudaDeviceGetLimit(value, limit);
}

#define cudaDeviceSetLimit nvccShimDeviceSetLimit
#define cudaDeviceGetLimit nvccShimDeviceGetLimit
