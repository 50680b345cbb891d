// Files that bear on a compile although no dependency list names them.
#pragma once

#include "nvcc_shim/invocation.h"

namespace nvcc_shim {

/// The host compiler, as nvcc would find it; or nothing.
std::string host_compiler_of(const Invocation& compile);

/// The option files that nvcc only passes on, as in -Xcompiler @file, and those that they name in turn.
Words forwarded_files(const Invocation& compile);

/// Every place where the __has_include tests of the file at `path` may look.
Words probed_paths(const Invocation& compile, const std::string& path, std::string_view text);

}  // namespace nvcc_shim
