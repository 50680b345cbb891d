// sccache in front of the shim never runs a compile through it. It asks for a dry run, and runs those steps itself.
#pragma once

#include "engine/result.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

/// Whether this is sccache's dry run of a CUDA compile.
bool is_replayed_by_cache(const Invocation& invocation);

/// The dry run; or, if the compile seems to need a repair and a trial confirms it, a failure that says how to swap
/// the two. The shim would not see that compile fail, and could not say so then.
Result build_for_cache(Workspace& workspace, const std::vector<Policy>& policies, const Invocation& dry_run);

}  // namespace nvcc_shim
