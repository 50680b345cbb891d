// The border of link work: all that the engine knows of it.
#pragma once

#include "link/plan/analysis.h"

namespace nvcc_shim {

/// What is left for the engine to do after a step. With neither, the step has changed the command's output in place.
struct StepResult {
  std::optional<Invocation> command;  // to run in place of the old one
  bool wrote_output = false;          // in place of the command, which counts as a success
};

/// Carries out a step for the command that `analysis` is of. Throws RepairFailed, and the output is then as it was.
StepResult carry_out(Workspace& workspace, LinkAnalysis& analysis, const LinkStep& step);

/// After a changed link has succeeded: makes the linker's list of what it read name the user's files, and not
/// temporary ones that are soon gone.
void restore_link_depfile(Workspace& workspace, const Invocation& requested);

}  // namespace nvcc_shim
