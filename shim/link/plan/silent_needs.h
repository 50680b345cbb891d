// Finds whole-program objects that link without complaint although they use another file's device code.
#pragma once

#include "link/plan/twins.h"

namespace nvcc_shim {

struct SilentNeed {
  Need need;
  UnitIndex definer = 0;
};

struct SilentNeeds {
  std::vector<SilentNeed> needs;  // their users have twins
  std::vector<Obstacle> obstacles;
};

/// Costs next to nothing unless two objects have a variable of one name.
SilentNeeds find_silent_needs(Twins& twins);

}  // namespace nvcc_shim
