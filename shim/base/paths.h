// The parts of a path that a command line or a diagnostic gave as text. Nothing here looks at the file system.
#pragma once

#include <string>
#include <string_view>

namespace nvcc_shim {

/// "d/a.cu.o" gives "a.cu.o".
std::string base_name(std::string_view path);
/// "d/a.cu.o" gives "a.cu".
std::string stem(std::string_view path);
/// "d/a.cu.o" gives ".o".
std::string extension(std::string_view path);
/// "d/a.cu.o" and ".d" give "d/a.cu.d".
std::string with_extension(std::string_view path, const std::string& replacement);

/// What was meant by a path that starts with a toolkit variable which was set as if it were PATH, or to the bin
/// directory, or in a file with CRLF: ":/cuda/bin/bin/nvcc" gives "/cuda/bin/nvcc".
std::string unmangled(std::string_view path);

/// Whether the path lies where CMake or Meson builds its trial programs.
bool is_trial_path(std::string_view path);

}  // namespace nvcc_shim
