// Tiny objects that the shim assembles itself. Both functions throw RepairFailed.
#pragma once

#include "toolkit/workspace.h"

namespace nvcc_shim {

/// The link with an object that defines each missing function as a jump.
Invocation add_bindings(Workspace& workspace, const Invocation& link, const Bind& step);

void write_placeholder(Workspace& workspace, const fs::path& path);

}  // namespace nvcc_shim
