// The shim in the place of a host compiler or CMake that has just failed, and has shown its errors.
#pragma once

#include "app/request.h"

namespace nvcc_shim {

/// Runs the command again, to read those errors and repair it. Returns 1, as the tool did, unless that succeeds.
int take_second_look(const Request& request);

}  // namespace nvcc_shim
