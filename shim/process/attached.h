// Waits for a child that has the shim's own streams, and passes signals on to it.
#pragma once

#include "nvcc_shim/runner.h"

namespace nvcc_shim {

Outcome run_attached(const Command& command);

/// Forks, and returns only in the child. The process that the build knows just waits and then ends as the child did.
/// If it is killed outright, the child gets SIGTERM and can still clean up. Call it while there are no other threads;
/// a second call does nothing.
void guard_against_kill();

}  // namespace nvcc_shim
