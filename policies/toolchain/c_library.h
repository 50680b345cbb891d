// What host-compiler must know of c-library, since a machine may need both.
#pragma once

#include "base/diagnostics.h"
#include "nvcc_shim/facts.h"

namespace nvcc_shim {

/// The directory of a copy of the toolkit's math header that agrees with the C library on the functions in these
/// errors. Empty if the errors are of another kind.
std::string math_header_overlay(const Invocation& invocation, const Facts& facts, const Diagnostics& errors);

}  // namespace nvcc_shim
