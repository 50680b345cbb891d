// A folder shaped like a toolkit, made of links, whose nvcc and ptxas are the shim.
#pragma once

#include "nvcc_shim/facts.h"
#include "support/files.h"

namespace nvcc_shim {

/// Makes or replaces a symbolic link in one step.
void place_link(const fs::path& target, const fs::path& link);

/// Several processes may fill one folder at once.
void fill_mirror(const Toolkit& toolkit, const fs::path& folder);

/// Makes the folder a fresh mirror. Throws if it holds anything but an earlier one.
void make_mirror(const Toolkit& toolkit, const fs::path& folder);

/// The link with the real toolkit's path wherever the build derived one from the mirror on PATH, which keeps the
/// shim out of programs' rpaths. Nothing if there is no such path.
std::optional<Words> without_mirror_paths(const Words& link);

}  // namespace nvcc_shim
