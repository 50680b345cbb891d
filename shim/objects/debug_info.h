// Reads a function's type from what `readelf --debug-dump=info` prints, with the object's relocations applied.
#pragma once

#include <string_view>

#include "nvcc_shim/signature.h"

namespace nvcc_shim {

/// Nothing unless a C or C++ file defines the function, or declares it with its parameters.
std::optional<Signature> find_signature(std::string_view dump, std::string_view symbol);

}  // namespace nvcc_shim
