// The shim in the place of nvcc, ptxas, a linker or a host compiler.
#pragma once

#include "app/request.h"

namespace nvcc_shim {

/// Returns the tool's exit status. If the shim itself breaks, it says so and becomes the original command.
int stand_in(const Request& request);

}  // namespace nvcc_shim
