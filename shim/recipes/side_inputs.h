// Files that bear on a compile although no dependency list names them.
#pragma once

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// The option files that nvcc only passes on, as in -Xcompiler @file, and those that they name in turn.
Strings forwarded_files(const Invocation& compile);

/// For each __has_include in the text of the file at `path`, the places where it may find its header.
std::vector<Strings> probed_paths(const Invocation& compile, const std::string& path, std::string_view text);

}  // namespace nvcc_shim
