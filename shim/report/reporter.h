// What becomes of the notes on a finished command.
#pragma once

#include "engine/result.h"
#include "toolkit/workspace.h"

namespace nvcc_shim {

/// Tells the user the notes that this build has not heard yet, and writes all of them to the journal.
void report(Workspace& workspace, const Invocation& requested, const Result& result);

}  // namespace nvcc_shim
