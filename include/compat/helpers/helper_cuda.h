// Supplied by nvcc-shim in place of the CUDA samples' header: error checks, and the choice of a GPU.
// As there, the parts for the runtime come only if its header was included before.
#pragma once
#pragma GCC system_header
#include <stdint.h>

#include "helper_string.h"

#ifndef MAX
#define MAX(a, b) ((a) > (b) ? (a) : (b))
#endif

#ifdef __DRIVER_TYPES_H__
#include "nvcc_shim_devices.h"

#ifndef DEVICE_RESET
#define DEVICE_RESET cudaDeviceReset();
#endif
#endif

#ifdef __cplusplus
// For the statuses of cuBLAS and the other libraries, which are known here only by their numbers.
template <class Status>
inline const char* _cudaGetErrorEnum(Status status) {
  return status ? "an error of a CUDA library" : "success";
}

#ifdef __DRIVER_TYPES_H__
inline const char* _cudaGetErrorEnum(cudaError_t error) { return cudaGetErrorName(error); }
#endif

template <class Status>
void check(Status status, const char* call, const char* file, int line) {
  if (!status) return;
  fprintf(stderr, "%s:%d: CUDA error %d (%s) from %s\n", file, line, static_cast<int>(status),
          _cudaGetErrorEnum(status), call);
  exit(EXIT_FAILURE);
}

#define checkCudaErrors(call) ::check((call), #call, __FILE__, __LINE__)

inline int ftoi(float value) { return static_cast<int>(value >= 0 ? value + 0.5 : value - 0.5); }

#ifdef __DRIVER_TYPES_H__
inline void __getLastCudaError(const char* what, const char* file, int line) {
  nvccShimCheck(cudaGetLastError(), what, file, line);
}

inline void __printLastCudaError(const char* what, const char* file, int line) {
  const cudaError_t error = cudaGetLastError();
  if (error == cudaSuccess) return;
  fprintf(stderr, "%s:%d: CUDA error %d (%s) from %s\n", file, line, error, cudaGetErrorString(error), what);
}

#define getLastCudaError(what) __getLastCudaError(what, __FILE__, __LINE__)
#define printLastCudaError(what) __printLastCudaError(what, __FILE__, __LINE__)

inline int _ConvertSMVer2Cores(int major, int minor) { return nvccShimCoresPerMultiprocessor(major, minor); }

inline const char* _ConvertSMVer2ArchName(int major, int minor) {
  switch (major) {
    case 3: return "Kepler";
    case 5: return "Maxwell";
    case 6: return "Pascal";
    case 7: return minor < 5 ? "Volta" : "Turing";
    case 8: return minor < 9 ? "Ampere" : "Ada";
    case 9: return "Hopper";
    case 10:
    case 11:
    case 12: return "Blackwell";
    default: return "unknown";
  }
}

inline int gpuDeviceInit(int device) { return nvccShimUseDevice(device); }

inline int gpuGetMaxGflopsDeviceId() { return nvccShimFastestDevice(); }

// The one that -device=N names, or else the fastest.
inline int findCudaDevice(int argc, const char** argv) {
  if (!checkCmdLineFlag(argc, argv, "device")) return nvccShimUseDevice(nvccShimFastestDevice());
  const int device = getCmdLineArgumentInt(argc, argv, "device=");
  if (device < 0 || nvccShimUseDevice(device) < 0) NVCC_SHIM_CHECK(cudaErrorInvalidDevice);
  return device;
}

inline bool checkCudaCapabilities(int major, int minor) { return nvccShimHasCapability(major, minor) != 0; }
#endif
#endif
