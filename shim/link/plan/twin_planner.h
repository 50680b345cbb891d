// Which objects of a link must give way to their twins, and what stands against that.
#pragma once

#include "link/plan/silent_needs.h"

namespace nvcc_shim {

struct PlannedTwins {
  TwinPlan plan;
  std::map<size_t, std::string_view> objects;  // by the index of the file that each replaces
};

PlannedTwins plan_twins(Twins& twins, const SilentNeeds& silent, bool link_failed);

}  // namespace nvcc_shim
