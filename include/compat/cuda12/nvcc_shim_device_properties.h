// Supplied by nvcc-shim: cudaDeviceProp with the fields that CUDA 13 removed.
#pragma once

#ifdef __cplusplus
#include <cuda_runtime_api.h>

// The toolkit's struct comes first, so code that reads only its fields through a pointer stays right.
struct nvccShimDeviceProp : cudaDeviceProp {
  int clockRate;
  int computeMode;
  int deviceOverlap;
  int kernelExecTimeoutEnabled;
  int maxTexture1DLinear;
  int memoryClockRate;
  int singleToDoublePrecisionPerfRatio;
};

static inline cudaError_t nvccShimGetDeviceProperties(nvccShimDeviceProp* properties, int device) {
  const struct {
    int* field;
    cudaDeviceAttr attribute;
  } reads[] = {
      {&properties->clockRate, cudaDevAttrClockRate},
      {&properties->computeMode, cudaDevAttrComputeMode},
      {&properties->deviceOverlap, cudaDevAttrGpuOverlap},
      {&properties->kernelExecTimeoutEnabled, cudaDevAttrKernelExecTimeout},
      {&properties->maxTexture1DLinear, cudaDevAttrMaxTexture1DLinearWidth},
      {&properties->memoryClockRate, cudaDevAttrMemoryClockRate},
      {&properties->singleToDoublePrecisionPerfRatio, cudaDevAttrSingleToDoublePrecisionPerfRatio},
  };
  cudaError_t error = cudaGetDeviceProperties(properties, device);
  for (size_t i = 0; i < sizeof reads / sizeof *reads && error == cudaSuccess; ++i) {
    error = cudaDeviceGetAttribute(reads[i].field, reads[i].attribute, device);
  }
  return error;
}

#undef cudaGetDeviceProperties
#define cudaGetDeviceProperties nvccShimGetDeviceProperties
#define cudaDeviceProp nvccShimDeviceProp
#endif
