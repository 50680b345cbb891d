// Exit status 0 proves nothing, so a repair's result is checked against what the repair must preserve.
#pragma once

#include <optional>

#include "nvcc_shim/facts.h"
#include "nvcc_shim/repair.h"

namespace nvcc_shim {

/// How the output breaks the check, or nothing if it holds.
std::optional<std::string> find_violation(const Check& check, const Facts& facts);

}  // namespace nvcc_shim
