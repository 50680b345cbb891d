// Carries out a repair's action on an attempt.
#pragma once

#include "engine/attempt.h"
#include "facts/live_facts.h"

namespace nvcc_shim {

/// False if the change was made for an earlier form of the command, and no longer fits. The attempt is then as it was.
bool change_command(Workspace& workspace, Attempt& attempt, const CommandChange& change);

/// The same for any repair; `facts` are the attempt's. Throws RepairFailed, which also leaves the attempt as it was.
bool make_repair(Workspace& workspace, Attempt& attempt, LiveFacts& facts, const Repair& repair);

}  // namespace nvcc_shim
