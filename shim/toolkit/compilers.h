// What a host compiler is and builds for, asked once and then kept in the store.
#pragma once

#include <string>

#include "nvcc_shim/toolchain.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

/// Changes when a package is installed or the search for headers is redirected. Either can make a compiler work, or
/// stop it from working, while its own file stays the same.
std::string state_of_system();

Compiler describe_compiler(Workspace& workspace, const std::string& program);

}  // namespace nvcc_shim
