// Finds the links that need twins.
#pragma once

#include "base/diagnostics.h"
#include "nvcc_shim/policy.h"

namespace nvcc_shim::rdc {

Findings review_link(const Invocation& invocation, const Facts& facts);
Findings recover_link(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim::rdc
