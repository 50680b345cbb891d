// Which GPUs a file can run on.
#pragma once

#include <optional>
#include <vector>

#include "nvcc_shim/device_code.h"

namespace nvcc_shim {

/// The modules that the GPU has nothing to run of. With a driver, PTX counts only if that can compile it.
std::vector<Module> modules_without_code(const DeviceCode& code, int gpu, std::optional<Release> driver = {});

/// Those of the modules, each once and in order.
Archs archs_of(const std::vector<Module>& modules);

}  // namespace nvcc_shim
