// Folders that only this user can write. Recipes are commands, so whoever can write them can run anything.
#pragma once

#include "support/files.h"

namespace nvcc_shim {

/// Makes the folder and those above it, unless it is there.
bool make_private_folders(const fs::path& folder);

/// Why the folder, which is made if need be, cannot be trusted; or nothing.
std::string privacy_problem(const fs::path& folder);

}  // namespace nvcc_shim
