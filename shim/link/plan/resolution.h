// Follows device symbols and host symbols through a link, building twins on the way.
#pragma once

#include "link/plan/twins.h"

namespace nvcc_shim {

enum class Search {
  NoTwins,
  Needed,    // also those that may define what a kernel calls
  Thorough,  // or anything else that is missing
};

struct Resolution {
  Closure closure;
  std::vector<bool> linked;  // for each file of the link
};

/// Starts from the relocatable objects that the linker takes, and from `more_roots`.
Resolution resolve(Twins& twins, const std::vector<UnitIndex>& more_roots, Search search);

}  // namespace nvcc_shim
