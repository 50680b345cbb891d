/* Supplied by nvcc-shim in place of the GPU Computing SDK's header and its library: error checks, timers, options,
   files and comparisons. */
#pragma once
#pragma GCC system_header
#include <cuda_runtime.h>

#include "../wrappers/nvcc_shim_old_source.h"
#include "nvcc_shim_arguments.h"
#include "nvcc_shim_devices.h"
#include "nvcc_shim_stopwatch.h"

#ifdef __cplusplus
extern "C" {
#endif

typedef enum CUTBoolean { CUTFalse = 0, CUTTrue = 1 } CUTBoolean;

/* A timer is a number from 1, which any file of the program may use. */
__attribute__((weak)) struct nvccShimStopwatch* nvcc_shim_timers_v1 = 0;
__attribute__((weak)) unsigned nvcc_shim_timer_count_v1 = 0;

#ifdef __cplusplus
}
#endif

static __inline__ CUTBoolean nvccShimBoolean(int is_true) { return is_true ? CUTTrue : CUTFalse; }

static __inline__ struct nvccShimStopwatch* nvccShimTimer(unsigned timer) {
  return timer != 0 && timer <= nvcc_shim_timer_count_v1 ? &nvcc_shim_timers_v1[timer - 1] : 0;
}

static __inline__ CUTBoolean nvccShimWithTimer(unsigned timer, void (*action)(struct nvccShimStopwatch*)) {
  if (nvccShimTimer(timer)) action(nvccShimTimer(timer));
  return nvccShimBoolean(nvccShimTimer(timer) != 0);
}

static __inline__ CUTBoolean cutCreateTimer(unsigned* timer) {
  void* timers = realloc(nvcc_shim_timers_v1, (nvcc_shim_timer_count_v1 + 1) * sizeof *nvcc_shim_timers_v1);
  if (!timers) return CUTFalse;
  nvcc_shim_timers_v1 = (struct nvccShimStopwatch*)timers;
  *timer = ++nvcc_shim_timer_count_v1;
  memset(nvccShimTimer(*timer), 0, sizeof *nvcc_shim_timers_v1);
  return CUTTrue;
}

static __inline__ CUTBoolean cutDeleteTimer(unsigned timer) { return nvccShimWithTimer(timer, nvccShimResetWatch); }
static __inline__ CUTBoolean cutStartTimer(unsigned timer) { return nvccShimWithTimer(timer, nvccShimStartWatch); }
static __inline__ CUTBoolean cutStopTimer(unsigned timer) { return nvccShimWithTimer(timer, nvccShimStopWatch); }
static __inline__ CUTBoolean cutResetTimer(unsigned timer) { return nvccShimWithTimer(timer, nvccShimResetWatch); }

static __inline__ float cutGetTimerValue(unsigned timer) {
  return nvccShimTimer(timer) ? nvccShimWatchTime(nvccShimTimer(timer)) : 0;
}

static __inline__ float cutGetAverageTimerValue(unsigned timer) {
  return nvccShimTimer(timer) ? nvccShimWatchAverage(nvccShimTimer(timer)) : 0;
}

static __inline__ CUTBoolean cutCheckCmdLineFlag(int argc, const char** argv, const char* name) {
  return nvccShimBoolean(nvccShimAfterOption(argc, argv, name, 1) != 0);
}

/* These leave the value alone if the option is not there. */

static __inline__ CUTBoolean cutGetCmdLineArgumenti(int argc, const char** argv, const char* name, int* value) {
  const char* text = nvccShimOptionValue(argc, argv, name, 1);
  return nvccShimBoolean(text && sscanf(text, "%d", value) == 1);
}

static __inline__ CUTBoolean cutGetCmdLineArgumentf(int argc, const char** argv, const char* name, float* value) {
  const char* text = nvccShimOptionValue(argc, argv, name, 1);
  return nvccShimBoolean(text && sscanf(text, "%f", value) == 1);
}

/* The value is for cutFree, or null. */
static __inline__ CUTBoolean cutGetCmdLineArgumentstr(int argc, const char** argv, const char* name, char** value) {
  const char* text = nvccShimOptionValue(argc, argv, name, 1);
  *value = text ? __builtin_strdup(text) : 0;
  return nvccShimBoolean(*value != 0);
}

static __inline__ char* cutFindFilePath(const char* name, const char* program) {
  return nvccShimFindData(name, program);
}

static __inline__ void cutFree(void* memory) { free(memory); }

static __inline__ void nvccShimRequire(int is_met, const char* what, const char* file, int line) {
  if (is_met) return;
  fprintf(stderr, "%s:%d: %s has failed\n", file, line, what);
  exit(EXIT_FAILURE);
}

/* The GPU that -device=N names, or else the first. */
static __inline__ int nvccShimUseNamedDevice(int argc, char** argv) {
  int device = 0;
  cutGetCmdLineArgumenti(argc, (const char**)argv, "device", &device);
  return nvccShimUseDevice(device);
}

static __inline__ void nvccShimExit(int argc, char** argv) {
  if (!cutCheckCmdLineFlag(argc, (const char**)argv, "noprompt")) {
    puts("\nPress ENTER to exit.");
    fflush(stdout);
    getchar();
  }
  exit(EXIT_SUCCESS);
}

/* Each is a block, as it was, so that a use without a semicolon still compiles. */
#define NVCC_SHIM_REQUIRE(condition, what) \
  { nvccShimRequire((condition), what, __FILE__, __LINE__); }
#define CUDA_SAFE_CALL_NO_SYNC(call) \
  { nvccShimCheck((call), #call, __FILE__, __LINE__); }
#define CUDA_SAFE_CALL(call) CUDA_SAFE_CALL_NO_SYNC(call)
#define CUDA_SAFE_THREAD_SYNC() CUDA_SAFE_CALL(cudaDeviceSynchronize())
#define CU_SAFE_CALL_NO_SYNC(call) NVCC_SHIM_REQUIRE((call) == 0, #call)
#define CU_SAFE_CALL(call) NVCC_SHIM_REQUIRE((call) == 0, #call)
#define CUFFT_SAFE_CALL(call) NVCC_SHIM_REQUIRE((call) == 0, #call)
#define CUT_SAFE_CALL(call) NVCC_SHIM_REQUIRE((call) == CUTTrue, #call)
#define CUT_SAFE_MALLOC(call) NVCC_SHIM_REQUIRE(!!(call), #call)
#define CUT_CONDITION(condition) NVCC_SHIM_REQUIRE(!!(condition), #condition)
#define CUT_CHECK_ERROR(what) \
  { nvccShimCheck(cudaGetLastError(), what, __FILE__, __LINE__); }
#define CUT_BANK_CHECKER(array, index) array[index]
#define CUT_EXIT(argc, argv) \
  { nvccShimExit(argc, (char**)(argv)); }

/* The first SDKs gave it no arguments, which this takes for an empty command line. */
#define CUT_DEVICE_INIT(...) NVCC_SHIM_DEVICE_INIT(__VA_ARGS__ + 0, 0, 0)
#define NVCC_SHIM_DEVICE_INIT(argc, argv, ...) \
  NVCC_SHIM_REQUIRE(nvccShimUseNamedDevice(argc, (char**)(argv)) >= 0, "CUT_DEVICE_INIT")

#ifdef __cplusplus
extern "C++" {
#include "helper_image.h"

#define NVCC_SHIM_CUTIL_FILES(suffix, T)                                                                  \
  inline CUTBoolean cutLoadPGM##suffix(const char* path, T** pixels, unsigned* width, unsigned* height) { \
    return nvccShimBoolean(sdkLoadPGM(path, pixels, width, height));                                      \
  }                                                                                                       \
  inline CUTBoolean cutSavePGM##suffix(const char* path, T* pixels, unsigned width, unsigned height) {    \
    return nvccShimBoolean(sdkSavePGM(path, pixels, width, height));                                      \
  }                                                                                                       \
  inline CUTBoolean cutCompare##suffix(const T* reference, const T* values, unsigned count) {             \
    return nvccShimBoolean(std::equal(reference, reference + count, values));                             \
  }

NVCC_SHIM_CUTIL_FILES(f, float)
NVCC_SHIM_CUTIL_FILES(ub, unsigned char)
#undef NVCC_SHIM_CUTIL_FILES

inline CUTBoolean cutComparei(const int* reference, const int* values, unsigned count) {
  return nvccShimBoolean(std::equal(reference, reference + count, values));
}

inline CUTBoolean cutComparefe(const float* reference, const float* values, unsigned count, float tolerance) {
  return nvccShimBoolean(compareData(reference, values, count, tolerance, 0));
}

inline CUTBoolean cutCompareL2fe(const float* reference, const float* values, unsigned count, float tolerance) {
  return nvccShimBoolean(sdkCompareL2fe(reference, values, count, tolerance));
}

inline CUTBoolean cutLoadPPM4ub(const char* path, unsigned char** pixels, unsigned* width, unsigned* height) {
  return nvccShimBoolean(sdkLoadPPM4ub(path, pixels, width, height));
}

inline CUTBoolean cutSavePPM4ub(const char* path, unsigned char* pixels, unsigned width, unsigned height) {
  return nvccShimBoolean(sdkSavePPM4ub(path, pixels, width, height));
}

inline CUTBoolean cutReadFilef(const char* path, float** values, unsigned* count, bool is_verbose = false) {
  return nvccShimBoolean(sdkReadFile(path, values, count, is_verbose));
}

inline CUTBoolean cutReadFilei(const char* path, int** values, unsigned* count, bool is_verbose = false) {
  return nvccShimBoolean(sdkReadFile(path, values, count, is_verbose));
}

inline CUTBoolean cutWriteFilef(const char* path, const float* values, unsigned count, float tolerance,
                                bool is_verbose = false) {
  return nvccShimBoolean(sdkWriteFile(path, values, count, tolerance, is_verbose));
}

inline CUTBoolean cutWriteFilei(const char* path, const int* values, unsigned count, bool is_verbose = false) {
  return nvccShimBoolean(sdkWriteFile(path, values, count, 0, is_verbose));
}
}
#endif
