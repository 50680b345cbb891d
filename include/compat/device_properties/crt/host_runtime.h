/* Supplied by nvcc-shim: nvcc's last step reads the toolkit's types once more, through this header. */
#pragma GCC system_header
#undef NVCC_SHIM_PROPERTIES_TAIL
#define NVCC_SHIM_PROPERTIES_TAIL nvccShimPropertiesTailAgain
#include "../nvcc_shim_old_fields.h"
/* The order matters. */
#include_next <crt/host_runtime.h>
#undef hostNumaMultinodeIpcSupported
