// The modules of a file that the driver would load.
#pragma once

#include "nvcc_shim/device_code.h"
#include "objects/container.h"

namespace nvcc_shim {

/// Of a program, library or object, or of a .cubin, .fatbin or .ptx file. nvcc gives every link, and every source
/// without device code, a module that holds nothing. Those are left out unless `keeps_empty`.
DeviceCode read_device_code(Container& file, bool keeps_empty = false);

}  // namespace nvcc_shim
