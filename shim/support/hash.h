// Content hashes.
#pragma once

#include <string>
#include <string_view>

#include "base/text.h"

namespace nvcc_shim {

/// 128 bits, as 32 hexadecimal digits.
std::string hash_of(std::string_view bytes);
/// Different lists give different hashes, even if they join to the same text.
std::string hash_of(const Strings& parts);

}  // namespace nvcc_shim
