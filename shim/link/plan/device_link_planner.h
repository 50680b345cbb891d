// Which objects of a link still need a device link, and for which architectures.
#pragma once

#include "link/plan/twins.h"

namespace nvcc_shim {

struct PlannedDeviceLink {
  DeviceLinkPlan plan;
  // Indices of the survey's files.
  std::vector<size_t> to_link;
  std::vector<size_t> to_drop;
};

PlannedDeviceLink plan_device_link(Workspace& workspace, Twins& twins);

}  // namespace nvcc_shim
