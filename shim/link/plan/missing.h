// Works out why no object of a link gives a device symbol.
#pragma once

#include "link/plan/twins.h"

namespace nvcc_shim {

Obstacle why_missing(Twins& twins, const Need& need);

}  // namespace nvcc_shim
