// Review, run, recover, check. The engine owns attempts and modes, and knows no policy by name.
#pragma once

#include "engine/result.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

/// Runs the command, repaired as far as the policies can and may. Prints nothing, unless output is too long to hold.
Result build(Workspace& workspace, const std::vector<Policy>& policies, const Invocation& requested);

}  // namespace nvcc_shim
