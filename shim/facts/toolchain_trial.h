// Proves that an nvcc and a host compiler work together, once for all commands of all builds.
#pragma once

#include <string>

#include "nvcc_shim/toolchain.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

/// The errors of the trial, or nothing if it builds. `compiler` is the one that its flags lead nvcc to.
std::string run_trial(Workspace& workspace, const std::string& nvcc, const std::string& compiler,
                      const ToolchainTrial& trial);

}  // namespace nvcc_shim
