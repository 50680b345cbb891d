/* Supplied by nvcc-shim: texture and surface references, which CUDA 12 removed. It follows cuda_runtime_api.h.

   The compiler still turns such a variable into a .texref or .surfref and registers it, and the driver still binds
   those. What is gone lies between them: the types, the fetch functions and the runtime's calls.
   C and C++ files get the declarations here. The definitions come from any CUDA file of the program that has this. */
#pragma once
#pragma GCC system_header

struct textureReference {
  int normalized;
  enum cudaTextureFilterMode filterMode;
  enum cudaTextureAddressMode addressMode[3];
  struct cudaChannelFormatDesc channelDesc;
  int sRGB;
  unsigned maxAnisotropy;
  enum cudaTextureFilterMode mipmapFilterMode;
  float mipmapLevelBias;
  float minMipmapLevelClamp;
  float maxMipmapLevelClamp;
  int disableTrilinearOptimization;
  int nvcc_shim_reserved[14];
};

struct surfaceReference {
  struct cudaChannelFormatDesc channelDesc;
};

#ifdef __cplusplus
#define NVCC_SHIM_OR_TO_THE_END = ~0U
extern "C" {
#else
#define NVCC_SHIM_OR_TO_THE_END
#endif

#pragma GCC visibility push(default)
cudaError_t cudaBindTexture(size_t* offset, const struct textureReference* reference, const void* memory,
                            const struct cudaChannelFormatDesc* format, size_t size NVCC_SHIM_OR_TO_THE_END);
cudaError_t cudaBindTexture2D(size_t* offset, const struct textureReference* reference, const void* memory,
                              const struct cudaChannelFormatDesc* format, size_t width, size_t height, size_t pitch);
cudaError_t cudaBindTextureToArray(const struct textureReference* reference, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc* format);
cudaError_t cudaBindTextureToMipmappedArray(const struct textureReference* reference, cudaMipmappedArray_const_t array,
                                            const struct cudaChannelFormatDesc* format);
cudaError_t cudaUnbindTexture(const struct textureReference* reference);
cudaError_t cudaGetTextureAlignmentOffset(size_t* offset, const struct textureReference* reference);
cudaError_t cudaGetTextureReference(const struct textureReference** reference, const void* symbol);
cudaError_t cudaBindSurfaceToArray(const struct surfaceReference* reference, cudaArray_const_t array,
                                   const struct cudaChannelFormatDesc* format);
cudaError_t cudaGetSurfaceReference(const struct surfaceReference** reference, const void* symbol);
#pragma GCC visibility pop

#undef NVCC_SHIM_OR_TO_THE_END

#ifdef __cplusplus
}
#endif

#ifdef __CUDACC__
#include "nvcc_shim_texture_calls.h"
#include "nvcc_shim_texture_fetches.h"
#include "nvcc_shim_texture_hooks.h"
#endif
