// Finds the compiles that need -rdc=true.
#pragma once

#include "base/diagnostics.h"
#include "nvcc_shim/policy.h"

namespace nvcc_shim::rdc {

Findings recover_compile(const Invocation& invocation, const Diagnostics& failure);
Findings audit(const Invocation& invocation, Facts& facts, const Diagnostics& diagnostics);

Edits predict(const Invocation& invocation, Facts& facts);
Findings confirm(const Invocation& invocation, Facts& facts);

}  // namespace nvcc_shim::rdc
