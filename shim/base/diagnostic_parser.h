// Takes a compiler's or linker's message apart into tool, file, line, severity and text.
#pragma once

#include <string_view>

#include "nvcc_shim/cause.h"

namespace nvcc_shim {

/// The diagnostic whose text holds position `at` of the line. A line has several if a log was run together.
Diagnostic parse_diagnostic(std::string_view line, size_t at);

/// The first line of the output that reports an error, or nothing.
std::string first_error_in(std::string_view output);

}  // namespace nvcc_shim
