/* Supplied by nvcc-shim: cudaConfigureCall, cudaSetupArgument and cudaLaunch. It follows cuda_runtime_api.h.
   The arguments are gathered as bytes, at the offsets that the program names, and go to the driver as one buffer. */
#pragma GCC system_header
#include <stdlib.h>
#include <string.h>

#include "nvcc_shim_driver_entry.h"

#ifdef __cplusplus
#define NVCC_SHIM_OR_ZERO = 0
extern "C" {
#else
#define NVCC_SHIM_OR_ZERO
#endif

struct nvccShimLaunch {
  struct nvccShimLaunch* outer;
  dim3 grid;
  dim3 block;
  size_t shared_memory;
  cudaStream_t stream;
  size_t size;
  char arguments[4096];
};

/* The launches that this thread has configured and not yet made, the latest first. All files share it. */
__attribute__((weak)) __thread struct nvccShimLaunch* nvcc_shim_launches_v1 = 0;

/* It is there if the program has texture references. */
__attribute__((weak)) cudaError_t nvcc_shim_refresh_textures_v1(void);

static __inline__ cudaError_t cudaConfigureCall(dim3 grid, dim3 block, size_t shared_memory NVCC_SHIM_OR_ZERO,
                                                cudaStream_t stream NVCC_SHIM_OR_ZERO) {
  struct nvccShimLaunch* launch = (struct nvccShimLaunch*)calloc(1, sizeof *launch);
  if (!launch) return nvccShimReport(cudaErrorMemoryAllocation);
  launch->outer = nvcc_shim_launches_v1;
  launch->grid = grid;
  launch->block = block;
  launch->shared_memory = shared_memory;
  launch->stream = stream;
  nvcc_shim_launches_v1 = launch;
  return cudaSuccess;
}

static __inline__ cudaError_t cudaSetupArgument(const void* value, size_t size, size_t offset) {
  struct nvccShimLaunch* launch = nvcc_shim_launches_v1;
  if (!launch) return nvccShimReport(cudaErrorMissingConfiguration);
  if (size > sizeof launch->arguments || offset > sizeof launch->arguments - size) {
    return nvccShimReport(cudaErrorInvalidValue);
  }
  memcpy(launch->arguments + offset, value, size);
  if (offset + size > launch->size) launch->size = offset + size;
  return cudaSuccess;
}

static __inline__ cudaError_t nvccShimStart(struct nvccShimLaunch* launch, const void* kernel) {
  typedef int (*LaunchKernel)(cudaFunction_t, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned, unsigned,
                              cudaStream_t, void**, void**);
  /* The numbers are CU_LAUNCH_PARAM_BUFFER_POINTER, _BUFFER_SIZE and _END. */
  void* buffer[] = {(void*)1, launch->arguments, (void*)2, &launch->size, 0};
  /* This is the entry for the file's own kind of default stream. */
  const LaunchKernel launch_kernel = (LaunchKernel)nvccShimDriverEntry("cuLaunchKernel");
  cudaFunction_t function = 0;
  cudaError_t error = cudaGetFuncBySymbol(&function, kernel);
  if (error == cudaSuccess && nvcc_shim_refresh_textures_v1) error = nvcc_shim_refresh_textures_v1();
  if (error != cudaSuccess) return error;
  if (!launch_kernel) return cudaErrorNotSupported;
  return (cudaError_t)launch_kernel(function, launch->grid.x, launch->grid.y, launch->grid.z, launch->block.x,
                                    launch->block.y, launch->block.z, (unsigned)launch->shared_memory, launch->stream,
                                    0, launch->size != 0 ? buffer : 0);
}

static __inline__ cudaError_t cudaLaunch(const void* kernel) {
  struct nvccShimLaunch* launch = nvcc_shim_launches_v1;
  cudaError_t error = cudaErrorMissingConfiguration;
  if (launch) {
    nvcc_shim_launches_v1 = launch->outer;
    error = nvccShimStart(launch, kernel);
    free(launch);
  }
  return nvccShimReport(error);
}

#undef NVCC_SHIM_OR_ZERO

#ifdef __cplusplus
}

extern "C++" {
template <class T>
static inline cudaError_t cudaSetupArgument(T value, size_t offset) {
  return cudaSetupArgument(&value, sizeof value, offset);
}

template <class Kernel>
static inline cudaError_t cudaLaunch(Kernel* kernel) {
  return cudaLaunch((const void*)kernel);
}
}
#endif
