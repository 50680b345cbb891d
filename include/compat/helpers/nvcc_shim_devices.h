/* Supplied by nvcc-shim: the choice of a GPU, for the helpers of the samples and of the SDK. It follows the runtime. */
#pragma once
#pragma GCC system_header
#include <stdio.h>
#include <stdlib.h>

static __inline__ void nvccShimCheck(cudaError_t error, const char* what, const char* file, int line) {
  if (error == cudaSuccess) return;
  fprintf(stderr, "%s:%d: CUDA error %d (%s) from %s\n", file, line, (int)error, cudaGetErrorString(error), what);
  exit(EXIT_FAILURE);
}

#define NVCC_SHIM_CHECK(call) nvccShimCheck((call), #call, __FILE__, __LINE__)

static __inline__ int nvccShimAttribute(enum cudaDeviceAttr attribute, int device) {
  int value = 0;
  NVCC_SHIM_CHECK(cudaDeviceGetAttribute(&value, attribute, device));
  return value;
}

static __inline__ int nvccShimCoresPerMultiprocessor(int major, int minor) {
  switch (major) {
    case 1: return 8;
    case 2: return minor == 0 ? 32 : 48;
    case 3: return 192;
    case 6:
    case 8: return minor == 0 ? 64 : 128;
    case 7: return 64;
    default: return 128;
  }
}

/* The usable GPU with the most cores times clock rate. */
static __inline__ int nvccShimFastestDevice(void) {
  double best_speed = -1;
  int best = -1;
  int count = 0;
  int device;
  NVCC_SHIM_CHECK(cudaGetDeviceCount(&count));
  for (device = 0; device < count; ++device) {
    const int cores = nvccShimCoresPerMultiprocessor(nvccShimAttribute(cudaDevAttrComputeCapabilityMajor, device),
                                                     nvccShimAttribute(cudaDevAttrComputeCapabilityMinor, device));
    const double speed = (double)cores * nvccShimAttribute(cudaDevAttrMultiProcessorCount, device) *
                         nvccShimAttribute(cudaDevAttrClockRate, device);
    if (nvccShimAttribute(cudaDevAttrComputeMode, device) == cudaComputeModeProhibited || speed <= best_speed) continue;
    best_speed = speed;
    best = device;
  }
  if (best < 0) NVCC_SHIM_CHECK(cudaErrorNoDevice);
  return best;
}

/* Makes it the current one, and says so. Negative if there is no such GPU. */
static __inline__ int nvccShimUseDevice(int device) {
  struct cudaDeviceProp properties;
  int count = 0;
  NVCC_SHIM_CHECK(cudaGetDeviceCount(&count));
  if (device < 0) device = 0;
  if (device >= count) {
    fprintf(stderr, "There is no GPU %d; this machine has %d.\n", device, count);
    return -device;
  }
  NVCC_SHIM_CHECK(cudaSetDevice(device));
  NVCC_SHIM_CHECK(cudaGetDeviceProperties(&properties, device));
  printf("GPU %d: %s, compute capability %d.%d\n", device, properties.name, properties.major, properties.minor);
  return device;
}

static __inline__ int nvccShimHasCapability(int major, int minor) {
  int device = 0;
  NVCC_SHIM_CHECK(cudaGetDevice(&device));
  if (nvccShimAttribute(cudaDevAttrComputeCapabilityMajor, device) * 100 +
          nvccShimAttribute(cudaDevAttrComputeCapabilityMinor, device) >=
      major * 100 + minor) {
    return 1;
  }
  printf("GPU %d lacks compute capability %d.%d.\n", device, major, minor);
  return 0;
}
