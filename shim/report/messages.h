// The shim's own lines.
#pragma once

#include "engine/result.h"

namespace nvcc_shim {

/// Whether that descriptor is a terminal that wants colour.
bool wants_colour(int descriptor);

/// Writes a line on standard error with the shim's name before it.
void say(std::string_view text);

/// A few lines, each starting with "nvcc-shim:": cause, repair, and permanent fix.
std::string render(const Note& note, BuildSystem system, bool colour);

/// CMake's and Nsight's directories show by how outputs are named, and by what lies beside them.
BuildSystem build_system_of(const std::string& dir, const std::string& output);

}  // namespace nvcc_shim
