// Gets the linker hooks into a CMake build directory that was configured with nothing but CUDACXX.
// This is the only file that leans on CMake's internals.
#pragma once

#include "nvcc_shim/invocation.h"
#include "support/files.h"

namespace nvcc_shim {

/// The verbose build from which CMake learns how nvcc links.
bool is_cmake_probe(const Invocation& invocation);

/// The probe's output, with the hooks added to its link line.
std::string with_link_hooks(std::string output, const fs::path& hooks);

/// Whether the working directory is in a CMake build directory whose links do go through the hooks.
bool is_in_hooked_cmake_build();

}  // namespace nvcc_shim
