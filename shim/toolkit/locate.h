// Finds the real nvcc and the other real tools, and never the shim.
#pragma once

#include <optional>

#include "nvcc_shim/invocation.h"
#include "nvcc_shim/runner.h"
#include "support/files.h"
#include "support/variables.h"

namespace nvcc_shim {

/// A mirror toolkit holds this file, with the paths of its real nvcc and toolkit, one a line.
inline constexpr std::string_view kMirrorMarker = ".nvcc-shim-toolkit";

struct Mirrored {
  fs::path nvcc;
  fs::path root;
};

/// What the directory mirrors, if it is a mirror toolkit.
std::optional<Mirrored> mirrored_by(const fs::path& dir);
/// The same for the directory whose bin/ holds the program.
std::optional<Mirrored> mirrored_around(const fs::path& program);

/// The first of the programs that is neither a shim nor already waiting for one.
std::optional<fs::path> first_real(const std::vector<fs::path>& programs);

/// The nvcc of this name or path; or, if that is in a mirror, the one behind it.
std::optional<fs::path> real_nvcc(const std::string& name);

/// `setting`, else the one that the build named, else PATH, CUDA_HOME, CUDA_PATH and /usr/local/cuda.
/// Throws if there is none.
fs::path find_nvcc(const std::string& setting, const std::string& named = "");

/// A command to run a real tool, with the shim's hooks turned off below it.
Command below_shim(const std::string& program, Strings arguments);
/// The same for a tool that the shim stands in for. Below a host compiler or CMake they stay on, since those
/// start the other tools.
Command real_command(Tool tool, const std::string& program, Strings arguments);
/// The command with a compile cache in front, if one is named.
Command with_launcher(const std::string& launcher, Command command);

}  // namespace nvcc_shim
