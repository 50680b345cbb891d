// Device functions that the architecture of the compile lacks.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

extern const Cause kIntrinsicTooNew;

/// Raises an architecture that nobody chose, and explains the failure with one that the build names.
Findings recover_intrinsics(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim
