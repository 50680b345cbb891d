// Supplied by nvcc-shim: the types of texture and surface references.
// The attributes make a variable of such a type a reference. The front end takes the second template argument for its
// shape and the third for its read mode.
#pragma once
#pragma GCC system_header

#ifdef __CUDACC__
template <class T, int Shape = cudaTextureType1D, cudaTextureReadMode Mode = cudaReadModeElementType>
struct __attribute__((device_builtin_texture_type)) texture : textureReference {
  __host__ texture(int is_normalized = 0, cudaTextureFilterMode filter = cudaFilterModePoint,
                   cudaTextureAddressMode address = cudaAddressModeClamp) {
    nvccShimSet(is_normalized, filter, address, cudaCreateChannelDesc<T>());
  }

  __host__ texture(int is_normalized, cudaTextureFilterMode filter, cudaTextureAddressMode address,
                   cudaChannelFormatDesc format) {
    nvccShimSet(is_normalized, filter, address, format);
  }

 private:
  __host__ void nvccShimSet(int is_normalized, cudaTextureFilterMode filter, cudaTextureAddressMode address,
                            cudaChannelFormatDesc format) {
    static_cast<textureReference&>(*this) = textureReference();
    normalized = is_normalized;
    filterMode = filter;
    addressMode[0] = addressMode[1] = addressMode[2] = address;
    channelDesc = format;
  }
};

template <class T, int Shape = cudaSurfaceType1D>
struct __attribute__((device_builtin_surface_type)) surface : surfaceReference {
  __host__ surface() { channelDesc = cudaCreateChannelDesc<T>(); }
  __host__ surface(cudaChannelFormatDesc format) { channelDesc = format; }
};
#endif
