// The make rules in which compilers and linkers list what they read.
#pragma once

#include "base/text.h"

namespace nvcc_shim {

/// The prerequisites of all rules in the text, each once.
Strings parse_depfile(std::string_view text);

std::string render_depfile(const std::string& target, const Strings& prerequisites);

}  // namespace nvcc_shim
