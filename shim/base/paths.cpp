#include "base/paths.h"

#include <boost/filesystem/path.hpp>

#include "base/text.h"

namespace nvcc_shim {
namespace {

boost::filesystem::path as_path(std::string_view text) { return std::string(text); }

}  // namespace

std::string base_name(std::string_view path) { return as_path(path).filename().string(); }
std::string stem(std::string_view path) { return as_path(path).stem().string(); }
std::string extension(std::string_view path) { return as_path(path).extension().string(); }

bool is_trial_path(std::string_view path) {
  return contains_any(path, {"/CMakeFiles/CMakeScratch/", "/CMakeFiles/CMakeTmp/", "/meson-private/"});
}

std::string unmangled(std::string_view path) {
  std::string meant = replace_all(replace_all(std::string(path), "\r", ""), ":/bin/", "/bin/");
  meant = replace_all(meant, ":/include", "/include");
  meant.erase(0, meant.rfind(':') + 1);
  return replace_all(replace_all(meant, "/bin/bin/", "/bin/"), "/bin/include", "/include");
}

std::string with_extension(std::string_view path, const std::string& replacement) {
  return as_path(path).replace_extension(replacement).string();
}

}  // namespace nvcc_shim
