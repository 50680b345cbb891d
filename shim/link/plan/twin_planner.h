// Which objects of a link must give way to their twins, and what stands against that.
#pragma once

#include "link/plan/silent_needs.h"

namespace nvcc_shim {

/// Builds twins on the way, since only they show what an object defines.
TwinPlan plan_twins(Twins& twins, const SilentNeeds& silent, bool link_failed);

}  // namespace nvcc_shim
