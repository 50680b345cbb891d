// Headers that come before a source's first line, and what that could change in its meaning.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

struct EarlyInclude {
  std::string file;  // for -include
  Strings doubts;    // each makes the repair a guess
};

/// `names` are those that the source lacks, and that the headers declare. `preprocessed` is the source without them.
EarlyInclude include_early(const Strings& headers, const Strings& names, std::string_view preprocessed,
                           const Invocation& invocation, const Facts& facts);

}  // namespace nvcc_shim
