// Sources that were written for an earlier C++ standard than the compiler's default.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

extern const Cause kEarlierStandard;

/// For a command that gives the host compiler no standard of its own.
Findings lower_standard(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim
