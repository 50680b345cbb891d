/* Supplied by nvcc-shim: the toolkit's cuda_runtime_api.h, and what a repair asks for with -DNVCC_SHIM_SUPPLY_<name>.
 */
#pragma GCC system_header
#include "nvcc_shim_before_runtime.h"
/* The order matters. */
#include_next <cuda_runtime_api.h>

#include "nvcc_shim_after_runtime.h"
