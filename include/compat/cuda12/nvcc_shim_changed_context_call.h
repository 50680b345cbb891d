// Supplied by nvcc-shim: cuCtxCreate as it was before CUDA 13, which added a second argument.
#pragma once

#include <cuda.h>

#if CUDA_VERSION >= 13000
#undef cuCtxCreate
#define cuCtxCreate(context, flags, device) cuCtxCreate_v4(context, 0, flags, device)
#endif
