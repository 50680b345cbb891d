// Every policy, in the order in which they are asked.
#pragma once

#include "nvcc_shim/policy.h"

namespace nvcc_shim {

const std::vector<Policy>& all_policies();

}  // namespace nvcc_shim
