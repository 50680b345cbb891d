// Finds the links that need twins.
#pragma once

#include "base/diagnostics.h"
#include "nvcc_shim/policy.h"

namespace nvcc_shim::rdc {

/// As the host linker reports them, and not nvlink.
bool has_duplicate_host_symbols(const Diagnostics& failure);

Findings review_link(const Invocation& invocation, const Facts& facts);
Findings recover_link(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim::rdc
