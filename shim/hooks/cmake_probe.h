// What CMake's own builds and questions look like, and how the linker hooks get into a build directory through them.
// This is the only file that leans on CMake's internals.
#pragma once

#include "nvcc_shim/invocation.h"
#include "support/files.h"

namespace nvcc_shim {

/// The verbose build from which CMake learns how nvcc links.
bool is_cmake_probe(const Invocation& invocation);

/// The probe's output, with the hooks added to its link line.
std::string with_link_hooks(std::string output, const fs::path& hooks);

/// The command that must fail, and from whose output CMake learns where the toolkit is.
bool asks_for_toolkit_root(const Invocation& invocation);

/// That output with a root. Debian's nvcc prints none, and CMake would then look around the shim instead of `nvcc`.
std::string with_toolkit_root(std::string output, const fs::path& nvcc);

/// In the directory of a try_compile: its arguments that come from CMAKE_CUDA_FLAGS and CMAKE_CUDA_ARCHITECTURES, and
/// not from what it tests. Each is a shell line.
Strings cmake_project_flags(const Invocation& probe);

/// Whether the working directory is in a CMake build directory whose links do go through the hooks.
bool is_in_hooked_cmake_build();

/// Whether it is in that of a whole project that try_compile builds, which may have any name.
bool is_in_cmake_trial_project();

}  // namespace nvcc_shim
