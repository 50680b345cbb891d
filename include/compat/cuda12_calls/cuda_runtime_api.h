/* Supplied by nvcc-shim: the toolkit's cuda_runtime_api.h, and then the calls of CUDA 12 that a repair asks for. */
#pragma GCC system_header
#include_next <cuda_runtime_api.h>

#include "nvcc_shim_runtime_calls.h"
