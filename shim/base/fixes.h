// A cause's permanent fix, in the terms of each build system.
#pragma once

#include "nvcc_shim/cause.h"

namespace nvcc_shim {

/// In terms of flags and source, which any build has.
std::string general_fix(const Cause& cause);

/// In this build system's own terms, or nothing if the general fix must serve. A CMake target is written <target>.
std::string special_fix(const Cause& cause, BuildSystem system);

}  // namespace nvcc_shim
