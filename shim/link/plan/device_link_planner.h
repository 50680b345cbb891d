// Which objects of a link still need a device link, and for which architectures.
#pragma once

#include "link/plan/twins.h"

namespace nvcc_shim {

DeviceLinkPlan plan_device_link(Workspace& workspace, Twins& twins);

}  // namespace nvcc_shim
