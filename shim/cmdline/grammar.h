// How each tool reads one argument.
#pragma once

#include <span>

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// Reads the argument that starts the words, which are never empty.
Argument read_argument(Tool tool, std::span<const std::string> words);

}  // namespace nvcc_shim
