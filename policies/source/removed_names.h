// Names and headers that are gone, and that something else stands in for exactly.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

extern const Cause kRemovedName;
extern const Cause kRemovedHeader;

/// `unknown` are the names that the compile failed on.
Findings supply_removed_names(const Invocation& invocation, const Facts& facts, const std::vector<Match>& unknown);

Findings supply_removed_headers(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim
