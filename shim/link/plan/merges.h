// A device link merges what was private to each file. This finds where that would change a program.
#pragma once

#include "link/plan/twins.h"

namespace nvcc_shim {

/// `members` are the units of one device link. Definitions that the user's own -rdc objects share are their affair.
std::vector<Obstacle> find_harmful_merges(Twins& twins, const std::vector<UnitIndex>& members);

/// Whether the object would share a variable, or a kernel that uses one, with any other that has the same code.
bool has_mergeable_state(const ObjectFile& object);

}  // namespace nvcc_shim
