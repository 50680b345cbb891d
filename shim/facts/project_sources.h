// Follows #include lines through a project without preprocessing it.
#pragma once

#include "nvcc_shim/facts.h"

namespace nvcc_shim {

/// The names in a source's #include lines, each with its opening quote or bracket.
Strings included_names(std::string_view text);

/// The command's sources, then the headers that they name, except the system's and the toolkit's.
std::vector<SourceFile> read_project_sources(const Invocation& invocation);

}  // namespace nvcc_shim
