// How each tool reads one argument.
#pragma once

#include <span>

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// Reads the option or input at the start of `argv`, which is never empty.
Argument read_argument(Tool tool, std::span<const std::string> argv);

}  // namespace nvcc_shim
