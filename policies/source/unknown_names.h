// The names that a compile failed on, in whichever words nvcc, gcc or clang say so.
#pragma once

#include "policies/common.h"

namespace nvcc_shim {

/// A match for each name that nothing declares or defines. Its subject is the name with its namespace, if the source
/// gave one. A message that names nothing gives every qualified name in its statement, so some of those are known.
std::vector<Match> unknown_names(const Diagnostics& failure, const Facts& facts);

/// The source text up to the end of that line, from the end of the statement before it.
std::string statement_at(const Location& location, const Facts& facts);

/// Whether the project's text has `using namespace` for it.
bool uses_namespace(const Facts& facts, std::string_view name);

}  // namespace nvcc_shim
