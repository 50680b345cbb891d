/* Supplied by nvcc-shim: what follows the headers of the CUDA runtime. A file gets only the parts that it lacked, since
   another file may have its own function by one of these names. */
#if !defined(NVCC_SHIM_AFTER_RUNTIME_H) && !defined(NVCC_SHIM_IN_CUDA_RUNTIME_H)
#define NVCC_SHIM_AFTER_RUNTIME_H

#include "../calls/nvcc_shim_runtime_calls.h"
#include "nvcc_shim_old_source.h"

#ifdef NVCC_SHIM_SUPPLY_device_properties
#include "../device_properties/nvcc_shim_device_properties.h"
#endif

#ifdef NVCC_SHIM_SUPPLY_textures
#include "../textures/nvcc_shim_textures.h"
#endif

#ifdef NVCC_SHIM_SUPPLY_old_launch
#include "../calls/nvcc_shim_old_launch.h"
#endif

#ifdef NVCC_SHIM_SUPPLY_own_atomic_add
#include "../calls/nvcc_shim_own_atomic_add.h"
#endif

#ifdef NVCC_SHIM_SUPPLY_sync_depth
#include "../dynamic_parallelism/nvcc_shim_sync_depth.h"
#endif

#if defined(NVCC_SHIM_SUPPLY_dropped_synchronize) || defined(NVCC_SHIM_SUPPLY_waiting_synchronize)
#include "../dynamic_parallelism/nvcc_shim_device_synchronize.h"
#endif

#endif
