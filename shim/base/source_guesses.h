// What CUDA source seems to do: good for warnings and predictions, and never for a repair.
#pragma once

#include "nvcc_shim/facts.h"

namespace nvcc_shim {

/// Whether a file with a kernel calls a __device__ function that the project's text declares but does not define.
bool seems_to_call_out(const std::vector<SourceFile>& sources);

bool seems_to_launch_on_device(const std::vector<SourceFile>& sources);

}  // namespace nvcc_shim
