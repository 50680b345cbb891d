// Headers on the build's include path that hide the toolkit's own.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

extern const Cause kOtherHeaders;
extern const Cause kOwnCub;

Findings recover_shadowed_headers(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim
