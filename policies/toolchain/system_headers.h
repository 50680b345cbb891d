// Tells errors that the host compiler's own headers cause from those that a source provokes in them.
#pragma once

#include "base/diagnostics.h"
#include "nvcc_shim/facts.h"

namespace nvcc_shim {

struct UnparsableHeader {
  std::string file;
  Strings included;  // what a trial program has to include to get there
};

/// A header in which a program that has none of the project's code fails just as the command did.
std::optional<UnparsableHeader> find_unparsable_header(const Invocation& invocation, const Facts& facts,
                                                       const Diagnostics& failure);

/// Defines the include guards of the headers with errors, if all are intrinsics that the project does not use.
Strings flags_to_skip_intrinsics(const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim
