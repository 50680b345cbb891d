// Calls whose parameters have changed.
#pragma once

#include "policies/source/successors.h"

namespace nvcc_shim {

extern const Cause kOldContext;
extern const Cause kOldLocation;
extern const Cause kChangedCall;

/// Whether an error is about the arguments of this function, and if so the first such.
std::optional<Match> find_wrong_arguments(std::string_view function, const Diagnostics& failure, const Facts& facts);

Findings supply_old_forms(const Invocation& invocation, const Facts& facts, const Diagnostics& failure);

}  // namespace nvcc_shim
