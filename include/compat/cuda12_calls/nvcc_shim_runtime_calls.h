/* Supplied by nvcc-shim: runtime calls as they were before CUDA 13. It follows cuda_runtime_api.h.
   They are functions, since a macro would also capture the user's own names. Each is here only for a file that lacked
   it, since another file may have a function of its own by that name. */
#if CUDART_VERSION >= 13000 && !defined(NVCC_SHIM_RUNTIME_CALLS_H)
#define NVCC_SHIM_RUNTIME_CALLS_H

#ifdef __cplusplus
extern "C" {
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadExit
static __inline__ cudaError_t cudaThreadExit(void) { return cudaDeviceReset(); }
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadSynchronize
static __inline__ cudaError_t cudaThreadSynchronize(void) { return cudaDeviceSynchronize(); }
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadGetCacheConfig
static __inline__ cudaError_t cudaThreadGetCacheConfig(enum cudaFuncCache* config) {
  return cudaDeviceGetCacheConfig(config);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadSetCacheConfig
static __inline__ cudaError_t cudaThreadSetCacheConfig(enum cudaFuncCache config) {
  return cudaDeviceSetCacheConfig(config);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadGetLimit
static __inline__ cudaError_t cudaThreadGetLimit(size_t* value, enum cudaLimit limit) {
  return cudaDeviceGetLimit(value, limit);
}
#endif

#ifdef NVCC_SHIM_SUPPLY_cudaThreadSetLimit
static __inline__ cudaError_t cudaThreadSetLimit(enum cudaLimit limit, size_t value) {
  return cudaDeviceSetLimit(limit, value);
}
#endif

#ifdef __cplusplus
}
#endif

/* These two took a device number. */
#if defined(__cplusplus) && defined(NVCC_SHIM_SUPPLY_cudaMemLocation)
extern "C++" {
static inline cudaMemLocation nvccShimLocation(int device) {
  cudaMemLocation location = {device == cudaCpuDeviceId ? cudaMemLocationTypeHost : cudaMemLocationTypeDevice, device};
  return location;
}

/* NOLINTNEXTLINE(modernize-use-nullptr): the file that gets this may be C++03. */
static inline cudaError_t cudaMemPrefetchAsync(const void* memory, size_t size, int device, cudaStream_t stream = 0) {
  return cudaMemPrefetchAsync(memory, size, nvccShimLocation(device), 0, stream);
}

static inline cudaError_t cudaMemAdvise(const void* memory, size_t size, cudaMemoryAdvise advice, int device) {
  return cudaMemAdvise(memory, size, advice, nvccShimLocation(device));
}
}
#endif

#endif
