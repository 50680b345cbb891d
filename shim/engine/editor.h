// Carries out a finding's edits.
#pragma once

#include "engine/live_facts.h"

namespace nvcc_shim {

/// Changes the job's command, or what the command has built. Throws RepairFailed, and the job is then as it was.
void apply_edits(Workspace& workspace, Job& job, LiveFacts& facts, const Edits& edits);

}  // namespace nvcc_shim
