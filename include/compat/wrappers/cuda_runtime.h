/* Supplied by nvcc-shim: the toolkit's cuda_runtime.h, and what a repair asks for with -DNVCC_SHIM_SUPPLY_<name>.
   nvcc includes it before the first line of each CUDA source. */
#pragma GCC system_header
#ifndef NVCC_SHIM_CUDA_RUNTIME_H
#define NVCC_SHIM_CUDA_RUNTIME_H

/* The toolkit's header may come by the wrapper of cuda_runtime_api.h, at a time when it has not declared all yet. */
#define NVCC_SHIM_IN_CUDA_RUNTIME_H
#include "nvcc_shim_before_runtime.h"
/* The order matters. */
#include_next <cuda_runtime.h>
#undef NVCC_SHIM_IN_CUDA_RUNTIME_H

#include "nvcc_shim_after_runtime.h"

#endif
