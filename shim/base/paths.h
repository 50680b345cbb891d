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

}  // namespace nvcc_shim
