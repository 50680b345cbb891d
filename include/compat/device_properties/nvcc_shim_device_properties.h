/* Supplied by nvcc-shim: fills the fields of nvcc_shim_old_fields.h. It follows cuda_runtime_api.h. */
#pragma GCC system_header
#undef hostNumaMultinodeIpcSupported

/* This fails on a toolkit that has put its reserved space to use. */
typedef char nvccShimPropertiesKeepTheirSize[sizeof(struct nvccShimPropertiesTail) == (1 + 56) * sizeof(int) ? 1 : -1];

#ifdef __cplusplus
extern "C" {
#endif

static __inline__ cudaError_t nvccShimFillOldFields(struct cudaDeviceProp* properties, int device) {
  const struct {
    int* field;
    enum cudaDeviceAttr attribute;
  } reads[] = {
      {&properties->clockRate, cudaDevAttrClockRate},
      {&properties->computeMode, cudaDevAttrComputeMode},
      {&properties->deviceOverlap, cudaDevAttrGpuOverlap},
      {&properties->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout},
      {&properties->maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth},
      {&properties->memoryClockRate, cudaDevAttrMemoryClockRate},
      {&properties->singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio},
  };
  cudaError_t error = cudaSuccess;
  size_t i;
  for (i = 0; i < sizeof reads / sizeof *reads && error == cudaSuccess; ++i) {
    error = cudaDeviceGetAttribute(reads[i].field, reads[i].attribute, device);
  }
  properties->cooperativeMultiDeviceLaunch = 0; /* the runtime has no such launch any more */
  return error;
}

static __inline__ cudaError_t nvccShimGetDeviceProperties(struct cudaDeviceProp* properties, int device) {
  const cudaError_t error = cudaGetDeviceProperties(properties, device);
  return error != cudaSuccess ? error : nvccShimFillOldFields(properties, device);
}

/* Another file of the program may fill the struct that this one reads. The shim then links with --wrap, which sends
   that file's calls here. A file that never fills the struct itself must not link without that. */
#ifndef NVCC_SHIM_SUPPLY_properties_from_elsewhere
__attribute__((weak))
#endif
cudaError_t
__real_cudaGetDeviceProperties(struct cudaDeviceProp* properties, int device);

__attribute__((weak, visibility("hidden"))) cudaError_t __wrap_cudaGetDeviceProperties(
    struct cudaDeviceProp* properties, int device) {
  const cudaError_t error = __real_cudaGetDeviceProperties(properties, device);
  return error != cudaSuccess ? error : nvccShimFillOldFields(properties, device);
}

/* By these a link knows the object, and a shared library that holds it. */
__attribute__((weak, visibility("default"))) char nvcc_shim_fills_properties = 0;
#ifdef NVCC_SHIM_SUPPLY_properties_from_elsewhere
static const char nvcc_shim_reads_properties_only __attribute__((used)) = 0;
#else
static const char nvcc_shim_reads_properties __attribute__((used)) = 0;
#endif

#ifdef __cplusplus
}
#endif

/* The name was a macro before CUDA 13 too. */
#undef cudaGetDeviceProperties
#define cudaGetDeviceProperties nvccShimGetDeviceProperties
