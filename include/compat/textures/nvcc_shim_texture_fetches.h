// Supplied by nvcc-shim: the device functions that read textures, and read and write surfaces, through a reference.
// They call the builtin behind the toolkit's functions for texture objects, which takes a reference as well.
#pragma once
#pragma GCC system_header
#include "nvcc_shim_texture_types.h"

#ifdef __CUDACC__
namespace nvcc_shim_textures {

// The types that belong with an element type.
template <class T>
struct Element {};

#define NVCC_SHIM_ELEMENT(T, AsFloat, FourOfThem) \
  template <>                                     \
  struct Element<T> {                             \
    typedef AsFloat Normalized;                   \
    typedef FourOfThem Gathered;                  \
  };

#define NVCC_SHIM_ELEMENTS(Scalar, vector)        \
  NVCC_SHIM_ELEMENT(Scalar, float, vector##4)     \
  NVCC_SHIM_ELEMENT(vector##1, float1, vector##4) \
  NVCC_SHIM_ELEMENT(vector##2, float2, vector##4) \
  NVCC_SHIM_ELEMENT(vector##3, float3, vector##4) \
  NVCC_SHIM_ELEMENT(vector##4, float4, vector##4)

NVCC_SHIM_ELEMENT(char, float, char4)
NVCC_SHIM_ELEMENTS(signed char, char)
NVCC_SHIM_ELEMENTS(unsigned char, uchar)
NVCC_SHIM_ELEMENTS(short, short)
NVCC_SHIM_ELEMENTS(unsigned short, ushort)
NVCC_SHIM_ELEMENTS(int, int)
NVCC_SHIM_ELEMENTS(unsigned, uint)
NVCC_SHIM_ELEMENTS(float, float)
#undef NVCC_SHIM_ELEMENTS
#undef NVCC_SHIM_ELEMENT

// What a fetch returns. No texture has other elements than those above, so a fetch of any other does not compile.
template <class T, cudaTextureReadMode Mode, class Known = typename Element<T>::Normalized>
struct Fetched {
  typedef T type;
};

template <class T, class Normalized>
struct Fetched<T, cudaReadModeNormalizedFloat, Normalized> {
  typedef Normalized type;
};

}  // namespace nvcc_shim_textures

#define NVCC_SHIM_SPREAD(...) __VA_ARGS__

#define NVCC_SHIM_FETCH(function, builtin, Shape, parameters, arguments)                          \
  template <class T, cudaTextureReadMode Mode>                                                    \
  static __device__ __forceinline__ typename nvcc_shim_textures::Fetched<T, Mode>::type function( \
      texture<T, Shape, Mode> reference, NVCC_SHIM_SPREAD parameters) {                           \
    typename nvcc_shim_textures::Fetched<T, Mode>::type result;                                   \
    __nv_tex_surf_handler(builtin, &result, reference, NVCC_SHIM_SPREAD arguments);               \
    return result;                                                                                \
  }

// The plain fetch, and that from one level of a mipmap.
#define NVCC_SHIM_FETCHES(function, Shape, parameters, arguments)                                          \
  NVCC_SHIM_FETCH(function, "__i" #function, Shape, parameters, arguments)                                 \
  NVCC_SHIM_FETCH(function##Lod, "__i" #function "Lod", Shape, (NVCC_SHIM_SPREAD parameters, float level), \
                  (NVCC_SHIM_SPREAD arguments, level))

NVCC_SHIM_FETCH(tex1Dfetch, "__itex1Dfetch", cudaTextureType1D, (int x), (x))
NVCC_SHIM_FETCHES(tex1D, cudaTextureType1D, (float x), (x))
NVCC_SHIM_FETCHES(tex2D, cudaTextureType2D, (float x, float y), (x, y))
NVCC_SHIM_FETCHES(tex3D, cudaTextureType3D, (float x, float y, float z), (x, y, z))
NVCC_SHIM_FETCHES(tex1DLayered, cudaTextureType1DLayered, (float x, int layer), (x, layer))
NVCC_SHIM_FETCHES(tex2DLayered, cudaTextureType2DLayered, (float x, float y, int layer), (x, y, layer))
NVCC_SHIM_FETCHES(texCubemap, cudaTextureTypeCubemap, (float x, float y, float z), (x, y, z))
NVCC_SHIM_FETCHES(texCubemapLayered, cudaTextureTypeCubemapLayered, (float x, float y, float z, int layer),
                  (x, y, z, layer))

NVCC_SHIM_FETCH(tex1DGrad, "__itex1DGrad", cudaTextureType1D, (float x, float dx, float dy), (x, dx, dy))
NVCC_SHIM_FETCH(tex2DGrad, "__itex2DGrad_v2", cudaTextureType2D, (float x, float y, float2 dx, float2 dy),
                (x, y, &dx, &dy))
NVCC_SHIM_FETCH(tex3DGrad, "__itex3DGrad_v2", cudaTextureType3D, (float x, float y, float z, float4 dx, float4 dy),
                (x, y, z, &dx, &dy))
NVCC_SHIM_FETCH(tex1DLayeredGrad, "__itex1DLayeredGrad", cudaTextureType1DLayered,
                (float x, int layer, float dx, float dy), (x, layer, dx, dy))
NVCC_SHIM_FETCH(tex2DLayeredGrad, "__itex2DLayeredGrad_v2", cudaTextureType2DLayered,
                (float x, float y, int layer, float2 dx, float2 dy), (x, y, layer, &dx, &dy))
NVCC_SHIM_FETCH(texCubemapGrad, "__itexCubemapGrad_v2", cudaTextureTypeCubemap,
                (float x, float y, float z, float4 dx, float4 dy), (x, y, z, &dx, &dy))
NVCC_SHIM_FETCH(texCubemapLayeredGrad, "__itexCubemapLayeredGrad_v2", cudaTextureTypeCubemapLayered,
                (float x, float y, float z, int layer, float4 dx, float4 dy), (x, y, z, layer, &dx, &dy))

template <class T, cudaTextureReadMode Mode>
static __device__ __forceinline__
    typename nvcc_shim_textures::Element<typename nvcc_shim_textures::Fetched<T, Mode>::type>::Gathered
    tex2Dgather(texture<T, cudaTextureType2D, Mode> reference, float x, float y, int component = 0) {
  typename nvcc_shim_textures::Element<typename nvcc_shim_textures::Fetched<T, Mode>::type>::Gathered result;
  __nv_tex_surf_handler("__itex2Dgather", &result, reference, x, y, component);
  return result;
}

#define NVCC_SHIM_SURFACE_ACCESS(prefix, Shape, parameters, arguments)                                          \
  template <class T>                                                                                            \
  static __device__ __forceinline__ void prefix##read(T* result, surface<void, Shape> reference,                \
                                                      NVCC_SHIM_SPREAD parameters,                              \
                                                      cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {    \
    __nv_tex_surf_handler("__i" #prefix "read", result, reference, NVCC_SHIM_SPREAD arguments, mode);           \
  }                                                                                                             \
  template <class T>                                                                                            \
  static __device__ __forceinline__ T prefix##read(surface<void, Shape> reference, NVCC_SHIM_SPREAD parameters, \
                                                   cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {       \
    T result;                                                                                                   \
    __nv_tex_surf_handler("__i" #prefix "read", &result, reference, NVCC_SHIM_SPREAD arguments, mode);          \
    return result;                                                                                              \
  }                                                                                                             \
  template <class T>                                                                                            \
  static __device__ __forceinline__ void prefix##write(T value, surface<void, Shape> reference,                 \
                                                       NVCC_SHIM_SPREAD parameters,                             \
                                                       cudaSurfaceBoundaryMode mode = cudaBoundaryModeTrap) {   \
    __nv_tex_surf_handler("__i" #prefix "write_v2", &value, reference, NVCC_SHIM_SPREAD arguments, mode);       \
  }

NVCC_SHIM_SURFACE_ACCESS(surf1D, cudaSurfaceType1D, (int x), (x))
NVCC_SHIM_SURFACE_ACCESS(surf2D, cudaSurfaceType2D, (int x, int y), (x, y))
NVCC_SHIM_SURFACE_ACCESS(surf3D, cudaSurfaceType3D, (int x, int y, int z), (x, y, z))
NVCC_SHIM_SURFACE_ACCESS(surf1DLayered, cudaSurfaceType1DLayered, (int x, int layer), (x, layer))
NVCC_SHIM_SURFACE_ACCESS(surf2DLayered, cudaSurfaceType2DLayered, (int x, int y, int layer), (x, y, layer))
NVCC_SHIM_SURFACE_ACCESS(surfCubemap, cudaSurfaceTypeCubemap, (int x, int y, int face), (x, y, face))
NVCC_SHIM_SURFACE_ACCESS(surfCubemapLayered, cudaSurfaceTypeCubemapLayered, (int x, int y, int face), (x, y, face))

#undef NVCC_SHIM_SURFACE_ACCESS
#undef NVCC_SHIM_FETCHES
#undef NVCC_SHIM_FETCH
#undef NVCC_SHIM_SPREAD
#endif
