// Finishes an object that the shim made relocatable.
#pragma once

#include "support/files.h"

namespace nvcc_shim {

/// Marks the object as one that its author did not ask to be relocatable. Its author expects what a whole-program
/// object does, so it also registers its device code early, and links nowhere without that code.
void mark_repaired(const fs::path& object);

}  // namespace nvcc_shim
