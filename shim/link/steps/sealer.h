// Seals an object that needs only the device runtime, so that any linker takes it.
#pragma once

#include "toolkit/workspace.h"

namespace nvcc_shim {

/// Device-links the relocatable object that `compile` built into itself. False if that is unsafe or fails.
bool seal(Workspace& workspace, const Invocation& compile, const fs::path& object);

}  // namespace nvcc_shim
