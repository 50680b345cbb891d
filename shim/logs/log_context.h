// What a log gives away about its build, apart from errors.
#pragma once

#include "base/diagnostics.h"

namespace nvcc_shim {

/// Adds what this piece of the log shows.
void observe(const Diagnostics& piece, LogContext& context);

std::string name_of(BuildSystem system);

}  // namespace nvcc_shim
