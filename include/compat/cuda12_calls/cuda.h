/* Supplied by nvcc-shim: the toolkit's cuda.h, and then the calls of CUDA 12 that a repair asks for. */
#pragma GCC system_header
#include_next <cuda.h>

#include "nvcc_shim_driver_calls.h"
