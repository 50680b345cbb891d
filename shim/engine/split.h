// Builds a command of several steps as those steps, so that each can be looked at and repaired alone.
#pragma once

#include <functional>

#include "engine/job.h"

namespace nvcc_shim {

/// Leaves the result in the job. If the whole command has run and no step needs a repair, nvcc's own result stands.
void build_split(Workspace& workspace, Job& job, const std::function<Result(Job)>& build_step);

}  // namespace nvcc_shim
