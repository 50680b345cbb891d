/* Supplied by nvcc-shim: the toolkit's cuda.h, and then what a repair asks for with -DNVCC_SHIM_SUPPLY_<name>. */
#pragma GCC system_header
#include_next <cuda.h>

#include "../calls/nvcc_shim_driver_calls.h"
