// Says why relocatable device code cannot repair a link.
#pragma once

#include "nvcc_shim/finding.h"
#include "nvcc_shim/link_facts.h"

namespace nvcc_shim::rdc {

Finding explain_obstacle(const Obstacle& obstacle);

}  // namespace nvcc_shim::rdc
