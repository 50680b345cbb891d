/* Supplied by nvcc-shim: what must precede the headers of the CUDA runtime. */
#ifndef NVCC_SHIM_BEFORE_RUNTIME_H
#define NVCC_SHIM_BEFORE_RUNTIME_H

#ifdef NVCC_SHIM_SUPPLY_device_properties
#include "../device_properties/nvcc_shim_old_fields.h"
#endif

#endif
