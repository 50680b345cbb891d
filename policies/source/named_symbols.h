// Device variables that are named by a string. Such a call compiles, and since CUDA 5 fails when it runs.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

extern const Cause kNamedSymbol;

/// For a compile, and for the link of what it gave.
Findings review_named_symbols(const Invocation& invocation, const Facts& facts);

}  // namespace nvcc_shim
