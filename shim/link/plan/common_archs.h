// Which architectures a set of relocatable objects can be device-linked for.
#pragma once

#include "nvcc_shim/arch.h"

namespace nvcc_shim {

/// The architectures that objects with these images can all be linked for. PTX only if there is no machine code.
Archs common_archs(const std::vector<Archs>& objects);

/// Whether a device link for `arch` finds code in every object.
bool all_serve(const std::vector<Archs>& objects, const Arch& arch);

}  // namespace nvcc_shim
