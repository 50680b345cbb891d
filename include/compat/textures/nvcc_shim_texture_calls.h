// Supplied by nvcc-shim: the runtime's calls for texture and surface references, for C and for C++.
#pragma once
#pragma GCC system_header
#include "nvcc_shim_texture_binding.h"
#include "nvcc_shim_texture_types.h"

#define NVCC_SHIM_LOCKED(call) \
  (nvcc_shim_textures::lock(), nvccShimReport(nvcc_shim_textures::unlock(nvcc_shim_textures::call)))

// They are weak, since each CUDA file with references has them.
extern "C" {

__attribute__((weak)) cudaError_t cudaBindTexture(size_t* offset, const textureReference* reference, const void* memory,
                                                  const cudaChannelFormatDesc* format, size_t size) {
  return NVCC_SHIM_LOCKED(bind_linear(offset, reference, memory, format, size));
}

__attribute__((weak)) cudaError_t cudaBindTexture2D(size_t* offset, const textureReference* reference,
                                                    const void* memory, const cudaChannelFormatDesc* format,
                                                    size_t width, size_t height, size_t pitch) {
  return NVCC_SHIM_LOCKED(bind_pitched(offset, reference, memory, format, width, height, pitch));
}

__attribute__((weak)) cudaError_t cudaBindTextureToArray(const textureReference* reference, cudaArray_const_t array,
                                                         const cudaChannelFormatDesc* format) {
  return NVCC_SHIM_LOCKED(bind_array(reference, array, format));
}

__attribute__((weak)) cudaError_t cudaBindTextureToMipmappedArray(const textureReference* reference,
                                                                  cudaMipmappedArray_const_t array,
                                                                  const cudaChannelFormatDesc* format) {
  return NVCC_SHIM_LOCKED(bind_mipmap(reference, array, format));
}

__attribute__((weak)) cudaError_t cudaUnbindTexture(const textureReference* reference) {
  return NVCC_SHIM_LOCKED(unbind(reference));
}

__attribute__((weak)) cudaError_t cudaGetTextureAlignmentOffset(size_t* offset, const textureReference* reference) {
  return NVCC_SHIM_LOCKED(offset_of(reference, offset));
}

__attribute__((weak)) cudaError_t cudaGetTextureReference(const textureReference** reference, const void* symbol) {
  return NVCC_SHIM_LOCKED(look_up(nvcc_shim_textures::kTexture, symbol, reference));
}

__attribute__((weak)) cudaError_t cudaBindSurfaceToArray(const surfaceReference* reference, cudaArray_const_t array,
                                                         const cudaChannelFormatDesc* /*format*/) {
  return NVCC_SHIM_LOCKED(bind_surface(reference, array));
}

__attribute__((weak)) cudaError_t cudaGetSurfaceReference(const surfaceReference** reference, const void* symbol) {
  return NVCC_SHIM_LOCKED(look_up(nvcc_shim_textures::kSurface, symbol, reference));
}

// To be called before each launch.
__attribute__((weak, visibility("default"))) cudaError_t nvcc_shim_refresh_textures_v1(void) {
  return NVCC_SHIM_LOCKED(refresh_all());
}

}  // extern "C"

#undef NVCC_SHIM_LOCKED

#ifdef __CUDACC__
template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaBindTexture(size_t* offset, const texture<T, Shape, Mode>& reference, const void* memory,
                                          const cudaChannelFormatDesc& format, size_t size = ~0U) {
  return cudaBindTexture(offset, &reference, memory, &format, size);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaBindTexture(size_t* offset, const texture<T, Shape, Mode>& reference, const void* memory,
                                          size_t size = ~0U) {
  return cudaBindTexture(offset, &reference, memory, &reference.channelDesc, size);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaBindTexture2D(size_t* offset, const texture<T, Shape, Mode>& reference,
                                            const void* memory, const cudaChannelFormatDesc& format, size_t width,
                                            size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, memory, &format, width, height, pitch);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaBindTexture2D(size_t* offset, const texture<T, Shape, Mode>& reference,
                                            const void* memory, size_t width, size_t height, size_t pitch) {
  return cudaBindTexture2D(offset, &reference, memory, &reference.channelDesc, width, height, pitch);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaBindTextureToArray(const texture<T, Shape, Mode>& reference, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc& format) {
  return cudaBindTextureToArray(&reference, array, &format);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaBindTextureToArray(const texture<T, Shape, Mode>& reference, cudaArray_const_t array) {
  cudaChannelFormatDesc format;
  NVCC_SHIM_TRY(cudaGetChannelDesc(&format, array));
  return cudaBindTextureToArray(&reference, array, &format);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaBindTextureToMipmappedArray(const texture<T, Shape, Mode>& reference,
                                                          cudaMipmappedArray_const_t levels,
                                                          const cudaChannelFormatDesc& format) {
  return cudaBindTextureToMipmappedArray(&reference, levels, &format);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaBindTextureToMipmappedArray(const texture<T, Shape, Mode>& reference,
                                                          cudaMipmappedArray_const_t levels) {
  cudaArray_t first_level;
  cudaChannelFormatDesc format;
  NVCC_SHIM_TRY(cudaGetMipmappedArrayLevel(&first_level, levels, 0));
  NVCC_SHIM_TRY(cudaGetChannelDesc(&format, first_level));
  return cudaBindTextureToMipmappedArray(&reference, levels, &format);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaUnbindTexture(const texture<T, Shape, Mode>& reference) {
  return cudaUnbindTexture(&reference);
}

template <class T, int Shape, cudaTextureReadMode Mode>
static inline cudaError_t cudaGetTextureAlignmentOffset(size_t* offset, const texture<T, Shape, Mode>& reference) {
  return cudaGetTextureAlignmentOffset(offset, &reference);
}

template <class T, int Shape>
static inline cudaError_t cudaBindSurfaceToArray(const surface<T, Shape>& reference, cudaArray_const_t array,
                                                 const cudaChannelFormatDesc& format) {
  return cudaBindSurfaceToArray(&reference, array, &format);
}

template <class T, int Shape>
static inline cudaError_t cudaBindSurfaceToArray(const surface<T, Shape>& reference, cudaArray_const_t array) {
  return cudaBindSurfaceToArray(&reference, array, &reference.channelDesc);
}
#endif
