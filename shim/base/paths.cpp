#include "base/paths.h"

#include <boost/filesystem/path.hpp>

namespace nvcc_shim {
namespace {

boost::filesystem::path as_path(std::string_view text) { return std::string(text); }

}  // namespace

std::string base_name(std::string_view path) { return as_path(path).filename().string(); }
std::string stem(std::string_view path) { return as_path(path).stem().string(); }
std::string extension(std::string_view path) { return as_path(path).extension().string(); }

std::string with_extension(std::string_view path, const std::string& replacement) {
  return as_path(path).replace_extension(replacement).string();
}

}  // namespace nvcc_shim
