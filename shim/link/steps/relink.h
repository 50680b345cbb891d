// Gives a link other inputs. The user's own files are never changed, since other targets link them too.
#pragma once

#include "link/plan/analysis.h"

namespace nvcc_shim {

// Each returns the new link, or throws RepairFailed.

Invocation use_twins(Workspace& workspace, LinkAnalysis& analysis, const UseTwins& step);
Invocation add_device_link(Workspace& workspace, LinkAnalysis& analysis, const DeviceLink& step);
Invocation register_early(Workspace& workspace, const LinkInputs& inputs, const RegisterEarly& step);
Invocation use_rebuilt(Workspace& workspace, const LinkInputs& inputs, const Rebuild& step);

}  // namespace nvcc_shim
