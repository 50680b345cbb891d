// Finds the compiles that need -rdc=true.
#pragma once

#include "base/diagnostics.h"
#include "nvcc_shim/policy.h"

namespace nvcc_shim::rdc {

Findings recover_compile(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);
Findings audit(const Invocation& invocation, const Facts& facts, const Diagnostics& diagnostics);

std::optional<CommandChange> predict(const Invocation& invocation, const Facts& facts);
std::optional<Finding> confirm(const Invocation& unrepaired, const Facts& facts);

}  // namespace nvcc_shim::rdc
