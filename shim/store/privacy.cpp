#include "store/privacy.h"

#include <sys/stat.h>
#include <unistd.h>

#include <cerrno>
#include <cstring>

namespace nvcc_shim {

bool make_private_folders(const fs::path& folder) {
  const auto make = [&] { return mkdir(folder.c_str(), S_IRWXU) == 0 || errno == EEXIST; };
  return make() ||
         (errno == ENOENT && folder.has_parent_path() && make_private_folders(folder.parent_path()) && make());
}

std::string privacy_problem(const fs::path& folder) {
  struct stat status {};
  if (stat(folder.c_str(), &status) != 0 && (!make_private_folders(folder) || stat(folder.c_str(), &status) != 0)) {
    return "cannot make " + folder.string() + ": " + std::strerror(errno);
  }
  if (!S_ISDIR(status.st_mode)) return folder.string() + " is no folder";
  if (status.st_uid != geteuid()) return folder.string() + " belongs to another user";
  if ((status.st_mode & (S_IWGRP | S_IWOTH)) != 0) return "other users can write to " + folder.string();
  return "";
}

}  // namespace nvcc_shim
