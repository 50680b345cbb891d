// Whether a build has left the architecture to the toolkit.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

bool has_default_target(const Invocation& invocation, const Facts& facts);

/// The same for a CUDA object of the link. False if its recipe is not known.
bool had_default_target(const ObjectId& object, const Facts& facts);

}  // namespace nvcc_shim
