// Runs jobs side by side, within what make allows.
#pragma once

#include <cstddef>
#include <functional>

namespace nvcc_shim {

/// Calls `job` for 0 to `count` - 1. Under make, each job beside the first needs a free token of its jobserver;
/// elsewhere there is one job for each processor. Rethrows the first exception once all jobs have ended.
void run_in_parallel(size_t count, const std::function<void(size_t)>& job);

}  // namespace nvcc_shim
