#include "store/privacy.h"

#include <fmt/core.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace nvcc_shim {

bool make_private_dirs(const fs::path& dir) {
  const auto make = [&] { return mkdir(dir.c_str(), S_IRWXU) == 0 || errno == EEXIST; };
  return make() || (errno == ENOENT && dir.has_parent_path() && make_private_dirs(dir.parent_path()) && make());
}

std::string privacy_problem(const fs::path& dir) {
  struct stat status {};
  if (stat(dir.c_str(), &status) != 0 && (!make_private_dirs(dir) || stat(dir.c_str(), &status) != 0)) {
    return fmt::format("cannot make {}: {}", dir.string(), std::strerror(errno));
  }
  if (!S_ISDIR(status.st_mode)) return dir.string() + " is no directory";
  if (status.st_uid != geteuid()) return dir.string() + " belongs to another user";
  if ((status.st_mode & (S_IWGRP | S_IWOTH)) != 0) return "other users can write to " + dir.string();
  return "";
}

}  // namespace nvcc_shim
