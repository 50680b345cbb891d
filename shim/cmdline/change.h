// Applies and combines changes to a command line. Both are pure, and the engine and the tests share them.
#pragma once

#include <optional>

#include "nvcc_shim/repair.h"

namespace nvcc_shim {

/// The command with the change made, or nothing if it lacks an argument that the change replaces.
/// `compat_dir` is where the supplied headers are.
std::optional<Invocation> apply(const Invocation& command, const CommandChange& change,
                                const std::string& compat_dir = "");

/// Whether `second` replaces an argument that `first` put in.
bool builds_on(const CommandChange& first, const CommandChange& second);

/// One change that does what the two do in turn, and that replaces only arguments that were there before both.
CommandChange compose(const CommandChange& first, const CommandChange& second);

}  // namespace nvcc_shim
