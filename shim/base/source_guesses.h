// What CUDA source seems to do: good for warnings and predictions, and never for a repair.
#pragma once

#include <array>

#include "nvcc_shim/facts.h"

namespace nvcc_shim {

/// Whether a file with a kernel calls a __device__ function that the project's text declares but does not define.
bool seems_to_call_out(const std::vector<SourceFile>& sources);

bool seems_to_launch_on_device(const std::vector<SourceFile>& sources);

/// The words without which the threads of a warp could hardly rely on each other's progress.
inline constexpr std::array<std::string_view, 4> kWordsOfLockstep = {"volatile", "__shared__", "__activemask",
                                                                     "__threadfence"};

bool mentions_words_of_lockstep(const std::vector<SourceFile>& sources);

}  // namespace nvcc_shim
