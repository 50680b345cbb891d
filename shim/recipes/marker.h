// How the shim knows an object again that it made relocatable.
#pragma once

#include "toolkit/workspace.h"

namespace nvcc_shim {

/// Marks the object as one that its author did not ask to be relocatable.
void mark_repaired(Workspace& workspace, const fs::path& object);

}  // namespace nvcc_shim
