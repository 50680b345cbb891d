// The device code of a program, library or object, as the driver will choose from it.
#pragma once

#include <vector>

#include "nvcc_shim/arch.h"
#include "nvcc_shim/toolchain.h"

namespace nvcc_shim {

/// What one source, or one device link, has become.
struct Module {
  Archs archs;
  Release ptx_needs;  // the oldest driver that can compile its PTX
};

struct DeviceCode {
  std::vector<Module> modules;
  /// What went into device links. For a GPU that the link left out, the driver links this again.
  std::vector<Module> link_inputs;
};

}  // namespace nvcc_shim
