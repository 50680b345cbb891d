/* Supplied by nvcc-shim in place of the GPU Computing SDK's header: its later names for the checks of cutil.h. */
#pragma once
#pragma GCC system_header
#include <cuda.h>

#include "cutil.h"

#define cutilSafeCall(call) nvccShimCheck((call), #call, __FILE__, __LINE__)
#define cutilSafeCallNoSync(call) cutilSafeCall(call)
#define cutilSafeThreadSync() cutilSafeCall(cudaDeviceSynchronize())
#define cutilCheckMsg(what) nvccShimCheck(cudaGetLastError(), what, __FILE__, __LINE__)
#define cutilCheckMsgAndSync(what) \
  (cutilCheckMsg(what), nvccShimCheck(cudaDeviceSynchronize(), what, __FILE__, __LINE__))
#define cutilCheckError(call) nvccShimRequire((call) == CUTTrue, #call, __FILE__, __LINE__)
#define cutilSafeMalloc(call) nvccShimRequire(!!(call), #call, __FILE__, __LINE__)
#define cutilCondition(condition) nvccShimRequire(!!(condition), #condition, __FILE__, __LINE__)
#define cutilDrvSafeCall(call) nvccShimRequire((call) == 0, #call, __FILE__, __LINE__)
#define cutilDrvSafeCallNoSync(call) cutilDrvSafeCall(call)
#define cufftSafeCall(call) cutilDrvSafeCall(call)
#define curandSafeCall(call) cutilDrvSafeCall(call)
#define cutilExit(argc, argv) nvccShimExit(argc, (char**)(argv))

static __inline__ cudaError_t cutilDeviceSynchronize(void) { return cudaDeviceSynchronize(); }
static __inline__ cudaError_t cutilDeviceReset(void) { return cudaDeviceReset(); }
static __inline__ int cutilDeviceInit(int argc, char** argv) { return nvccShimUseNamedDevice(argc, argv); }
static __inline__ int cutGetMaxGflopsDeviceId(void) { return nvccShimFastestDevice(); }

static __inline__ int cutilChooseCudaDevice(int argc, char** argv) {
  if (cutCheckCmdLineFlag(argc, (const char**)argv, "device")) return cutilDeviceInit(argc, argv);
  return nvccShimUseDevice(nvccShimFastestDevice());
}

static __inline__ int cutilCudaCapabilities(int major, int minor, ...) { return nvccShimHasCapability(major, minor); }
