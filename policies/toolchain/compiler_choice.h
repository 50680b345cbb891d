// Chooses the installed compiler that can stand in for one that nvcc cannot work with.
#pragma once

#include "nvcc_shim/facts.h"

namespace nvcc_shim {

/// The command's flags that decide which system headers are read, and how. They name no compiler.
Strings toolchain_flags(const Invocation& invocation);

/// The compiler that the rest of the build uses for C++, as far as one can tell. Its libstdc++ is the one to link.
Compiler reference_compiler(const Invocation& invocation, const Facts& facts);

/// The flags that select the compiler, and keep the standard that the reference has by default.
Strings flags_to_use(const Compiler& compiler, const Compiler& reference, const Invocation& invocation);

/// The best one that builds a trial program with these headers, which the reference can then link.
std::optional<Compiler> choose_compiler(const Invocation& invocation, const Facts& facts, const Strings& headers);

}  // namespace nvcc_shim
