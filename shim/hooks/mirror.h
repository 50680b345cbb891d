// A directory shaped like a toolkit, made of links, whose nvcc and ptxas are the shim.
#pragma once

#include "nvcc_shim/facts.h"
#include "support/files.h"

namespace nvcc_shim {

/// Several processes may fill one directory at once.
void fill_mirror(const Toolkit& toolkit, const fs::path& dir);

/// Makes the directory a fresh mirror. Throws if it holds anything but an earlier one.
void make_mirror(const Toolkit& toolkit, const fs::path& dir);

/// The link with the real toolkit's path wherever the build derived one from the mirror on PATH, which keeps the
/// shim out of programs' rpaths. Nothing if there is no such path.
std::optional<Strings> without_mirror_paths(const Strings& link);

}  // namespace nvcc_shim
