// NVTX 2, whose calls version 3 has as headers alone.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

extern const Cause kNvtx;

Findings recover_nvtx(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim
