// Gives a link other inputs. The user's own files are never changed, since other targets link them too.
#pragma once

#include "link/plan/analysis.h"

namespace nvcc_shim {

// Each returns the new link, or throws RepairFailed.

Invocation use_twins(Workspace& workspace, LinkAnalysis& analysis);
Invocation add_device_link(Workspace& workspace, LinkAnalysis& analysis);
Invocation use_rebuilt(Workspace& workspace, const LinkInputs& inputs, const std::vector<edit::Rebuild>& rebuilds);

/// Makes the linker's list of what it read name the user's files, and not temporary ones that are soon gone.
void restore_link_depfile(Workspace& workspace, const Invocation& requested);

}  // namespace nvcc_shim
