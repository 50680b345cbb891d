// The part of nvcc-shim doctor that tries toolkits with host compilers.
#pragma once

#include "nvcc_shim/policy.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

struct KernelBuild {
  std::string errors;  // empty if it was built
  Strings repaired_by;
};

/// Builds a small program as a user's command would, with the help of these policies.
KernelBuild build_kernel(Workspace& workspace, const Toolkit& toolkit, Strings flags,
                         const std::vector<Policy>& policies);

/// Prints the compilers and toolkits that are installed, and which pairs work.
void list_toolchains(Workspace& workspace, const Toolkit& in_use);

}  // namespace nvcc_shim
