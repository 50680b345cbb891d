// Supplied by nvcc-shim: binds references as the runtime of CUDA 11.8 did, and refuses what it refused.
// Every function here is called under the registry's lock.
#pragma once
#pragma GCC system_header
#include "nvcc_shim_texture_registry.h"

#pragma GCC visibility push(hidden)
namespace nvcc_shim_textures {

inline const textureReference& fields_of(const Reference& reference) {
  return *static_cast<const textureReference*>(reference.variable);
}

inline cudaError_t check_fields(const Reference& reference, int format) {
  const bool is_integer = format != kHalf && format != kFloat;
  const bool is_wide = format == kFirstUnsigned + 2 || format == kFirstSigned + 2 || format == kFloat;
  if (is_integer && !reference.reads_as_float && fields_of(reference).filterMode == cudaFilterModeLinear) {
    return cudaErrorInvalidFilterSetting;
  }
  return reference.reads_as_float && is_wide ? cudaErrorInvalidNormSetting : cudaSuccess;
}

// Gives the driver the fields of the user's variable.
inline cudaError_t apply_fields(const Instance& instance) {
  const textureReference& fields = fields_of(*instance.reference);
  NVCC_SHIM_TRY(check_fields(*instance.reference, instance.binding->format));
  if (const Handle handle = instance.handle) {
    unsigned flags = 0;
    if (!instance.reference->reads_as_float) flags |= kReadAsInteger;
    if (fields.normalized) flags |= kNormalizedCoordinates;
    if (fields.sRGB) flags |= kSrgb;
    if (fields.disableTrilinearOptimization) flags |= kNoTrilinearOptimization;
    NVCC_SHIM_TRY(driver().cuTexRefSetFlags(handle, flags));
    NVCC_SHIM_TRY(driver().cuTexRefSetFilterMode(handle, fields.filterMode));
    for (int axis = 0; axis < 3; ++axis) {
      NVCC_SHIM_TRY(driver().cuTexRefSetAddressMode(handle, axis, fields.addressMode[axis]));
    }
    NVCC_SHIM_TRY(driver().cuTexRefSetMaxAnisotropy(handle, fields.maxAnisotropy));
    NVCC_SHIM_TRY(driver().cuTexRefSetMipmapFilterMode(handle, fields.mipmapFilterMode));
    NVCC_SHIM_TRY(driver().cuTexRefSetMipmapLevelBias(handle, fields.mipmapLevelBias));
    NVCC_SHIM_TRY(driver().cuTexRefSetMipmapLevelClamp(handle, fields.minMipmapLevelClamp, fields.maxMipmapLevelClamp));
  }
  instance.binding->applied = fields;
  return cudaSuccess;
}

inline bool is_stale(const Reference& reference, const Binding& binding) {
  return binding.is_bound && memcmp(&binding.applied, &fields_of(reference), sizeof binding.applied) != 0;
}

// The old runtime read the fields at each launch, so programs set them after the bind too.
inline cudaError_t refresh_all() {
  for (const Reference* reference = nvcc_shim_references_v1; reference; reference = reference->next) {
    // Few launches follow a change, and the others must not pay for a call to the driver.
    const Binding* stale = reference->bindings;
    while (stale && !is_stale(*reference, *stale)) stale = stale->next;
    if (!stale) continue;
    Instance instance;
    NVCC_SHIM_TRY(find_instance(kTexture, reference->variable, &instance));
    if (is_stale(*reference, *instance.binding)) NVCC_SHIM_TRY(apply_fields(instance));
  }
  return cudaSuccess;
}

// The memory must have the format of the reference's channelDesc, but that a float texture also reads halves.
inline cudaError_t start_binding(const textureReference* variable, const cudaChannelFormatDesc* format,
                                 Instance* instance, Layout* layout) {
  NVCC_SHIM_TRY(find_instance(kTexture, variable, instance));
  if (!format) return cudaErrorInvalidChannelDescriptor;
  Layout declared;
  NVCC_SHIM_TRY(layout_of(variable->channelDesc, &declared));
  NVCC_SHIM_TRY(layout_of(*format, layout));
  const bool is_same = layout->format == declared.format || (layout->format == kHalf && declared.format == kFloat);
  return is_same && layout->channels == declared.channels ? cudaSuccess : cudaErrorInvalidValue;
}

inline cudaError_t finish_binding(const Instance& instance, const Layout& layout, size_t offset) {
  instance.binding->is_bound = true;
  instance.binding->offset = offset;
  instance.binding->format = layout.format;
  // Fields that do not fit are an error of the launch, since the program may yet change them.
  if (apply_fields(instance) != cudaSuccess) memset(&instance.binding->applied, 0xff, sizeof(textureReference));
  return cudaSuccess;
}

// A texture starts at an aligned address. The program must ask how far before its pointer that is, unless it is 0.
inline cudaError_t misalignment_of(const void* memory, size_t* asked, size_t* offset) {
  int device;
  int alignment;
  NVCC_SHIM_TRY(cudaGetDevice(&device));
  NVCC_SHIM_TRY(cudaDeviceGetAttribute(&alignment, cudaDevAttrTextureAlignment, device));
  *offset = (Address)memory % alignment;
  if (asked) *asked = *offset;
  return asked || *offset == 0 ? cudaSuccess : cudaErrorInvalidValue;
}

inline cudaError_t bind_linear(size_t* asked_offset, const textureReference* variable, const void* memory,
                               const cudaChannelFormatDesc* format, size_t size) {
  Instance instance;
  Layout layout;
  size_t offset;
  NVCC_SHIM_TRY(start_binding(variable, format, &instance, &layout));
  // The default size stands for the rest of the allocation.
  const Address start = (Address)memory;
  Address base;
  size_t allocated;
  if (driver().cuMemGetAddressRange(&base, &allocated, start) != cudaSuccess) return cudaErrorInvalidValue;
  if (size > base + allocated - start) size = base + allocated - start;
  NVCC_SHIM_TRY(misalignment_of(memory, asked_offset, &offset));

  instance.binding->is_bound = false;
  if (instance.handle) {
    size_t further_offset;
    NVCC_SHIM_TRY(driver().cuTexRefSetFormat(instance.handle, layout.format, layout.channels));
    NVCC_SHIM_TRY(driver().cuTexRefSetAddress(&further_offset, instance.handle, start - offset, size + offset));
  }
  return finish_binding(instance, layout, offset);
}

inline cudaError_t bind_pitched(size_t* asked_offset, const textureReference* variable, const void* memory,
                                const cudaChannelFormatDesc* format, size_t width, size_t height, size_t pitch) {
  Instance instance;
  Layout layout;
  size_t offset;
  NVCC_SHIM_TRY(start_binding(variable, format, &instance, &layout));
  if (width == 0 || height == 0) return cudaErrorInvalidValue;
  NVCC_SHIM_TRY(misalignment_of(memory, asked_offset, &offset));

  instance.binding->is_bound = false;
  layout.width = width;
  layout.height = height;
  if (instance.handle) {
    NVCC_SHIM_TRY(driver().cuTexRefSetAddress2D(instance.handle, &layout, (Address)memory - offset, pitch));
  }
  return finish_binding(instance, layout, offset);
}

// The format that the program names must also be the array's.
inline cudaError_t check_format_of(cudaArray_const_t array, const Layout& named) {
  cudaChannelFormatDesc format;
  Layout own;
  NVCC_SHIM_TRY(cudaGetChannelDesc(&format, array));
  NVCC_SHIM_TRY(layout_of(format, &own));
  return own.format == named.format && own.channels == named.channels ? cudaSuccess : cudaErrorInvalidValue;
}

inline cudaError_t bind_array(const textureReference* variable, cudaArray_const_t array,
                              const cudaChannelFormatDesc* format) {
  Instance instance;
  Layout layout;
  NVCC_SHIM_TRY(start_binding(variable, format, &instance, &layout));
  NVCC_SHIM_TRY(check_format_of(array, layout));
  instance.binding->is_bound = false;
  if (instance.handle) NVCC_SHIM_TRY(driver().cuTexRefSetArray(instance.handle, array, kTakeFormatOfArray));
  return finish_binding(instance, layout, 0);
}

inline cudaError_t bind_mipmap(const textureReference* variable, cudaMipmappedArray_const_t levels,
                               const cudaChannelFormatDesc* format) {
  Instance instance;
  Layout layout;
  cudaArray_t first_level;
  NVCC_SHIM_TRY(start_binding(variable, format, &instance, &layout));
  NVCC_SHIM_TRY(cudaGetMipmappedArrayLevel(&first_level, levels, 0));
  NVCC_SHIM_TRY(check_format_of(first_level, layout));
  instance.binding->is_bound = false;
  if (instance.handle) NVCC_SHIM_TRY(driver().cuTexRefSetMipmappedArray(instance.handle, levels, kTakeFormatOfArray));
  return finish_binding(instance, layout, 0);
}

inline cudaError_t bind_surface(const surfaceReference* variable, cudaArray_const_t array) {
  Instance instance;
  NVCC_SHIM_TRY(find_instance(kSurface, variable, &instance));
  return instance.handle ? driver().cuSurfRefSetArray(instance.handle, array, 0) : cudaSuccess;
}

inline cudaError_t unbind(const textureReference* variable) {
  Instance instance;
  size_t offset;
  NVCC_SHIM_TRY(find_instance(kTexture, variable, &instance));
  instance.binding->is_bound = false;
  if (instance.handle) driver().cuTexRefSetAddress(&offset, instance.handle, 0, 0);
  return cudaSuccess;
}

inline cudaError_t offset_of(const textureReference* variable, size_t* offset) {
  Instance instance;
  NVCC_SHIM_TRY(find_instance(kTexture, variable, &instance));
  if (!instance.binding->is_bound) return cudaErrorInvalidTextureBinding;
  if (!offset) return cudaErrorInvalidValue;
  *offset = instance.binding->offset;
  return cudaSuccess;
}

template <class Variable>
inline cudaError_t look_up(Kind kind, const void* symbol, const Variable** variable) {
  const Reference* reference = find_reference(kind, symbol);
  if (!reference && symbol) reference = find_named(kind, static_cast<const char*>(symbol));
  if (!reference) return kind == kTexture ? cudaErrorInvalidTexture : cudaErrorInvalidSurface;
  *variable = static_cast<const Variable*>(reference->variable);
  return cudaSuccess;
}

}  // namespace nvcc_shim_textures
#pragma GCC visibility pop
