// How the shim compiles relocatable device code, and how it knows such an object again.
#pragma once

#include "toolkit/workspace.h"

namespace nvcc_shim {

/// The compile with -rdc=true, and with LTO code wherever a later device link could use it.
Invocation as_relocatable(Workspace& workspace, const Invocation& compile);

/// Marks the object as one that its author did not ask to be relocatable.
void mark_repaired(Workspace& workspace, const fs::path& object);

}  // namespace nvcc_shim
