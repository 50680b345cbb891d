// Directories that only this user can write. Recipes are commands, so whoever can write them can run anything.
#pragma once

#include "support/files.h"

namespace nvcc_shim {

/// Makes the directory and those above it, unless it is there.
bool make_private_dirs(const fs::path& dir);

/// Why the directory, which is made if need be, cannot be trusted; or nothing.
std::string privacy_problem(const fs::path& dir);

}  // namespace nvcc_shim
