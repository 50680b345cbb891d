// Points the user to another installed toolkit that would serve better.
#pragma once

#include <functional>

#include "nvcc_shim/policy.h"

namespace nvcc_shim {

/// Adds a remark on the newest one that `serves`, if there is any. `merit` ends the sentence "it ...".
bool suggest_toolkit(Finding& finding, const Facts& facts, const std::string& merit,
                     const std::function<bool(const Toolkit&)>& serves);

/// The full path of one of the toolkit's headers, or nothing.
std::string find_header(const Toolkit& toolkit, const std::string& header, const Facts& facts);

}  // namespace nvcc_shim
