// Supplied by nvcc-shim: the driver's functions for texture and surface references. cuda.h is not included, since a
// source may use its names for other things.
#pragma once
#pragma GCC system_header
#include "../calls/nvcc_shim_driver_entry.h"

#pragma GCC visibility push(hidden)
namespace nvcc_shim_textures {

typedef void* Handle;
typedef unsigned long long Address;

// CUDA_ARRAY_DESCRIPTOR
struct Layout {
  size_t width;
  size_t height;
  int format;
  unsigned channels;
};

// CUarray_format
enum { kFirstUnsigned = 0x01, kFirstSigned = 0x08, kHalf = 0x10, kFloat = 0x20 };

// CU_TRSF_* and CU_TRSA_*
enum { kReadAsInteger = 0x01, kNormalizedCoordinates = 0x02, kSrgb = 0x10, kNoTrilinearOptimization = 0x20 };
enum { kTakeFormatOfArray = 0x01 };

// clang-format off
#define NVCC_SHIM_DRIVER_FUNCTIONS(FUNCTION)                                   \
  FUNCTION(cuCtxGetId, (Handle, unsigned long long*))                          \
  FUNCTION(cuFuncGetModule, (Handle*, cudaFunction_t))                         \
  FUNCTION(cuMemGetAddressRange, (Address*, size_t*, Address))                 \
  FUNCTION(cuModuleGetSurfRef, (Handle*, Handle, const char*))                 \
  FUNCTION(cuModuleGetTexRef, (Handle*, Handle, const char*))                  \
  FUNCTION(cuSurfRefSetArray, (Handle, cudaArray_const_t, unsigned))           \
  FUNCTION(cuTexRefSetAddress, (size_t*, Handle, Address, size_t))             \
  FUNCTION(cuTexRefSetAddress2D, (Handle, const Layout*, Address, size_t))     \
  FUNCTION(cuTexRefSetAddressMode, (Handle, int, int))                         \
  FUNCTION(cuTexRefSetArray, (Handle, cudaArray_const_t, unsigned))            \
  FUNCTION(cuTexRefSetFilterMode, (Handle, int))                               \
  FUNCTION(cuTexRefSetFlags, (Handle, unsigned))                               \
  FUNCTION(cuTexRefSetFormat, (Handle, int, unsigned))                         \
  FUNCTION(cuTexRefSetMaxAnisotropy, (Handle, unsigned))                       \
  FUNCTION(cuTexRefSetMipmapFilterMode, (Handle, int))                         \
  FUNCTION(cuTexRefSetMipmapLevelBias, (Handle, float))                        \
  FUNCTION(cuTexRefSetMipmapLevelClamp, (Handle, float, float))                \
  FUNCTION(cuTexRefSetMipmappedArray, (Handle, cudaMipmappedArray_const_t, unsigned))
// clang-format on

struct Driver {
#define NVCC_SHIM_DECLARE(name, parameters) cudaError_t(*name) parameters;
  NVCC_SHIM_DRIVER_FUNCTIONS(NVCC_SHIM_DECLARE)
#undef NVCC_SHIM_DECLARE
  bool is_loaded;
};

// It has no constructor, whose guard would need libstdc++ in the link. Callers hold the registry's lock.
inline Driver& driver() {
  static Driver functions;
  return functions;
}

inline cudaError_t load_driver() {
  if (driver().is_loaded) return cudaSuccess;
#define NVCC_SHIM_LOAD(name, parameters)                                 \
  driver().name = (cudaError_t(*) parameters)nvccShimDriverEntry(#name); \
  if (!driver().name) return cudaErrorNotSupported;
  NVCC_SHIM_DRIVER_FUNCTIONS(NVCC_SHIM_LOAD)
#undef NVCC_SHIM_LOAD
  driver().is_loaded = true;
  return cudaSuccess;
}

#undef NVCC_SHIM_DRIVER_FUNCTIONS

// A texture has one, two or four channels of one size.
inline cudaError_t layout_of(const cudaChannelFormatDesc& format, Layout* layout) {
  const bool has_one = format.y == 0 && format.z == 0 && format.w == 0;
  const bool has_two = format.y == format.x && format.z == 0 && format.w == 0;
  const bool has_four = format.y == format.x && format.z == format.x && format.w == format.x;
  const bool has_known_size = format.x == 8 || format.x == 16 || format.x == 32;
  if (!has_known_size || !(has_one || has_two || has_four)) return cudaErrorInvalidChannelDescriptor;
  layout->channels = (format.x + format.y + format.z + format.w) / format.x;

  const int size_rank = format.x / 16;
  if (format.f == cudaChannelFormatKindUnsigned) {
    layout->format = kFirstUnsigned + size_rank;
  } else if (format.f == cudaChannelFormatKindSigned) {
    layout->format = kFirstSigned + size_rank;
  } else if (format.f == cudaChannelFormatKindFloat && format.x != 8) {
    layout->format = format.x == 16 ? kHalf : kFloat;
  } else {
    return cudaErrorInvalidChannelDescriptor;
  }
  return cudaSuccess;
}

}  // namespace nvcc_shim_textures
#pragma GCC visibility pop
