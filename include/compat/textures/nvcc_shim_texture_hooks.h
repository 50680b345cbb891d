// Supplied by nvcc-shim: learns the references of a CUDA file as nvcc's own code registers them, and comes between the
// file and its launches.
#pragma once
#pragma GCC system_header
#include "nvcc_shim_texture_calls.h"

#ifdef __CUDACC__
// The driver knows a reference by its module, and the runtime tells the module only of a kernel.
static __global__ void nvcc_shim_texture_anchor() {}

static cudaError_t nvccShimFindAnchor(cudaFunction_t* kernel) {
  return cudaGetFuncBySymbol(kernel, (const void*)nvcc_shim_texture_anchor);
}

static void nvccShimRegister(nvcc_shim_textures::Kind kind, const void* variable, const void* symbol,
                             const char* source_name, bool reads_as_float) {
  const nvcc_shim_textures::Reference reference = {
      0, kind, variable, static_cast<const char*>(symbol), source_name, reads_as_float, nvccShimFindAnchor, 0};
  nvcc_shim_textures::lock();
  nvcc_shim_textures::add(reference);
  nvcc_shim_textures::unlock();
}

// For dlclose.
static __attribute__((destructor, used)) void nvccShimUnregister() {
  nvcc_shim_textures::lock();
  nvcc_shim_textures::remove_those_of(nvccShimFindAnchor);
  nvcc_shim_textures::unlock();
}

extern "C" {

// nvcc still calls these two, which the runtime no longer has. They are static, so each file names its own anchor.
static __attribute__((used)) void __cudaRegisterTexture(void** /*module*/, const textureReference* variable,
                                                        const void** symbol, const char* source_name, int /*shape*/,
                                                        int reads_as_float, int /*is_extern*/) {
  nvccShimRegister(nvcc_shim_textures::kTexture, variable, symbol, source_name, reads_as_float != 0);
}

static __attribute__((used)) void __cudaRegisterSurface(void** /*module*/, const surfaceReference* variable,
                                                        const void** symbol, const char* source_name, int /*shape*/,
                                                        int /*is_extern*/) {
  nvccShimRegister(nvcc_shim_textures::kSurface, variable, symbol, source_name, false);
}

// The host stub of each kernel calls __cudaPopCallConfiguration, and launches only if that succeeds. This is its first
// declaration, so the label sends those calls to the function below.
cudaError_t __cudaPopCallConfiguration(dim3*, dim3*, size_t*, void*) __asm__("nvcc_shim_pop_configuration_v1");
cudaError_t nvccShimPopConfiguration(dim3*, dim3*, size_t*, void*) __asm__("__cudaPopCallConfiguration");

__attribute__((weak, visibility("hidden"))) cudaError_t nvcc_shim_pop_configuration_v1(dim3* grid, dim3* block,
                                                                                       size_t* shared_memory,
                                                                                       void* stream) {
  NVCC_SHIM_TRY(nvccShimPopConfiguration(grid, block, shared_memory, stream));
  return nvcc_shim_refresh_textures_v1();
}

}  // extern "C"

// These launches go past the stub.

template <class Kernel>
static inline cudaError_t nvccShimLaunchKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                               size_t shared_memory = 0, cudaStream_t stream = 0) {
  NVCC_SHIM_TRY(nvcc_shim_refresh_textures_v1());
  return cudaLaunchKernel((const void*)kernel, grid, block, arguments, shared_memory, stream);
}

template <class Kernel>
static inline cudaError_t nvccShimLaunchCooperativeKernel(Kernel* kernel, dim3 grid, dim3 block, void** arguments,
                                                          size_t shared_memory = 0, cudaStream_t stream = 0) {
  NVCC_SHIM_TRY(nvcc_shim_refresh_textures_v1());
  return cudaLaunchCooperativeKernel((const void*)kernel, grid, block, arguments, shared_memory, stream);
}

static inline cudaError_t nvccShimLaunchKernelExC(const cudaLaunchConfig_t* config, const void* kernel,
                                                  void** arguments) {
  NVCC_SHIM_TRY(nvcc_shim_refresh_textures_v1());
  return cudaLaunchKernelExC(config, kernel, arguments);
}

#if __cplusplus >= 201103L
template <class Kernel, class... Arguments>
static inline cudaError_t nvccShimLaunchKernelEx(const cudaLaunchConfig_t* config, Kernel kernel,
                                                 Arguments&&... arguments) {
  NVCC_SHIM_TRY(nvcc_shim_refresh_textures_v1());
  return cudaLaunchKernelEx(config, kernel, static_cast<Arguments&&>(arguments)...);
}
#define cudaLaunchKernelEx nvccShimLaunchKernelEx
#endif

#undef cudaLaunchKernel
#undef cudaLaunchCooperativeKernel
#undef cudaLaunchKernelExC
#define cudaLaunchKernel nvccShimLaunchKernel
#define cudaLaunchCooperativeKernel nvccShimLaunchCooperativeKernel
#define cudaLaunchKernelExC nvccShimLaunchKernelExC
#endif
