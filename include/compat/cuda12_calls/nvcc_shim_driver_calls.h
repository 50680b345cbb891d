/* Supplied by nvcc-shim: cuCtxCreate as it was before CUDA 13, which added a second argument. It follows cuda.h. */
#if defined(NVCC_SHIM_SUPPLY_cuCtxCreate) && CUDA_VERSION >= 13000 && !defined(NVCC_SHIM_DRIVER_CALLS_H)
#define NVCC_SHIM_DRIVER_CALLS_H

#ifdef __cplusplus
/* cuda.h turns the name into this one with a macro of its own, so an overload serves both forms. */
extern "C++" {
static inline CUresult cuCtxCreate_v4(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate_v4(context, 0, flags, device); /* NOLINT(modernize-use-nullptr): the file may be C++03. */
}
}
#else
#undef cuCtxCreate
static __inline__ CUresult cuCtxCreate(CUcontext* context, unsigned flags, CUdevice device) {
  return cuCtxCreate_v4(context, 0, flags, device);
}
#endif

#endif
