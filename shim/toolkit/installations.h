// Where compilers and toolkits get installed. Nothing here runs a program.
#pragma once

#include "nvcc_shim/types.h"

namespace nvcc_shim {

/// The C++ compilers beside these programs, on PATH, in the active conda environment, and where distributions keep
/// their other releases. Each is listed once, under the first of its names.
Strings find_compilers(const Strings& beside);

/// The nvcc of each toolkit on PATH, in the toolkit variables, in the usual places and in conda's environments.
Strings find_toolkits();

}  // namespace nvcc_shim
