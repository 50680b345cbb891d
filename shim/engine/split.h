// Builds a command of several steps as those steps, so that each can be looked at and repaired alone.
#pragma once

#include <functional>

#include "engine/attempt.h"
#include "facts/command_facts.h"

namespace nvcc_shim {

/// Leaves the result in the attempt. If the whole command has run and splitting gained nothing, nvcc's own result
/// stands.
void build_split(Workspace& workspace, Attempt& whole, const Policy& requested_by,
                 const std::function<Result(const Task&)>& build_step);

}  // namespace nvcc_shim
