// The collections that every contract uses.
#pragma once

#include <set>
#include <string>
#include <vector>

namespace nvcc_shim {

using Strings = std::vector<std::string>;
/// Names as a symbol table spells them, so mangled where they are C++.
using Symbols = std::set<std::string>;

}  // namespace nvcc_shim
